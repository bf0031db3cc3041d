"""A census: start from every state, or from a sample, and count where each one ends."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple, Self, cast

import numpy as np

from hebblab import limits
from hebblab.core.arrays import Array
from hebblab.core.ink import on_or_off
from hebblab.core.memory import CYCLING, GOING, SETTLED
from hebblab.core.verdict import Verdict, identify
from hebblab.experiments.curves import light_load
from hebblab.experiments.memory import Network, Source, learn
from hebblab.experiments.study import as_text
from hebblab.models.hopfield.model import Hopfield


class Attractor(NamedTuple):
    state: Array
    verdict: Verdict
    basin: int  # how many of the starting states end here


class Census:
    def __init__(self, net: Network, source: Source, stored: int, samples: int, seed: int) -> None:
        self.source, self.rng = source, np.random.default_rng([seed, stored])
        self.memory = learn(net, source, stored, self.rng)
        self.exhaustive = source.neurons <= limits.EXHAUSTIVE_NEURONS
        self.starts = 2**source.neurons if self.exhaustive else samples
        self.basins: Counter[tuple[int, bytes]] = Counter()
        self.verdict = cache(self.judge)

    def steps(self) -> Iterator[float]:
        N = self.source.neurons
        while (done := self.basins.total()) < self.starts:
            count = min(self.starts - done, max(1, 16_384 // N))
            if self.exhaustive:
                bits: Array = np.arange(done, done + count)[:, None] >> np.arange(N) & 1
            else:
                bits = self.rng.random((count, N)) < 0.5
            self.tally(*self.memory.settle(on_or_off(bits)))
            yield (done + count) / self.starts

    def tally(self, S: Array, endings: Array) -> None:
        keys = [s.tobytes() for s in S]
        (cycling,) = np.nonzero(endings == CYCLING)
        if len(cycling):  # both states of a cycle are one attractor
            others = cast(Hopfield, self.memory.net).sweep(S[cycling], 0)
            for n, other in zip(cycling, others, strict=True):
                keys[n] = min(keys[n], other.tobytes())
        self.basins.update(zip(endings.tolist(), keys, strict=True))

    def finish(self) -> Self:
        for _ in self.steps():
            pass
        return self

    def judge(self, ending: int, key: bytes) -> Verdict:
        if ending == SETTLED:
            return identify(np.frombuffer(key, np.int8), self.memory.stored)
        return Verdict("limit" if ending == GOING else "cycle")

    def largest(self, count: int | None = None) -> list[Attractor]:
        """The attractors, largest basin first."""
        return [
            Attractor(np.frombuffer(key, np.int8), self.verdict(ending, key), basin)
            for (ending, key), basin in self.basins.most_common(count)
        ]

    @property
    def fixed_points(self) -> int:
        return sum(ending == SETTLED for ending, _ in self.basins)

    @property
    def cycles(self) -> int:
        return sum(ending == CYCLING for ending, _ in self.basins)

    def table(self, names: Sequence[str] = (), count: int | None = None) -> list[list[Any]]:
        names = names or [f"pattern {k + 1}" for k in range(len(self.memory.stored))]
        rows = [
            [v.kind, v.describe(names) if v.parts else "", basin, basin / self.basins.total()]
            for _, v, basin in self.largest(count)
        ]
        return [["Kind", "Which", "Basin", "Share of starts"], *rows]

    def __repr__(self) -> str:
        return as_text(self.table(count=50))


def census(
    network: Network,
    stored: int | None = None,
    *,
    samples: int = 2000,
    seed: int = 0,
    wait: bool = True,
    **patterns: Any,
) -> Census:
    """Exhaustive up to 16 neurons. For the applet, which makes one pass, it counts the answers."""
    source = Source(**patterns)
    result = Census(network, source, stored or light_load(source), samples, seed)
    return result.finish() if wait else result
