"""The one protocol of the memories, which the tabs and the experiments use.

Any class with `fit(patterns)` and `recall(x)` is a memory: see `as_memory`. To be followed
step by step as well, subclass `Memory` and write `step`, and `energy` if there is one.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

import numpy as np

from hebblab.core.arrays import Array, Shape, as_patterns, as_states, widen
from hebblab.core.model import Model
from hebblab.core.pictures import Pictures
from hebblab.core.retrial import Retrial
from hebblab.core.verdict import Verdict, identify

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

# A run ends with a period: 1 at a fixed point, more in a cycle, and 0 for as long as it goes on.
GOING, SETTLED = 0, 1


class Run(NamedTuple):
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


class Memory(Model):
    """States go in and out as the rows of S."""

    P: Array
    max_sweeps: int = 100
    one_pass: ClassVar[bool] = False  # the first answer is final, and is not fed back in
    greys: ClassVar[bool] = False  # it stores greys, not just ±1
    paired: ClassVar[bool] = False  # `fit` takes a partner for each pattern
    dtype: ClassVar[type] = np.int64  # of P and S

    def __init_subclass__(cls, compact: bool = False) -> None:
        """Bytes save memory, but `S @ P.T` overflows in them. So no class inherits them."""
        cls.dtype = np.int8 if compact else np.int64

    def fit(self, patterns: ArrayLike, y: Any = None) -> Self:
        """Store K pictures or vectors of ±1."""
        P, self.shape = as_patterns(patterns)
        self.P = P.astype(self.dtype, copy=False)
        return self

    def step(self, S: Array) -> Array:
        """What each neuron would do if it were the first to be asked."""
        if type(self).sweep is Memory.sweep:
            raise NotImplementedError(f"{type(self).__name__} needs a method step(S) or recall(x).")
        return self.sweep(S, 0)

    def energy(self, x: ArrayLike) -> Array:
        """NaN, for a memory that has none."""
        return np.full(self.states(x)[1], np.nan)[()]

    # What a model may refine.

    def learning(self) -> Iterator[None]:
        """Do now, with pauses, any slow work that `fit` left until it is needed."""
        return iter(())

    def states(self, x: ArrayLike) -> tuple[Array, Shape]:
        """Checked inputs as rows, and the shape of the batch."""
        S, batch = as_states(x, self.shape)
        return S.astype(self.dtype, copy=False), batch

    def sweep(self, S: Array, t: int) -> Array:
        """The states after sweep number t."""
        return self.step(S)

    def order(self, t: int) -> Array | None:
        """The neurons' turns in sweep t, or None if they don't take turns."""
        return None

    def same(self, S: Array, other: Array) -> Array:
        return (other == S).all(axis=1)

    @property
    def noisy(self) -> bool:
        """An unchanged state may still change later."""
        return False

    @property
    def may_cycle(self) -> bool:
        return True

    def retrial(self) -> Retrial | None:
        """What confirms an ending. None if a sweep is known to leave nothing to chance."""
        times = count(self.max_sweeps)
        return Retrial(
            lambda s: self.checked_sweep(s[None].astype(self.P.dtype), next(times))[0],
            self.P.shape[1],
        )

    def identify(self, s: Array) -> Verdict:
        return identify(s, self.P)

    # What follows from those.

    def sweeps(self, S: Array) -> Iterator[tuple[Array, Array]]:
        """After each sweep: all the states, and the period that each has ended with so far."""
        if self.one_pass:
            yield self.checked_sweep(S, 0), np.full(len(S), SETTLED)
            return
        periods = np.full(len(S), GOING)
        paths = [Path(s) for s in S] if self.may_cycle and not self.noisy else []
        retrial = self.retrial() if paths else None
        for t in range(self.max_sweeps):
            (going,) = np.nonzero(periods == GOING)
            if not len(going):
                return
            new = self.checked_sweep(S[going], t)
            if paths:
                for n, s in zip(going.tolist(), new, strict=True):
                    if (loop := paths[n].visit(s)) and (not retrial or retrial.repeats(loop)):
                        periods[n] = len(loop)
            elif not self.noisy:
                periods[going[self.same(new, S[going])]] = SETTLED
            S = S.copy()
            S[going] = new
            yield S, periods

    def checked_sweep(self, S: Array, t: int) -> Array:
        """A student's `step` may answer in any type of number, and may change S in place."""
        new = self.sweep(S.copy(), t)
        if getattr(new, "dtype", None) == S.dtype and new.shape == S.shape:
            return new
        what = f"result of {type(self).__name__}.step"
        if np.shape(new) != S.shape:
            raise ValueError(
                f"The {what} must have the shape of S, {S.shape}, not {np.shape(new)}."
            )
        return (new if self.greys else as_states(new, S.shape[1:], what)[0]).astype(S.dtype)

    def settle(self, S: Array) -> tuple[Array, Array]:
        """The last of `sweeps`."""
        last = S, np.full(len(S), GOING)
        for last in self.sweeps(S):  # noqa: B007
            pass
        return last

    def verdict(self, steps: Sequence[Array], period: int) -> Verdict:
        """On a run. Only a state that has come to rest is given a name."""
        if period == SETTLED:
            return self.identify(steps[-1])
        return Verdict("cycle", length=int(period)) if period else Verdict("limit")

    def stable(self, which: slice = slice(None)) -> Array:
        """Which stored patterns the network leaves as they are."""
        P = self.P[which]
        if not self.one_pass and not self.noisy and (retrial := self.retrial()):
            return np.array([retrial.repeats([p]) for p in P])
        return self.same(self.step(P.copy()), P)

    def recall(self, x: ArrayLike) -> Any:
        """Where the input ends up. Each input of a batch ends where it would alone."""
        return widen(self.settle(self.states(x)[0])[0]).reshape(np.shape(x))

    def run(self, x: ArrayLike) -> Any:
        S, batch = self.states(x)
        if batch:
            raise ValueError("run follows one input. For a batch, use recall.")
        steps, period = [S[0]], GOING
        for states, periods in self.sweeps(S):
            steps.append(states[0])
            period = periods[0]
        return Run(
            Pictures(widen(np.stack(steps)).reshape(-1, *np.shape(x))),
            np.array([self.energy(s) for s in steps]),
            self.verdict(steps, period),
        )

    def score(self, x: ArrayLike, y: ArrayLike | None = None) -> float:
        """The share of the inputs that end with every pixel as in `y`, or as they began."""
        ends, wanted = (self.states(S)[0] for S in (self.recall(x), x if y is None else y))
        return float((np.sign(ends) == np.sign(wanted)).all(axis=1).mean())


class Path:
    """The states that one run has been through."""

    def __init__(self, start: Array) -> None:
        self.states = [start.tobytes()]
        self.last_seen = {self.states[0]: 0}

    def visit(self, s: Array) -> list[Array]:
        """The loop that this state closes, if it has been here before."""
        state, now = s.tobytes(), len(self.states)
        loop = self.states[self.last_seen.get(state, now) :]
        self.last_seen[state] = now
        self.states.append(state)
        return [np.frombuffer(earlier, s.dtype) for earlier in loop]


class ByRecall(Memory, compact=True):
    """Any object with `fit` and `recall`, asked about one input at a time."""

    one_pass = True

    def __init__(self, net: Any) -> None:
        self.net = net

    def fit(self, patterns: ArrayLike, y: Any = None) -> Self:
        super().fit(patterns)
        self.net.fit(widen(self.P))
        return self

    def step(self, S: Array) -> Array:
        what = f"result of {type(self.net).__name__}.recall"
        answers = [self.net.recall(s) for s in widen(S)]
        return np.sign(as_answers(answers, S.shape, what)).astype(np.int8)

    def energy(self, x: ArrayLike) -> Array:
        if getattr(type(self.net), "energy", Memory.energy) is Memory.energy:
            return super().energy(x)
        S, batch = self.states(x)
        return np.array([self.net.energy(s) for s in widen(S)], float).reshape(batch)[()]


def as_answers(answers: list[Any], shape: Shape, what: str) -> Array:
    numbers = np.array([np.ravel(answer) for answer in answers])
    if numbers.shape != shape or numbers.dtype.kind not in "iuf" or np.isnan(numbers).any():
        raise ValueError(f"The {what} must be {shape[1]} numbers, one for each pixel.")
    return numbers


def as_memory(net: Any) -> Memory:
    """A class that has its own `recall` is always asked through that."""
    if isinstance(net, Memory) and (net.paired or type(net).recall is Memory.recall):
        return net
    if isinstance(net, type) or not (hasattr(net, "fit") and hasattr(type(net), "recall")):
        raise ValueError(
            f"A memory is an object with fit(patterns) and recall(x), such as Hopfield(). "
            f"{net!r} is not one."
        )
    return ByRecall(net)
