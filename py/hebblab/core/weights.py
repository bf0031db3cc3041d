"""Two ways to hold a weight matrix W: as thin factors, or entry by entry.

Both keep W times a `divisor`, so that Hebb's weights and fields stay whole numbers and a
tie is an exact zero.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from hebblab.core.arrays import Array, check_matrix, dot


@dataclass
class Factored:
    """divisor·W = Lᵀ·R + diag(extra). Time and memory grow with N, not with N²."""

    L: Array
    R: Array
    divisor: float = 1
    extra: Array | None = None

    def fields(self, S: Array, neurons: Array | slice = slice(None)) -> Array:
        H = dot(dot(S.astype(self.R.dtype), self.R.T), self.L[:, neurons])
        if self.extra is not None:
            H += self.extra[neurons] * S[:, neurons]
        return H

    def part(self, neurons: slice, rows: slice = slice(None)) -> Array:
        """The synapses among some of the neurons, or some rows of those."""
        W = dot(self.L[:, neurons][:, rows].T, self.R[:, neurons])
        if self.extra is not None:
            own = np.arange(W.shape[1])[rows]
            W[np.arange(len(W)), own] += self.extra[neurons][rows]
        return W

    @cached_property
    def matrix(self) -> Array:
        check_matrix(self.L.shape[1], self.L.shape[1])
        return self.part(slice(None))

    @cached_property
    def by_neuron(self) -> Array:
        """Lᵀ, with each neuron's factors side by side, so that picking neurons is quick."""
        return np.ascontiguousarray(self.L.T)

    @property
    def columns(self) -> Array:
        """Row j is what neuron j sends to the others. Every built-in rule is symmetric."""
        return self.matrix

    def without_diagonal(self) -> Factored:
        return replace(self, extra=-np.einsum("ki,ki->i", self.L, self.R))


@dataclass
class Dense:
    """divisor·W, with every synapse written out."""

    matrix: Array
    divisor: float = 1

    def fields(self, S: Array, neurons: Array | slice = slice(None)) -> Array:
        return dot(S.astype(self.matrix.dtype), self.matrix[neurons].T)

    def part(self, neurons: slice, rows: slice = slice(None)) -> Array:
        return self.matrix[neurons, neurons][rows]

    @cached_property
    def columns(self) -> Array:
        return np.ascontiguousarray(self.matrix.T)

    def without_diagonal(self) -> Dense:
        matrix = self.matrix.copy()
        np.fill_diagonal(matrix, 0)
        return replace(self, matrix=matrix)


Synapses = Factored | Dense


def exact_floats(P: Array) -> Array:
    """P as the smallest floats in which any sum over all of its ±1 entries is exact."""
    return P.astype(np.float32 if P.size < 2**23 else np.float64)
