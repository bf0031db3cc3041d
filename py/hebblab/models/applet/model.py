"""The classic applet: a linear associator with Hebb's weights, used in one pass.

    W = P·Pᵀ        A = W·I        a pixel is on where A > 0

The page stands the patterns in the columns of P. Here they are its rows, so W is `P.T @ P`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from hebblab.core.arrays import CLASSROOM, Array, Shape, as_rows, check_matrix, require
from hebblab.core.memory import Memory
from hebblab.models.applet import fast

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def hebb(P: Array) -> Array:
    """For each two pixels: the patterns in which they agree, less those in which they don't."""
    return P.T @ P


def response(P: Array, I: Array) -> Array:
    W = hebb(P)
    A = W @ I
    return A


def binarize(A: Array) -> Array:
    """On where A is positive. A tie, A = 0, is off."""
    return 2 * (A > 0) - 1


class Associator(Memory):
    label, one_pass = "applet", True

    @property
    def weights(self) -> Array:
        check_matrix(self.P.shape[1], self.P.shape[1])
        return hebb(self.P)

    def response(self, x: ArrayLike) -> Array:
        """A, in exact integers."""
        I, _ = self.states(x)
        small = len(I) == 1 and I.size <= CLASSROOM
        A = response(self.P, I[0]) if small else fast.response(self.P, I)
        return A.reshape(np.shape(x))

    def step(self, S: Array) -> Array:
        return binarize(self.response(S))

    def states(self, x: ArrayLike) -> tuple[Array, Shape]:
        I, batch = as_rows(x, self.shape)
        whole = True if I.dtype.kind != "f" else np.rint(I) == I
        require(I, (I >= -3) & (I <= 3) & whole, "The input must hold whole numbers from −3 to 3")
        return I.astype(np.int64, copy=False), batch
