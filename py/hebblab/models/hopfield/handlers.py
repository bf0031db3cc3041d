"""The Hopfield tab: the network, a run with its timeline, and the energy landscape."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from hebblab.bridge.wire import ink
from hebblab.core.arrays import Array, dot
from hebblab.core.latest import Latest, neurons_shown
from hebblab.core.memory import GOING
from hebblab.core.verdict import overlaps
from hebblab.experiments import Landscape
from hebblab.lessons.format import convert
from hebblab.lessons.workspace import HopfieldWorkspace
from hebblab.models.hopfield.model import Hopfield
from hebblab.models.hopfield.rules import RULES
from hebblab.models.modern.model import ModernHopfield

Network = Hopfield | ModernHopfield
latest = Latest[Network]()
MATRIX_PATTERNS = 64  # in the overlap matrix


def opened(lesson: dict[str, Any]) -> tuple[HopfieldWorkspace, Network]:
    space = HopfieldWorkspace(convert(lesson))
    settings = space.settings.hopfield
    pictures = [pattern.rows for pattern in space.settings.patterns]
    return space, latest.get(pictures, (settings, RULES.get(settings.rule)), lambda: space.net)


def likeness(S: Array, P: Array) -> Array:
    """Overlaps. For grey pictures they are cosines, so that a match is still 1."""
    if P.dtype.kind == "i":
        return overlaps(S, P)
    lengths = np.outer(np.linalg.norm(S, axis=1), np.linalg.norm(P, axis=1))
    return dot(S, P.T) / np.maximum(lengths, 1e-300)


def network(lesson: dict[str, Any]) -> dict[str, Any]:
    _, net = opened(lesson)
    shown, first = neurons_shown(net.P.shape[1]), net.P[:MATRIX_PATTERNS]
    W = net.W.part(shown).astype(float) / net.W.divisor if isinstance(net, Hopfield) else None
    return {
        "W": None if W is None else W.round(12),
        "every": shown.step,
        "overlaps": likeness(first, first),
        "stable": net.stable().tolist(),
    }


def order_of(net: Network, t: int) -> Array | None:
    return net.order(t) if isinstance(net, Hopfield) else None


def part_way(before: Array, after: Array, order: Array, turns: int) -> Array:
    """Each neuron has one turn in a sweep, so its two ends and its order give every moment."""
    s = before.copy()
    s[order[:turns]] = after[order[:turns]]
    return s


def moments(net: Network, before: Array, after: Array, t: int) -> tuple[Array, Array]:
    """Times and states within sweep t for the curves: every turn, if the network is small."""
    N = len(before)
    count = min(N, 128, 500_000 // (N * len(net.P)))
    if count < 2 or (order := order_of(net, t)) is None:
        return np.array([t + 1.0]), after[None]
    turns = np.linspace(0, N, count + 1).round().astype(int)[1:]
    return t + turns / N, np.stack([part_way(before, after, order, n) for n in turns])


def run(lesson: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """A part for the input, then a part for each sweep. The last one has the verdict."""
    space, net = opened(lesson)

    def part(times: Array, S: Array) -> dict[str, Any]:
        return {
            "state": ink(S[-1].reshape(net.shape)),
            "times": times.tolist(),
            "energies": np.ravel(net.energy(S)).tolist(),
            "overlaps": likeness(S, net.P),
        }

    S, _ = net.states(space.x)
    yield part(np.zeros(1), S) | {"turns": 1 if order_of(net, 0) is None else S.shape[1]}
    for t, (after, (ending,)) in enumerate(net.sweeps(S)):
        over = ending != GOING or t + 1 == net.max_sweeps
        verdict = net.verdict(after[0], ending)._asdict() if over else None
        yield part(*moments(net, S[0], after[0], t)) | {"verdict": verdict}
        S = after


def frame(
    lesson: dict[str, Any], before: Array, after: Array, sweep: int, turns: int
) -> dict[str, Any]:
    """The moment when `turns` neurons have had their turn in a sweep, and what the last one saw."""
    _, net = opened(lesson)
    assert isinstance(net, Hopfield)
    order = net.order(sweep)
    assert order is not None
    ends, _ = net.states([before, after])
    s = part_way(ends[0], ends[1], order, turns - 1)
    neuron = order[turns - 1]
    field = float(net.W.fields(s[None], np.array([neuron]))[0, 0]) / net.W.divisor
    was, s[neuron] = s[neuron], after.flat[neuron]
    return {
        "state": ink(s.reshape(net.shape)),
        "neuron": neuron,
        "field": round(field, 10),
        "was": was,
        "now": s[neuron],
        "energy": net.energy(s),
        "overlaps": likeness(s[None], net.P)[0].tolist(),
    }


def landscape(
    lesson: dict[str, Any], first: int, second: int, states: list[Array]
) -> Iterator[Any]:
    _, net = opened(lesson)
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
