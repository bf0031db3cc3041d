"""The classic applet: a linear associator with Hebb's weights, used in one pass.

    W = P·Pᵀ        A = W·I        a pixel is on where A > 0

W has N² entries, so it is built only when asked for. P·(Pᵀ·I) is the same A.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Self

import numpy as np

from hebblab.core.arrays import Array, Model, as_patterns, as_rows, check_matrix, dot, require

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


class Associator(Model):
    def fit(self, patterns: ArrayLike) -> Self:
        """Store K pictures or vectors of ±1."""
        P, self.shape = as_patterns(patterns)
        self.P = P.astype(np.int64)
        return self

    @property
    def weights(self) -> Array:
        """W, N×N: for each two pixels, the patterns where they agree less those where not."""
        N = self.P.shape[1]
        check_matrix(N, N)
        return dot(self.P.T, self.P)

    def response(self, x: ArrayLike) -> Array:
        """A = W·I, in exact integers."""
        I, _ = as_rows(x, self.shape)
        whole = True if I.dtype.kind != "f" else np.rint(I) == I
        require(I, (I >= -3) & (I <= 3) & whole, "The input must hold whole numbers from −3 to 3")
        m = dot(I.astype(np.int64), self.P.T)
        return dot(m, self.P).reshape(np.shape(x))

    def recall(self, x: ArrayLike) -> Array:
        return binarize(self.response(x))


def binarize(A: Array) -> Array:
    """On where A is positive. A tie, A = 0, is off."""
    return 2 * (A > 0) - 1
