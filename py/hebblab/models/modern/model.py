"""The modern Hopfield network (Ramsauer and others, 2020), which can store grey pictures.

    s ← Pᵀ·softmax(β·(P·s − ½|p|²))

The new state is an average of the patterns, weighted by how near each one is. For patterns of
±1 the term ½|p|² is the same for all and drops out, which leaves the published rule. For
photographs it keeps the one with the most contrast from attracting every input.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from hebblab.core.arrays import Array, Shape, as_rows, as_stack, check_range, dot
from hebblab.core.memory import Memory
from hebblab.core.pictures import Pictures
from hebblab.core.verdict import Verdict
from hebblab.models.modern.greys import UNSEEN, check_ink, name_blend

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def softmax(scores: Array) -> Array:
    shares = np.exp(scores - scores.max(axis=1, keepdims=True))
    return shares / shares.sum(axis=1, keepdims=True)


@dataclass(eq=False)
class ModernHopfield(Memory):
    beta: float = 1.0
    max_sweeps: int = 100

    label, greys, may_cycle = "modern", True, False

    def check(self) -> None:
        check_range("sharpness β", self.beta, 1e-9)
        check_range("number of sweeps", self.max_sweeps, 1)

    def fit(self, patterns: ArrayLike, y: Any = None) -> Self:
        """Store K pictures or vectors, with values from −1 (light) to 1 (dark)."""
        P, shape = as_stack(patterns, "patterns")
        check_ink(P, "patterns", may_be_dark=isinstance(patterns, Pictures))
        self.P, self.shape = P.astype(float), shape
        self.squares = np.einsum("ki,ki->k", self.P, self.P)  # |p|²
        return self

    def attention(self, S: Array) -> Array:
        """Each pattern's share in the next state. Unknown pixels, the zeros, have no say."""
        squares = self.squares if S.all() else dot(np.abs(np.sign(S)), (self.P**2).T)
        return softmax(self.beta * (dot(S, self.P.T) - squares / 2))

    def step(self, S: Array) -> Array:
        new = dot(self.attention(S), self.P)
        return np.where(new == 0, np.finfo(float).tiny, new)  # an exact mid-grey is not unknown

    def energy(self, x: ArrayLike) -> Array:
        """E = −log Σ exp(−½β|s − p|²) / β: a valley at each pattern."""
        S, batch = self.states(x)
        scores = self.beta * (dot(S, self.P.T) - self.squares / 2)
        E = (S * S).sum(axis=1) / 2 - np.logaddexp.reduce(scores, axis=1) / self.beta
        # E is a difference of large terms, so its last digits are only their rounding.
        largest = S.shape[1] + np.log(len(self.P)) / self.beta
        return (E.round(11 - int(np.log10(largest))) + 0.0).reshape(batch)[()]

    def same(self, S: Array, other: Array) -> Array:
        return np.abs(S - other).max(axis=1) < 1e-7

    def identify(self, s: Array) -> Verdict:
        return name_blend(self.attention(s[None])[0], self.P)

    def stable(self, which: slice = slice(None)) -> Array:
        """Which stored patterns come back as themselves, to the eye or by name."""
        P = self.P[which]
        kept = np.abs(self.step(P) - P).max(axis=1) < UNSEEN
        for n, s in zip(np.flatnonzero(~kept), self.settle(P[~kept])[0], strict=True):
            kind, ((k, _), *_), *_ = self.identify(s)
            kept[n] = kind == "pattern" and np.array_equal(self.P[k], P[n])
        return kept

    def states(self, x: ArrayLike) -> tuple[Array, Shape]:
        S, batch = as_rows(x, self.shape)
        check_ink(S, "input")
        return S.astype(float), batch
