"""Kosko's bidirectional associative memory: two layers that recall each other.

    A, B   the pairs, one in each row       a, b   the layers: +1 on, −1 off, 0 unknown
    W      a row for each neuron of a, and a column for each neuron of b

A tie keeps its state, and a layer with no cue starts at 0. No pass can raise the energy, so the
layers always come to rest.
"""

from hebblab.core.arrays import Array
from hebblab.core.signs import sign, signs


def learn(A: Array, B: Array) -> Array:
    """W = Σ a·bᵀ."""
    return A.T @ B


def forward(W: Array, a: Array, b: Array) -> Array:
    """The new b."""
    return signs(W.T @ a, tie=b)


def feedback(W: Array, a: Array, b: Array) -> Array:
    """The new a. The same synapses work both ways."""
    return signs(W @ b, tie=a)


def sweep(W: Array, a: Array, b: Array, order: list[int]) -> tuple[Array, Array]:
    """One neuron at a time. Those of b are numbered after those of a."""
    for i in order:
        if i < len(a):
            a[i] = sign(W[i] @ b, tie=a[i])
        else:
            j = i - len(a)
            b[j] = sign(W[:, j] @ a, tie=b[j])
    return a, b


def energy(W: Array, a: Array, b: Array) -> Array:
    return -a @ W @ b
