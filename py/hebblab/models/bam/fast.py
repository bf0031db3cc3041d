"""model.py's functions for large layers and for batches, from the pairs and without W.

Here `a` and `b` hold one state in each row. Tests hold each function equal to its namesake.
"""

import numpy as np

from hebblab.core.arrays import Array, dot
from hebblab.core.sweeps import decide, leaning, one_at_a_time
from hebblab.core.weights import Factored


def forward(A: Array, B: Array, a: Array, b: Array) -> Array:
    return decide(dot(dot(a, A.T), B), *leaning(b))


def feedback(A: Array, B: Array, a: Array, b: Array) -> Array:
    return decide(dot(dot(b, B.T), A), *leaning(a))


def joined(A: Array, B: Array) -> Factored:
    """Side by side, the layers are one Hopfield network with no synapse inside a layer."""
    left, right = np.hstack([A, np.zeros_like(B)]), np.hstack([np.zeros_like(A), B])
    return Factored(np.vstack([left, right]), np.vstack([right, left]))


def sweep(W: Factored, a: Array, b: Array, order: Array) -> list[Array]:
    return np.split(one_at_a_time(W, np.hstack([a, b]), order, leaning), [a.shape[1]], axis=1)


def energy(A: Array, B: Array, a: Array, b: Array) -> Array:
    return -np.einsum("ik,ik->i", dot(a, A.T), dot(b, B.T), dtype=float)
