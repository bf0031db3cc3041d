"""model.py's functions for large networks and for batches. Tests hold each equal to its namesake.

The rules give W as thin factors, so that time and memory grow with N and not with N². They are
generators, which pause now and then so that the page can stop them.
"""

from collections.abc import Callable, Generator, Iterator

import numpy as np

from hebblab.core.arrays import Array, dot
from hebblab.core.sweeps import Thresholds, decide, flip_by_flip, leaning, one_at_a_time
from hebblab.core.weights import Factored, Synapses, exact_floats
from hebblab.models.hopfield.model import Tie

Learning = Generator[None, None, Factored]
PAUSE_AFTER = 2**18  # entries of P; a fit on fewer is over in a moment


def hebb(P: Array) -> Learning:
    yield from ()
    P = exact_floats(P)
    return Factored(P, P, divisor=P.shape[1])


def storkey(P: Array) -> Learning:
    """Off the diagonal, a pattern makes W ← (1 + 2/N)·W + p·uᵀ + u·pᵀ, with u = (p/2 − h) / N."""
    P = P.astype(float)
    N = P.shape[1]
    growth = 1 + 2 / N
    U = np.zeros_like(P)
    factors_diagonal, true_diagonal = np.zeros(N), np.zeros(N)
    for k, p in enumerate(P):
        h = (dot(dot(p[None], U[:k].T), P[:k]) + dot(dot(p[None], P[:k].T), U[:k]))[0]
        h -= factors_diagonal * p
        U[:k] *= growth
        U[k] = (p / 2 - h) / N
        factors_diagonal = growth * factors_diagonal + 2 * p * U[k]
        true_diagonal += 2 * p * U[k]
        if k * N > PAUSE_AFTER:
            yield
    return Factored(np.vstack([P, U]), np.vstack([U, P]), extra=true_diagonal - factors_diagonal)


def projection(P: Array) -> Learning:
    """W = Qᵀ·Q, where Gram and Schmidt's method makes the patterns into orthonormal rows Q."""
    N = P.shape[1]
    Q, rank = np.empty((min(P.shape), N)), 0
    for p in P:
        new, length = p[None].astype(float), N**0.5
        while length > 1e-6:  # a repeated pattern adds no direction
            new -= dot(dot(new, Q[:rank].T), Q[:rank])
            before, length = length, float(dot(new, new.T)[0, 0]) ** 0.5
            if length > before / 2:  # after a larger loss, go again to take out the rounding
                Q[rank], rank = new / length, rank + 1
                break
        if rank == N:
            break
        if rank * N > PAUSE_AFTER:
            yield
    return Factored(Q[:rank], Q[:rank])


RULES: dict[str, Callable[[Array], Learning]] = {
    "hebb": hebb,
    "storkey": storkey,
    "projection": projection,
}


def thresholds(θ: Array | None, tie: Tie) -> Thresholds:
    def around(S: Array) -> tuple[Array, Array]:
        lower, upper = leaning(np.full(S.shape, tie(S), np.int8))
        return (lower, upper) if θ is None else (lower + θ, upper + θ)

    return around


def sweep(W: Synapses, S: Array, θ: Array | None, order: Array, tie: Tie) -> Array:
    return one_at_a_time(W, S, order, thresholds(θ, tie))


def all_at_once(W: Synapses, S: Array, θ: Array | None, tie: Tie) -> Array:
    return decide(W.fields(S), *thresholds(θ, tie)(S))


def sweeps_to_rest(W: Synapses, S: Array, orders: Iterator[Array], tie: Tie) -> tuple[Array, Array]:
    """`sweep` over and over, where no state waits for the others. Counts the sweeps of each."""
    return flip_by_flip(W, S, orders, thresholds(None, tie))


def energy(W: Synapses, S: Array) -> Array:
    return -(S * W.fields(S)).sum(axis=1, dtype=float) / 2
