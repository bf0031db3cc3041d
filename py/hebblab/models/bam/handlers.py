"""The BAM tab."""

from collections.abc import Iterator
from typing import Any

from hebblab.bridge.wire import ink
from hebblab.core.latest import Latest, neurons_shown
from hebblab.lessons.format import convert
from hebblab.lessons.workspace import BamWorkspace
from hebblab.models.bam.model import BAM

latest = Latest[BAM]()


def opened(lesson: dict[str, Any]) -> tuple[BamWorkspace, BAM]:
    space = BamWorkspace(convert(lesson))
    bam = space.settings.bam
    pictures = [picture for pair in bam.pairs for picture in (pair.a, pair.b)]
    return space, latest.get(pictures, (bam.update, bam.seed), lambda: space.net)


def network(lesson: dict[str, Any]) -> dict[str, Any]:
    _, net = opened(lesson)
    rows, columns = (neurons_shown(layer.shape[1]) for layer in (net.A, net.B))
    return {
        "W": BAM().fit(net.A[:, rows], net.B[:, columns]).weights,
        "every": max(rows.step, columns.step),
        "stable": net.stable().tolist(),
    }


def run(lesson: dict[str, Any]) -> Iterator[dict[str, Any] | None]:
    """A part for each pass. The last one has the verdict."""
    space, net = opened(lesson)
    held = None
    for step in net.passes(**space.x):
        yield held
        held = {
            "kind": step.kind,
            "a": ink(step.a.reshape(net.shape)),
            "b": ink(step.b.reshape(net.shape_b)),
            "energy": net.energy(step.a[0], step.b[0]),
        }
    assert held
    yield held | {"verdict": net.identify(step)._asdict()}
