"""Learning rules: from the patterns P, one in each row, to the weights W."""

from collections.abc import Callable

import numpy as np

from hebblab import limits
from hebblab.core.arrays import Array, as_numbers, dot
from hebblab.core.weights import Dense, Factored, Synapses, exact_floats


def hebb(P: Array) -> Synapses:
    """W = Σ p·pᵀ / N. Neurons that fire together wire together."""
    P = exact_floats(P)
    return Factored(P, P, divisor=P.shape[1])


def storkey(P: Array) -> Synapses:
    """Each pattern adds (pᵢpⱼ − pᵢhⱼᵢ − hᵢⱼpⱼ) / N, with hᵢⱼ the field on i from all but i and j.

    Off the diagonal that is W ← (1 + 2/N)·W + p·uᵀ + u·pᵀ with u = (p/2 − h) / N, so W stays a
    product of thin factors.
    """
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
    return Factored(np.vstack([P, U]), np.vstack([U, P]), extra=true_diagonal - factors_diagonal)


def projection(P: Array) -> Synapses:
    """W projects onto the space that the patterns span, so W·p = p for each of them."""
    _, strengths, directions = np.linalg.svd(P.astype(float), full_matrices=False)
    Q = directions[strengths > 1e-9 * strengths[0]]  # a repeated pattern adds no direction
    return Factored(Q, Q)


RULES: dict[str, Callable[[Array], Synapses]] = {
    "hebb": hebb,
    "storkey": storkey,
    "projection": projection,
}
BUILT_IN = (*RULES, "modern")


def learning_rule(rule: Callable[[Array], Array]) -> Callable[[Array], Array]:
    """Decorator: offer `rule(P) -> W` under its own name, like a built-in rule."""
    name = rule.__name__
    if name in BUILT_IN:
        raise ValueError(f"{name!r} is a built-in rule. Give yours another name.")

    def learn(P: Array) -> Synapses:
        N = P.shape[1]
        check_dense(N, f"The rule {name!r}")
        W = as_numbers(rule(P.astype(float)), f"result of {name}")
        if W.shape != (N, N):
            raise ValueError(f"{name} must return W with shape {(N, N)}, not {W.shape}.")
        return Dense(W.astype(float))

    RULES[name] = learn
    return rule


def cut_synapses(W: Synapses, share: float, rng: np.random.Generator) -> Synapses:
    """Remove a random share of the connections, each in both directions."""
    N = len(W.matrix)
    pairs = np.triu(np.ones((N, N), bool), 1)
    count = N * (N - 1) // 2
    gone = np.zeros((N, N), bool)
    gone[pairs] = rng.permutation(np.arange(count) < round(share * count))
    return Dense(np.where(gone | gone.T, 0, W.matrix), W.divisor)


def check_dense(N: int, setting: str) -> None:
    if N > limits.DENSE_NEURONS:
        raise ValueError(
            f"{setting} needs every synapse in memory, which works up to "
            f"{limits.DENSE_NEURONS:,} neurons (50×50). These patterns have {N:,}."
        )
