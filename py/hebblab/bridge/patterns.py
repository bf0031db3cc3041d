"""What any memory's tab may ask about its patterns: which to store, and what each probe recalls."""

from collections.abc import Iterator
from typing import TypedDict

import numpy as np

from hebblab.core.arrays import size_text
from hebblab.core.ink import ink, on_or_off
from hebblab.core.lesson import Lesson
from hebblab.core.messages import Picture, operation
from hebblab.core.verdict import overlaps
from hebblab.experiments.choosing import can_try_all, cheapest, likeness, mean_likeness
from hebblab.lessons.format import TABS


class PatternSet(TypedDict):
    members: list[int]
    overlap: float  # the mean of |overlap| over its pairs


class Extremes(TypedDict):
    present: PatternSet
    most: PatternSet  # orthogonal
    least: PatternSet
    exact: bool


@operation
def extremes(patterns: list[Picture], present: list[int], count: int) -> Extremes:
    L = likeness(on_or_off(np.stack(patterns)).reshape(len(patterns), -1))

    def measured(members: list[int]) -> PatternSet:
        return {"members": members, "overlap": mean_likeness(L, members)}

    return {
        "present": measured(present),
        "most": measured(cheapest(L, count)),
        "least": measured(cheapest(-L, count)),
        "exact": can_try_all(len(L), count),
    }


class Probed(TypedDict):
    output: Picture | None
    recalled: bool  # it ended on a stored pattern
    sentence: str
    nearest: str  # the stored pattern that the probe itself is most like
    overlap: float | None  # with that one


@operation
def probe(lesson: Lesson) -> Iterator[Probed | None]:
    """A part for each probe: just what the tab shows with that probe as its input."""
    space = TABS[lesson.model].workspace(lesson)
    yield from space.learned()
    net, names, shape = space.net, space.names, space.drawings[0].shape
    for picture in (probe.rows for probe in lesson.probes):
        if picture.shape != shape:
            said = f"It is {size_text(picture.shape)}, and the patterns are {size_text(shape)}."
            yield Probed(output=None, recalled=False, sentence=said, nearest="", overlap=None)
            continue
        lesson.input = picture
        run, m = net.run(space.x), overlaps(np.sign(picture).reshape(1, -1), np.sign(net.P))[0]
        yield {
            "output": ink(np.asarray(run.steps[-1])),
            "recalled": run.verdict.kind == "pattern",
            "sentence": run.verdict.sentence(names),
            "nearest": names[m.argmax()],
            "overlap": float(m.max()),
        }
