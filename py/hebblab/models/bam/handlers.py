"""The BAM tab."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NotRequired, TypedDict

import numpy as np

from hebblab.core.arrays import Array, Shape, chunks, dot
from hebblab.core.ink import ink, on_off_or_unknown, on_or_off
from hebblab.core.lesson import Lesson, switched_on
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
from hebblab.core.model import call_of
from hebblab.core.pictures import Pictures
from hebblab.core.workspace import Workspace, whole
from hebblab.models.bam.network import BAM, PassKind
from hebblab.models.bam.tab import BamSection


class Space(Workspace[BamSection]):
    """`patterns` is (As, Bs), and `x` holds the cues for `net.recall(**x)`."""

    name, model = "bam", BAM

    @property
    def names(self) -> list[str]:
        return [pair.name for pair in switched_on(self.section.pairs)]

    @property
    def drawings(self) -> list[Array]:
        return [picture for pair in switched_on(self.section.pairs) for picture in (pair.a, pair.b)]

    @property
    def patterns(self) -> tuple[Pictures, ...]:
        return tuple(whole(on_or_off(np.stack(self.drawings[n::2]))) for n in (0, 1))

    @property
    def x(self) -> dict[str, Pictures]:
        cued = [layer for layer in "ab" if self.section.cue in (layer, "both")]
        return {layer: whole(on_off_or_unknown(getattr(self.section, layer))) for layer in cued}

    @cached_property
    def net(self) -> BAM:
        return self.make(self.section).fit(*self.patterns)

    @property
    def synapses(self) -> int:
        return self.drawings[0].size * self.drawings[1].size

    @property
    def recipe(self) -> object:
        return self.section.update, self.section.seed

    def script(self) -> str:
        return f"""from hebblab import BAM

As, Bs = patterns
net = {call_of(self.make(self.section))}.fit(As, Bs)
run = net.run(**x)
print(run.ending, run.verdict.describe(names, "pairs"), sep=": ")
for step in run.steps:
    show(step.a, step.b, title=step.kind)
"""

    def showing(
        self, net: Any, names: list[str], x: Array, shapes: Sequence[Shape]
    ) -> dict[str, Any]:
        A, B = net.layers(ink(net.P))
        A, B = A.reshape(-1, *shapes[0]), B.reshape(-1, *shapes[1])
        pairs = [
            {"name": name, "a": a, "b": b, "locked": False}
            for name, a, b in zip(names, A, B, strict=True)
        ]
        cue = {"pairs": pairs, "a": ink(x).reshape(shapes[0]), "b": B[0], "cue": "a"}
        return {"model": "bam", "bam": net.get_params() | cue}


class BamNetwork(TypedDict):
    W: Grid
    sample: Sample | None
    stable: list[bool]


@operation
def network(lesson: Lesson) -> Iterator[BamNetwork | None]:
    space = Space(lesson)
    yield from space.learned()
    net, stable = space.net, []
    for which in chunks(len(net.P), net.P.size):
        stable += net.stable(which).tolist()
        yield None
    sizes = net.A.shape[1], net.B.shape[1]
    rows, columns = map(neurons_drawn, sizes)
    yield {
        "W": dot(net.A[:, rows].T.copy(), net.B[:, columns].copy()),
        "sample": sample_of(*sizes),
        "stable": stable,
    }


class BamPass(TypedDict):
    kind: PassKind
    a: Picture
    b: Picture
    energy: int
    verdict: NotRequired[VerdictMessage]  # the last pass has it


@operation
def run(lesson: Lesson) -> Iterator[BamPass | None]:
    space = Space(lesson)
    yield from space.learned()
    net = space.net
    held: BamPass | None = None
    for step in net.passes(**space.x):
        yield held
        held = {
            "kind": step.kind,
            "a": ink(step.a.reshape(net.shape)),
            "b": ink(step.b.reshape(net.shape_b)),
            "energy": int(net.energy(step.a[0], step.b[0])),
        }
    assert held
    yield held | {"verdict": worded(net.identify(step.state), space.names, "pairs")}
