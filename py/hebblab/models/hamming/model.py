"""The Hamming network (Lippmann, 1987): score every stored pattern, then let the scores compete.

    y = (P·x + N) / 2                  how many pixels of x agree with each pattern
    y ← max(0, y − ε·Σ others)         until one is left

With ε at most 1/K, the best score always survives. Equal scores sink together, and are a tie.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from hebblab.core.arrays import CLASSROOM, Array, check_range
from hebblab.core.memory import Memory
from hebblab.core.verdict import Verdict
from hebblab.models.hamming import fast

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def agreement(P: Array, x: Array) -> Array:
    """The first layer: N less the Hamming distance. An unknown pixel counts a half."""
    N = len(x)
    return (P @ x + N) / 2


def compete(y: Array, ε: float) -> Iterator[Array]:
    """The second layer, round by round, until all who are left are equal."""
    yield y
    while (y[y > 0] < y.max()).any():
        others = y.sum() - y
        y = np.maximum(0, y - ε * others)
        yield y


@dataclass(eq=False)
class Hamming(Memory, compact=True):
    inhibition: float = 0.5  # ε, as a share of 1/K

    one_pass = True

    def check(self) -> None:
        check_range("inhibition", self.inhibition, 0.01, 1)

    @property
    def epsilon(self) -> float:
        return self.inhibition / len(self.P)

    @property
    def weights(self) -> Array:
        """The first layer's, a row for each pattern. Each of its neurons has the bias N/2."""
        return self.P / 2

    def rounds(self, x: ArrayLike) -> Iterator[Array]:
        """The scores of one input, and then what is left of them after each round."""
        S, batch = self.states(x)
        if batch:
            raise ValueError("rounds follows one input. For a batch, use recall.")
        return compete(agreement(self.P, S[0].astype(np.float32)).astype(float), self.epsilon)

    def winners(self, S: Array) -> Array:
        """For each input, True at the patterns that are left."""
        if len(S) > 1 or S.size > CLASSROOM:
            return fast.winners(self.P, S)
        *_, y = self.rounds(S[0])
        return (y == y.max())[None]

    def step(self, S: Array) -> Array:
        """The winner. In a tie, what the winners share, and unknown where they differ."""
        left = [self.P[winners] for winners in self.winners(S)]
        return np.stack([P[0] * (P[0] == P).all(axis=0) for P in left])

    def verdict(self, steps: Sequence[Array], period: int) -> Verdict:
        parts = tuple((int(k), 1) for k in np.flatnonzero(self.winners(steps[0][None])[0]))
        return Verdict("pattern" if len(parts) == 1 else "tie", parts)
