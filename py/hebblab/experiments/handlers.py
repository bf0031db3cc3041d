"""The experiments tab: its settings become a call of a plain function in hebblab.experiments."""

from collections.abc import Iterator
from functools import cached_property
from time import perf_counter
from typing import Annotated, Any, NotRequired, TypedDict

import numpy as np

from hebblab import limits
from hebblab.core.ink import ink
from hebblab.core.lesson import Lesson
from hebblab.core.messages import Chart, Picture, Table, operation
from hebblab.core.model import call_of
from hebblab.core.workspace import Workspace, configured, imports
from hebblab.experiments import curves
from hebblab.experiments.attractors import Census, census
from hebblab.experiments.source import Network, labelled
from hebblab.experiments.study import Study
from hebblab.experiments.tab import KINDS, MEMORIES, ExperimentSettings
from hebblab.models.hopfield import handlers as hopfield

MOST_ATTRACTORS = 300


class Space(hopfield.Space):
    """In the Python panel, `patterns`, `x` and `net` are those of the Hopfield tab."""

    @property
    def experiment(self) -> ExperimentSettings:
        return self.settings.experiments  # type: ignore[attr-defined]

    @property
    def function(self) -> str:
        return KINDS[self.experiment.kind].function

    def tab(self, name: str) -> Workspace[Any]:
        return MEMORIES[name].workspace(self.settings)

    @cached_property
    def networks(self) -> list[Network]:
        """A series holds the settings of every memory, and each is given only its own."""
        return [
            self.tab(series.model).make(configured(MEMORIES[series.model].memory, series))
            for series in self.experiment.series
        ]

    @cached_property
    def options(self) -> dict[str, Any]:
        settings = self.experiment
        names = [*KINDS[settings.kind].settings.split(), "seed"]
        options = {name: getattr(settings, name) for name in names}
        if self.function == "census":
            options["stored"] = max(settings.stored, default=None)
        if settings.source == "random":
            options |= {"neurons": settings.neurons, "activity": settings.activity}
        elif settings.source == "own":
            options["patterns"] = self.tab("applet").patterns
        else:
            options["patterns"], options["partners"] = self.tab("bam").patterns
        if options.get("each_pattern") and settings.source != "random":
            options["names"] = self.stored_names(limits.PATTERNS)
        return options

    def study(self) -> Study:
        return getattr(curves, self.function)(self.networks, wait=False, **self.options)

    def stored_names(self, count: int) -> list[str]:
        if self.experiment.source == "random":
            return [str(k + 1) for k in range(count)]
        return self.tab("applet" if self.experiment.source == "own" else "bam").names[:count]

    @property
    def main_source(self) -> str | None:
        return "attractors.py" if self.function == "census" else None

    def script(self) -> str:
        pictures = {"patterns": "pairs[0]", "partners": "pairs[1]"}
        if self.experiment.source == "own":
            pictures = {"patterns": "np.where(patterns > 0, 1, -1)" if self.greys else "patterns"}
        arguments = ", ".join(
            f"{name}={pictures[name] if isinstance(value, np.ndarray) else repr(value)}"
            for name, value in self.options.items()
            if isinstance(value, np.ndarray) or value not in ([], None)
        )
        call = f"for net in networks:\n    print(census(net, {arguments}))"
        if self.function != "census":
            call = f"study = {self.function}(networks, {arguments})\nplot(study)"
        return f"""{imports(*self.networks)}from hebblab.experiments import {self.function}

networks = [{", ".join(map(call_of, self.networks))}]
{call}
"""


class CensusMessage(TypedDict):
    name: str
    sentence: str
    starts: int
    exhaustive: bool
    onePass: bool
    fixedPoints: int
    cycles: int
    found: int
    pictures: list[Picture]  # of the attractors with the largest basins, as in the table
    table: Table


class Results(TypedDict):
    done: float
    study: NotRequired[Chart]
    censuses: NotRequired[list[CensusMessage]]


@operation
def run(lesson: Lesson) -> Iterator[Results | None]:
    space = Space(lesson)
    if space.function == "census":
        networks = labelled(space.networks)
        counts = {name: census(net, wait=False, **space.options) for name, net in networks.items()}
        steps: Iterator[float] = (
            (n + done) / len(counts) for n, c in enumerate(counts.values()) for done in c.steps()
        )

        def snapshot(done: float) -> Results:
            found = [census_message(name, count, space) for name, count in counts.items()]
            return {"done": done, "censuses": found}
    else:
        study = space.study()
        steps = study.steps()

        def snapshot(done: float) -> Results:
            return {"done": done, "study": chart_of(study)}

    next_word = perf_counter() + 0.1
    for done in steps:
        if (started := perf_counter()) < next_word:
            yield None
            continue
        yield snapshot(done)
        next_word = perf_counter() + max(0.25, min(2, 10 * (perf_counter() - started)))
    yield snapshot(1)


def chart_of(study: Study) -> Chart:
    return {
        "x": study.x_label,
        "y": study.y_label,
        "curves": [
            {
                "name": name,
                "x": [p.x for p in points],
                "y": [p.mean for p in points],
                "errors": [p.error for p in points],
            }
            for name, points in study.curves.items()
        ],
        "theory": [{"name": name, "x": x, "y": y} for name, x, y in study.theory],
        "table": study.table(),
    }


def census_message(name: str, found: Census, space: Space) -> CensusMessage:
    shape, N = found.source.shape, found.source.neurons
    drawn = found.largest(min(MOST_ATTRACTORS, 2**21 // N))
    return {
        "name": name,
        "sentence": f"{name}: {found.sentence()}",
        "starts": found.done,
        "exhaustive": found.exhaustive,
        "onePass": found.memory.one_pass,
        "fixedPoints": found.fixed_points,
        "cycles": found.cycles,
        "found": len(found.basins),
        "pictures": [ink(attractor.state[:N].reshape(shape)) for attractor in drawn],
        "table": found.table(space.stored_names(len(found.memory.P)), len(drawn)),
    }


@operation
def trial(lesson: Lesson, curve: int, point: int) -> Annotated[Any, "LessonPart"]:
    """The parts of a lesson that show a point's first trial in its model's own tab."""
    space = Space(lesson)
    study = space.study()
    shape = study.source.shape
    if max(shape) > limits.SIDE:
        raise ValueError(f"{study.source.neurons} neurons make no grid up to {limits.SIDE} a side.")
    chosen = study.trial(list(study.curves.values())[curve][point], 0)
    made_by = [type(net) for net in space.networks].index(type(chosen.point.net))
    tab = space.tab(space.experiment.series[made_by].model)
    shapes = shape, study.source.partner_shape
    names = space.stored_names(len(chosen.stored))
    return tab.showing(chosen.memory, names, chosen.probes[0], shapes)
