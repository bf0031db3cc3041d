"""The Hopfield tab: the network, a run with its timeline, and the energy landscape.

It knows its network only as a Memory, so the modern network and a student's class work too.
"""

import math
import re
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, NotRequired, TypedDict

import numpy as np

from hebblab import limits
from hebblab.core.arrays import Array, Shape, check_choice, chunks, dot
from hebblab.core.ink import ink
from hebblab.core.lesson import Lesson
from hebblab.core.memory import GOING, Memory, as_memory
from hebblab.core.messages import (
    Grid,
    Picture,
    Sample,
    VerdictMessage,
    neurons_drawn,
    operation,
    sample_of,
    worded,
)
from hebblab.core.model import defaults_of
from hebblab.core.pictures import Pictures
from hebblab.core.verdict import overlaps
from hebblab.core.workspace import Workspace, configured
from hebblab.models.hopfield import own
from hebblab.models.hopfield.landscape import Landscape
from hebblab.models.hopfield.network import HOVERING_SWEEPS, Hopfield
from hebblab.models.hopfield.tab import RULES, UPDATES, HopfieldSettings, Recall
from hebblab.models.modern.model import ModernHopfield

MATRIX_PATTERNS = 64  # in the overlap matrix
MODELS: dict[str, type] = {"modern": ModernHopfield}  # choices of rule with folders of their own


def classes() -> dict[str, type]:
    return MODELS | own.MEMORIES


class Space(Workspace[HopfieldSettings]):
    name, model = "hopfield", Hopfield

    def make(self, settings: Recall) -> Any:
        self.check_known("rule", settings.rule, RULES | own.RULES | own.MEMORIES)
        if kind := classes().get(settings.rule):
            # The student's class gets only those settings whose controls are showing.
            return configured(
                kind, settings, but=() if kind in MODELS.values() else ("rule", "beta")
            )
        self.check_known("update", settings.update, UPDATES | own.UPDATES)
        return configured(Hopfield, settings)

    def check_known(self, what: str, name: str, known: Collection[str]) -> None:
        if name not in known and re.search(rf"\b{re.escape(name)}\b", self.settings.code):
            raise ValueError(
                f"{name!r} is defined by this lesson's Python code. Run the code first."
            )
        check_choice(what, name, known)

    @property
    def greys(self) -> bool:
        return getattr(classes().get(self.section.rule), "greys", False)

    @property
    def patterns(self) -> Pictures:
        return Pictures(np.stack(self.drawings)) if self.greys else super().patterns

    @property
    def x(self) -> Pictures:
        return Pictures(np.asarray(self.settings.input)) if self.greys else super().x

    @cached_property
    def net(self) -> Memory:
        return as_memory(self.make(self.section)).fit(self.patterns)

    @property
    def recipe(self) -> object:
        """Running the code again makes new functions under the old names."""
        rule, update = self.section.rule, self.section.update
        return self.section, own.RULES.get(rule), own.MEMORIES.get(rule), own.UPDATES.get(update)

    @property
    def main_source(self) -> str | None:
        return f"../{self.section.rule}/model.py" if self.section.rule in MODELS else None

    def script(self) -> str:
        plot = 'plot(run.energies, xlabel="Sweep", ylabel="Energy")\n'
        return super().script() + plot * hasattr(self.make(self.section), "run")

    def showing(
        self, net: Any, names: list[str], x: Array, shapes: Sequence[Shape]
    ) -> dict[str, Any]:
        parts = super().showing(net, names, x, shapes)
        settings = parts["hopfield"]
        made_by = type(getattr(net, "net", net))
        for name, kind in classes().items():
            if kind is made_by:
                settings["rule"] = name
        settings["max_sweeps"] = min(net.max_sweeps, limits.SWEEPS)
        return parts


def likeness(S: Array, P: Array) -> Array:
    """Overlaps. For grey pictures they are cosines, so that a match is still 1."""
    if P.dtype.kind == "i":
        return overlaps(S, P)
    lengths = np.outer(np.linalg.norm(S, axis=1), np.linalg.norm(P, axis=1))
    return dot(S, P.T) / np.maximum(lengths, 1e-300)


class HopfieldNetwork(TypedDict):
    W: Grid | None
    every: int
    sample: Sample | None
    overlaps: Grid
    stable: list[bool]
    ownSettings: list[str] | None  # for a student's class: the settings that it takes


@operation
def network(lesson: Lesson) -> Iterator[HopfieldNetwork | None]:
    space = Space(lesson)
    yield from space.learned()
    net = space.net
    own_class: Any = own.MEMORIES.get(space.section.rule)
    (K, N), W, stable = net.P.shape, None, []
    drawn, first = neurons_drawn(N), net.P[:MATRIX_PATTERNS]
    for which in chunks(K, K * N):
        stable += net.stable(which).tolist()
        yield None
    if isinstance(net, Hopfield) and net.small(net.P[:1]):
        W = net.weights
    elif isinstance(net, Hopfield):
        side = len(range(N)[drawn])
        W = np.empty((side, side))
        for rows in chunks(side, K * side):
            W[rows] = net.W.part(drawn, rows)
            yield None
        W /= net.W.divisor
    yield {
        "W": W,
        "every": drawn.step,
        "sample": None if W is None else sample_of(N, N),
        "overlaps": likeness(first, first),
        "stable": stable,
        "ownSettings": own_class and list(defaults_of(own_class)),
    }


def part_way(before: Array, after: Array, order: Array, turns: Array | int) -> Array:
    """Each neuron has one turn in a sweep, so its two ends and its order give every moment."""
    place = np.empty_like(order)
    place[order] = np.arange(len(order))
    return np.where(place < turns, after, before)


def moments(net: Memory, before: Array, after: Array, t: int) -> tuple[Array, Array]:
    """Times and states within sweep t for the curves: every turn, if the network is small."""
    N = len(before)
    count = min(N, 128, 500_000 // (N * len(net.P)))
    if count < 2 or (order := net.order(t)) is None:
        return np.array([t + 1.0]), after[None]
    turns = np.linspace(0, N, count + 1).round().astype(int)[1:]
    return t + turns / N, part_way(before, after, order, turns[:, None])


class Sweep(TypedDict):
    state: Picture
    times: list[float]
    energies: list[float | None]  # None for a memory that has no energy
    overlaps: Grid
    turns: NotRequired[int]  # in a sweep; the first part has it
    verdict: NotRequired[VerdictMessage]  # the last part has it, and these:
    onePass: NotRequired[bool]
    greys: NotRequired[Grid]  # the state, where ink would round it


@operation
def run(lesson: Lesson) -> Iterator[Sweep | None]:
    """A part for the input, then a part for each sweep."""
    space = Space(lesson)
    yield from space.learned()
    net = space.net

    def part(times: Array, S: Array) -> Sweep:
        return {
            "state": ink(S[-1].reshape(net.shape)),
            "times": times.tolist(),
            "energies": [None if math.isnan(E) else E for E in np.ravel(net.energy(S)).tolist()],
            "overlaps": likeness(S, net.P),
        }

    S, _ = net.states(space.x)
    yield part(np.zeros(1), S) | {"turns": 1 if net.order(0) is None else S.shape[1]}
    steps = deque(S, 2 * HOVERING_SWEEPS)
    for t, (after, (period,)) in enumerate(net.sweeps(S)):
        sweep = part(*moments(net, steps[-1], after[0], t))
        steps.append(after[0])
        if period != GOING or t + 1 == net.max_sweeps:
            sweep["verdict"] = worded(net.verdict(list(steps), period), space.names)
            sweep["onePass"] = net.one_pass
            if net.greys:
                sweep["greys"] = after.reshape(net.shape)
        yield sweep


class Frame(TypedDict):
    state: Picture
    neuron: int
    field: float
    was: int
    now: int
    energy: float
    overlaps: list[float]


@operation
def frame(
    lesson: Lesson, before: Picture, after: Picture, sweep: int, turns: int
) -> Iterator[Frame | None]:
    """The moment when `turns` neurons have had their turn in a sweep, and what the last one saw."""
    space = Space(lesson)
    yield from space.learned()
    net = space.net
    if not isinstance(net, Hopfield) or (order := net.order(sweep)) is None:
        raise ValueError("This network's neurons don't take turns.")
    ends, _ = net.states([before, after])
    s = part_way(ends[0], ends[1], order, turns - 1)
    neuron = int(order[turns - 1])
    field = float(net.W.fields(s[None], np.array([neuron]))[0, 0]) / net.W.divisor
    was, s[neuron] = int(s[neuron]), after.flat[neuron]
    yield {
        "state": ink(s.reshape(net.shape)),
        "neuron": neuron,
        "field": round(field, 10),
        "was": was,
        "now": int(s[neuron]),
        "energy": float(net.energy(s)),
        "overlaps": likeness(s[None], net.P)[0].tolist(),
    }


class Slice(TypedDict):
    energies: Grid
    path: list[tuple[float, float]]
    places: list[tuple[float, float]]


@operation
def landscape(
    lesson: Lesson, first: int, second: int, states: list[Picture]
) -> Iterator[Slice | None]:
    space = Space(lesson)
    yield from space.learned()
    net = space.net
    if np.isnan(net.energy(net.P[0])):
        raise ValueError("This memory has no landscape, because it has no method energy(x).")
    ground = Landscape(net, first, second, side=25 if net.P.size < 100_000 else 9)
    rows = []
    for row in ground.energies():
        rows.append(row)
        yield None
    S = [state.ravel() for state in states]
    path = [ground.place(S[0])]
    for t, (before, after) in enumerate(pairwise(S)):
        path += [ground.place(s) for s in moments(net, before, after, t)[1][::-4][::-1]]
        yield None
    yield {
        "energies": np.array(rows),
        "path": path,
        "places": [ground.place(p) for p in net.P[:12]],
    }
