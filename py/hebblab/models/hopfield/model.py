"""The Hopfield network: neurons repeat s ← sign(W·s − θ) until none of them changes.

    P   the patterns, one in each row       s   the state: +1 on, −1 off, 0 unknown
    W   the weights; row i is neuron i's    θ   the thresholds

With symmetric weights and one neuron at a time, the energy never rises, so the state rolls into
a valley. A learning rule digs the valleys where the patterns are.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from hebblab.core.arrays import Array
from hebblab.core.signs import sign, signs
from hebblab.core.weights import Dense

Tie = Callable[[Any], Any]


def hebb(P: Array) -> Dense:
    """W = Σ p·pᵀ / N. The division is kept for last, so that a tie is an exact zero."""
    N = P.shape[1]
    return Dense(P.T @ P, divisor=N)


def storkey(P: Array) -> Dense:
    """Hebb's rule, less what the earlier patterns already make each neuron feel."""
    N = P.shape[1]
    W = np.zeros((N, N))
    for p in P:
        others = W - np.diag(W.diagonal())
        h = (others @ p)[:, None] - others * p  # h[i, j]: the field on i from all but i and j
        W += (np.outer(p, p) - p[:, None] * h.T - h * p) / N
    return Dense(W)


def projection(P: Array) -> Dense:
    """W projects onto the space that the patterns span, so W·p = p for each of them."""
    return Dense(np.linalg.pinv(P, rtol=1e-9) @ P)


def sweep(W: Array, s: Array, θ: Array, order: list[int], tie: Tie) -> Array:
    """Each neuron has a turn, and sees what those before it did."""
    for i in order:
        s[i] = sign(W[i] @ s - θ[i], tie(s[i]))
    return s


def all_at_once(W: Array, s: Array, θ: Array, tie: Tie) -> Array:
    return signs(W @ s - θ, tie(s))


def energy(W: Array, s: Array) -> Array:
    return -s @ W @ s / 2


def noise(temperature: float, N: int, rng: np.random.Generator) -> Array:
    """Thresholds θ that turn a neuron on with probability 1 / (1 + exp(−2h/T))."""
    return rng.logistic(scale=temperature / 2, size=N)


RULES = {"hebb": hebb, "storkey": storkey, "projection": projection}

# What a neuron does when its field is zero.
TIES: dict[str, Tie] = {"keep": lambda s: s, "on": lambda s: 1, "off": lambda s: -1}

# The order of the turns in a sweep. None means all at once.
ORDERS: dict[str, Callable[[int, np.random.Generator], Array | None]] = {
    "random": lambda N, rng: rng.permutation(N),
    "sequential": lambda N, rng: np.arange(N),
    "synchronous": lambda N, rng: None,
}
