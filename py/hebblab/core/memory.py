"""What classic and modern Hopfield networks share: sweep until nothing changes."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from hebblab.core.arrays import Array, Model, Shape
from hebblab.core.pictures import Pictures
from hebblab.core.verdict import Verdict

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

# How a state's run ended. A run that is still GOING has met the step limit.
GOING, SETTLED, CYCLING = 0, 1, 2


@dataclass
class Run:
    """`steps` holds the input and the state after each sweep, with one of `energies` each."""

    steps: Pictures
    energies: Array
    verdict: Verdict

    @property
    def state(self) -> Pictures:
        return self.steps[-1]

    @property
    def ending(self) -> str:
        return self.verdict.kind

    def _repr_png_(self) -> bytes | None:
        return self.steps._repr_png_()


class Recurrent(Model, ABC):
    P: Array
    max_sweeps: int
    noisy = False  # an unchanged state may still change later
    repeats = False  # every sweep follows the same rule, so a revisited state is a cycle

    @abstractmethod
    def states(self, x: ArrayLike) -> tuple[Array, Shape]:
        """Checked inputs as rows, and the shape of the batch."""

    @abstractmethod
    def sweep(self, S: Array, t: int) -> Array:
        """The states after sweep number t."""

    @abstractmethod
    def energy(self, x: ArrayLike) -> Array: ...

    @abstractmethod
    def identify(self, s: Array) -> Verdict: ...

    @abstractmethod
    def stable(self) -> Array:
        """Which stored patterns the network leaves as they are."""

    def same(self, S: Array, other: Array) -> Array:
        return (other == S).all(axis=1)

    def sweeps(self, S: Array) -> Iterator[tuple[Array, Array]]:
        """After each sweep: all the states, and how each has ended so far."""
        endings, earlier = np.full(len(S), GOING), S
        for t in range(self.max_sweeps):
            going = np.flatnonzero(endings == GOING)
            if not len(going):
                return
            new = self.sweep(S[going], t)
            if not self.noisy:
                if self.repeats:
                    endings[going[self.same(new, earlier[going])]] = CYCLING
                endings[going[self.same(new, S[going])]] = SETTLED
            earlier, S = S, S.copy()
            S[going] = new
            yield S, endings

    def settle(self, S: Array) -> tuple[Array, Array]:
        """The last of `sweeps`."""
        last = S, np.full(len(S), GOING)
        for last in self.sweeps(S):  # noqa: B007
            pass
        return last

    def verdict(self, s: Array, ending: int) -> Verdict:
        if ending == SETTLED:
            return self.identify(s)
        return Verdict("cycle" if ending == CYCLING else "limit")

    def recall(self, x: ArrayLike) -> Array:
        """Where the input ends up. Each input of a batch ends where it would alone."""
        return widen(self.settle(self.states(x)[0])[0]).reshape(np.shape(x))

    def run(self, x: ArrayLike) -> Run:
        S, batch = self.states(x)
        if batch:
            raise ValueError("run follows one input. For a batch, use recall.")
        steps, ending = [S[0]], GOING
        for states, endings in self.sweeps(S):
            steps.append(states[0])
            ending = endings[0]
        return Run(
            Pictures(widen(np.stack(steps)).reshape(-1, *np.shape(x))),
            np.array([self.energy(s) for s in steps]),
            self.verdict(steps[-1], ending),
        )


def widen(S: Array) -> Array:
    """States are int8 inside. Callers get a type that their own sums won't overflow."""
    return S.astype(np.result_type(S, np.int64))
