"""The modern Hopfield network (Ramsauer and others, 2020), which can store grey pictures.

    s ← Pᵀ·softmax(β·(P·s − ½|p|²))

The new state is an average of the patterns, weighted by how near each one is. For patterns of
±1 the term ½|p|² is the same for all and drops out, which leaves the published rule. For
photographs it keeps the one with the most contrast from attracting every input.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

import numpy as np

from hebblab.core.arrays import Array, Shape, as_rows, as_stack, check_range, dot
from hebblab.core.memory import Recurrent
from hebblab.core.verdict import Verdict

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

UNSEEN = 1 / 256  # a difference in grey that no screen shows


@dataclass(eq=False)
class ModernHopfield(Recurrent):
    beta: float = 1.0
    max_sweeps: int = 100

    def __post_init__(self) -> None:
        check_range("sharpness β", self.beta, 1e-9)
        check_range("number of sweeps", self.max_sweeps, 1)

    def fit(self, patterns: ArrayLike) -> Self:
        """Store K pictures or vectors, with values from −1 (light) to 1 (dark)."""
        P, self.shape = as_stack(patterns, "patterns")
        self.P = P.astype(float)
        self.squares = self.P**2
        return self

    def attention(self, S: Array) -> Array:
        """Each pattern's share in the next state. Unknown pixels, the zeros, have no say."""
        known = (S != 0).astype(float)
        scores = self.beta * (dot(S, self.P.T) - dot(known, self.squares.T) / 2)
        shares = np.exp(scores - scores.max(axis=1, keepdims=True))
        return shares / shares.sum(axis=1, keepdims=True)

    def sweep(self, S: Array, t: int) -> Array:
        new = dot(self.attention(S), self.P)
        return np.where(new == 0, np.finfo(float).tiny, new)  # an exact mid-grey is not unknown

    def energy(self, x: ArrayLike) -> Array:
        """E = −log Σ exp(−½β|s − p|²) / β: a valley at each pattern."""
        S, batch = self.states(x)
        scores = self.beta * (dot(S, self.P.T) - self.squares.sum(axis=1) / 2)
        E = (S * S).sum(axis=1) / 2 - np.logaddexp.reduce(scores, axis=1) / self.beta
        return E.reshape(batch)[()]

    def same(self, S: Array, other: Array) -> Array:
        return np.abs(S - other).max(axis=1) < 1e-7

    def stable(self) -> Array:
        return np.abs(self.sweep(self.P, 0) - self.P).max(axis=1) < UNSEEN

    def identify(self, s: Array) -> Verdict:
        shares = self.attention(s[None])[0]
        best = int(shares.argmax())
        if np.abs(s - self.P[best]).max() < UNSEEN:
            return Verdict("pattern", ((best, 1),))
        main = sorted(np.argsort(-shares)[: max(2, int((shares > 0.05).sum()))].tolist())
        return Verdict("mixture", tuple((k, 1) for k in main))

    def states(self, x: ArrayLike) -> tuple[Array, Shape]:
        S, batch = as_rows(x, self.shape)
        return S.astype(float), batch
