"""A set of curves whose points are means over seeded trials."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from hebblab.core.arrays import Array, check_range
from hebblab.core.memory import Memory
from hebblab.core.model import draw_seed
from hebblab.experiments.source import Network, Source, as_signs, learn

PROBE_PIXELS = 2_000_000  # in one trial; large patterns get fewer probes


@dataclass
class Point:
    curve: str
    x: float
    net: Network
    stored: int
    trials: int
    flips: int = 0
    pattern: int | None = None  # probe this pattern alone
    values: list[float] = field(default_factory=list)

    @property
    def mean(self) -> float | None:
        return sum(self.values) / len(self.values) if self.values else None

    @property
    def error(self) -> float | None:
        """The standard error of the mean, across networks."""
        n = len(self.values)
        return float(np.std(self.values, ddof=1)) / n**0.5 if n > 1 else None


class Theory(NamedTuple):
    """A curve to compare with. Without `y`, it marks a place on the x axis."""

    name: str
    x: list[float]
    y: list[float] | None = None


@dataclass
class Trial:
    """One network, and damaged copies of its patterns."""

    point: Point
    memory: Memory
    meant: Array  # which pattern each probe came from
    rng: np.random.Generator

    @cached_property
    def stored(self) -> Array:
        """For a memory of pairs, both halves side by side. The first half is the cue."""
        return as_signs(self.memory.P)

    @cached_property
    def kept(self) -> Array:
        """For each stored pattern and neuron: whether one update leaves it as it is."""
        return as_signs(self.memory.step(self.memory.P.copy())) == self.stored

    @cached_property
    def probes(self) -> Array:
        probes = self.stored[self.meant, : math.prod(self.memory.shape)]
        for probe in probes if self.point.flips else ():
            probe[self.rng.permutation(len(probe))[: self.point.flips]] *= -1
        return probes

    @cached_property
    def agreement(self) -> Array:
        """For each probe and neuron: +1 if it ended as stored, −1 if not."""
        S, _ = self.memory.states(self.probes)
        return as_signs(self.memory.settle(S)[0]) * self.stored[self.meant]


@dataclass(repr=False)
class Study:
    x_label: str
    y_label: str
    points: list[Point]
    measure: Callable[[Trial], float]
    source: Source
    probes: int
    seed: int | None
    theory: list[Theory] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._seed = draw_seed(self.seed)
        check_range("number of probes", self.probes, 1)
        for point in self.points:
            check_range("number of patterns stored", point.stored, 1)
            check_range("number of trials", point.trials, 1)
            check_range("number of pixels flipped", point.flips, 0, self.source.neurons)

    def trial(self, point: Point, number: int) -> Trial:
        """Every curve meets the same patterns in trial `number`, so comparisons are fair."""
        rng = np.random.default_rng([self._seed, point.stored, number])
        memory = learn(point.net, self.source, point.stored, rng)
        count = min(self.probes, max(1, PROBE_PIXELS // self.source.neurons))
        in_turn = (number * count + np.arange(count)) % point.stored
        meant = in_turn if point.pattern is None else np.full(count, point.pattern)
        return Trial(point, memory, meant, rng)

    def steps(self) -> Iterator[float]:
        """Run the trials that remain, a round at a time, and yield the share done after each."""
        total = sum(point.trials for point in self.points)
        done = sum(len(point.values) for point in self.points)
        for number in range(max(point.trials for point in self.points)):
            for point in self.points:
                if len(point.values) == number < point.trials:
                    trial = self.trial(point, number)
                    for _ in trial.memory.learning():
                        yield done / total
                    point.values.append(float(self.measure(trial)))
                    done += 1
                    yield done / total

    def finish(self) -> Self:
        for _ in self.steps():
            pass
        return self

    @property
    def curves(self) -> dict[str, list[Point]]:
        curves: dict[str, list[Point]] = {}
        for point in self.points:
            curves.setdefault(point.curve, []).append(point)
        return curves

    def table(self) -> list[list[str | float | None]]:
        head: list[str | float | None] = [
            "Curve",
            self.x_label,
            self.y_label,
            "Standard error",
            "Networks",
        ]
        return [head, *([p.curve, p.x, p.mean, p.error, len(p.values)] for p in self.points)]

    def __repr__(self) -> str:
        return as_text(self.table())


def as_text(table: list[list[str | float | None]]) -> str:
    cells = [[f"{x:.4g}" if isinstance(x, float) else str(x) for x in row] for row in table]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
