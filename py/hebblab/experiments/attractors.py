"""A census: start from every state, or from a sample, and count where each one ends."""

from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from typing import Any, NamedTuple, Self

import numpy as np

from hebblab import limits
from hebblab.core.arrays import Array, check_range
from hebblab.core.ink import on_or_off
from hebblab.core.memory import SETTLED
from hebblab.core.model import draw_seed
from hebblab.core.verdict import Verdict, identify
from hebblab.core.words import counted
from hebblab.experiments.curves import light_load
from hebblab.experiments.source import Network, Source, as_signs, learn
from hebblab.experiments.study import as_text

KEPT_BYTES = 2**24  # of states. Those found after that are worked out again when asked for.
Key = tuple[int, bytes]  # an attractor's period, and its state or a digest of that


class Attractor(NamedTuple):
    state: Array
    verdict: Verdict
    basin: int  # how many of the starting states end here


class Census:
    def __init__(self, net: Network, source: Source, stored: int, samples: int, seed: int) -> None:
        check_range("number of samples", samples, 1)
        self.source, self.rng = source, np.random.default_rng([seed, stored])
        self.memory = learn(net, source, stored, self.rng)
        self.exhaustive = source.neurons <= limits.EXHAUSTIVE_NEURONS
        self.starts = 2**source.neurons if self.exhaustive else samples
        self.origin, self.done = self.rng.bit_generator.state, 0
        self.basins: Counter[Key] = Counter()
        self.first_start: dict[Key, int] = {}
        self.states: dict[Key, Array] = {}
        self.verdicts: dict[Key, Verdict] = {}

    def starting(self, first: int, count: int) -> Array:
        """The starting states from number `first` on."""
        N = self.source.neurons
        if self.exhaustive:
            return on_or_off(np.arange(first, first + count)[:, None] >> np.arange(N) & 1)
        bits = np.random.PCG64(0)
        bits.state = self.origin  # type: ignore[assignment]
        return on_or_off(np.random.Generator(bits.advance(first * N)).random((count, N)) < 0.5)

    def ends(self, starts: Array) -> tuple[Array, Array]:
        """Where each start ends, and with what period. One of its states stands for a cycle."""
        S, periods = self.memory.settle(self.memory.states(starts)[0])
        least = as_signs(S).copy()
        for turn in range(1, periods.max()):
            (rows,) = np.nonzero(periods > turn)
            S[rows] = self.memory.checked_sweep(S[rows], 0)
            for n, s in zip(rows, as_signs(S[rows]), strict=True):
                if s.tobytes() < least[n].tobytes():
                    least[n] = s
        return least, periods

    def steps(self) -> Iterator[float]:
        for _ in self.memory.learning():
            yield self.done / self.starts
        while self.done < self.starts:
            count = min(self.starts - self.done, max(1, 16_384 // self.source.neurons))
            self.tally(*self.ends(self.starting(self.done, count)))
            self.done += count
            yield self.done / self.starts

    def tally(self, S: Array, periods: Array) -> None:
        states: list[bytes] = S.view(f"V{S.shape[1]}").ravel().tolist()
        if S.shape[1] > 16:
            states = [blake2b(state, digest_size=16).digest() for state in states]
        keys = list(zip(periods.tolist(), states, strict=True))
        self.basins.update(keys)
        for key, n in dict(zip(keys, range(len(keys)), strict=True)).items():
            if key not in self.first_start:
                self.first_start[key] = self.done + n
                if len(self.states) * S.shape[1] < KEPT_BYTES:
                    self.states[key] = S[n].copy()

    def finish(self) -> Self:
        for _ in self.steps():
            pass
        return self

    def state(self, key: Key) -> Array:
        if key in self.states:
            return self.states[key]
        return self.ends(self.starting(self.first_start[key], 1))[0][0]

    def verdict(self, key: Key) -> Verdict:
        if key not in self.verdicts:
            period, s, memory = key[0], self.state(key), self.memory
            if memory.greys and period == SETTLED:
                self.verdicts[key] = identify(s, as_signs(memory.P))
            else:
                # An answer made in one pass, such as a tie, may be named by its input.
                start = self.starting(self.first_start[key], 1)[0] if memory.one_pass else s
                self.verdicts[key] = memory.verdict([start, s], period)
        return self.verdicts[key]

    def largest(self, count: int | None = None) -> list[Attractor]:
        """The attractors, largest basin first."""
        found = self.basins.most_common(count)
        return [Attractor(self.state(key), self.verdict(key), basin) for key, basin in found]

    @property
    def fixed_points(self) -> int:
        return sum(period == SETTLED for period, _ in self.basins)

    @property
    def cycles(self) -> int:
        return sum(period > SETTLED for period, _ in self.basins)

    def sentence(self) -> str:
        lengths = {period for period, _ in self.basins if period > SETTLED}
        cycles = counted(self.cycles, f"{lengths.pop()}-cycle" if len(lengths) == 1 else "cycle")
        found = f"{counted(self.fixed_points, 'fixed point')} and {cycles}"
        if self.memory.one_pass:
            found = counted(self.fixed_points, "different answer")
        every = self.exhaustive and self.done == self.starts
        starts = counted(self.done, "state" if self.exhaustive else "random start")
        going = sum(basin for (period, _), basin in self.basins.items() if not period)
        unsettled = f", of which {going:,} never settled" if going else ""
        return f"{found} from {'all ' * every}{starts}{unsettled}."

    def table(self, names: Sequence[str] = (), count: int | None = None) -> list[list[Any]]:
        names = names or [f"pattern {k + 1}" for k in range(len(self.memory.P))]
        rows: list[list[Any]] = [["Kind", "Which", "Basin", "Share of starts"]]
        for key, basin in self.basins.most_common(count):
            verdict = self.verdict(key)
            which = f"{verdict.length}-cycle" if verdict.length else ""
            which = verdict.describe(names) if verdict.parts else which
            rows.append([verdict.kind, which, basin, basin / self.done])
        return rows

    def __repr__(self) -> str:
        return as_text(self.table(count=50))


def census(
    network: Network,
    stored: int | None = None,
    *,
    samples: int = 2000,
    seed: int | None = 0,
    wait: bool = True,
    **patterns: Any,
) -> Census:
    """Exhaustive up to 16 neurons. For a memory that makes one pass, it counts the answers."""
    source = Source(**patterns)
    result = Census(network, source, stored or light_load(source), samples, draw_seed(seed))
    return result.finish() if wait else result
