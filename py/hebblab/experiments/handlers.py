"""The experiments tab: its settings become a call of a plain function in hebblab.experiments."""

from collections.abc import Callable, Iterator
from dataclasses import asdict
from time import perf_counter
from typing import Any

import numpy as np

from hebblab import experiments, limits
from hebblab.bridge.wire import ink
from hebblab.experiments import Census, Study
from hebblab.experiments.memory import Network, labelled
from hebblab.lessons.format import Lesson, convert
from hebblab.lessons.settings import Series
from hebblab.lessons.workspace import BamWorkspace, Workspace, hopfield_from
from hebblab.models.applet.model import Associator
from hebblab.models.bam.model import BAM
from hebblab.models.modern.model import ModernHopfield

# Each kind's function, and the settings that it takes.
KINDS = {
    "capacity": ("capacity", "stored flips measure trials probes"),
    "noise": ("noise_tolerance", "stored flips each_pattern measure trials probes"),
    "one_step": ("one_step_error", "stored updates trials"),
    "temperature": ("overlap_against_temperature", "stored temperatures sweeps trials"),
    "census": ("census", "stored samples"),
}
MODELS: dict[str, Callable[[Series], Network]] = {
    "hopfield": hopfield_from,
    "applet": lambda _: Associator(),
    "bam": lambda _: BAM(),
}


def call_of(lesson: Lesson) -> tuple[str, list[Network], dict[str, Any]]:
    settings = lesson.experiments
    function, names = KINDS[settings.kind]
    options = {name: getattr(settings, name) for name in [*names.split(), "seed"]}
    if function == "census":
        options["stored"] = max(settings.stored, default=None)
    if settings.source == "random":
        options |= {"neurons": settings.neurons, "activity": settings.activity}
    elif settings.source == "own":
        options["patterns"] = Workspace(lesson).patterns
    else:
        options["patterns"], options["partners"] = BamWorkspace(lesson).patterns
    return function, [MODELS[series.model](series) for series in settings.series], options


def names_of(lesson: Lesson, count: int) -> list[str]:
    if lesson.experiments.source == "random":
        return [str(k + 1) for k in range(count)]
    space = Workspace if lesson.experiments.source == "own" else BamWorkspace
    return space(lesson).names[:count]


def run(lesson: dict[str, Any]) -> Iterator[Any]:
    parsed = convert(lesson)
    function, networks, options = call_of(parsed)
    if function == "census":
        counts = {
            n: experiments.census(net, wait=False, **options)
            for n, net in labelled(networks).items()
        }
        steps = (
            (n + done) / len(counts) for n, c in enumerate(counts.values()) for done in c.steps()
        )

        def snapshot() -> dict[str, Any]:
            return {"censuses": [census_view(name, c, parsed) for name, c in counts.items()]}
    else:
        study = getattr(experiments, function)(networks, wait=False, **options)
        steps = study.steps()

        def snapshot() -> dict[str, Any]:
            return {"study": study_view(study)}

    next_word = perf_counter() + 0.1
    for done in steps:
        if (started := perf_counter()) < next_word:
            yield None
            continue
        yield snapshot() | {"done": done}
        next_word = perf_counter() + max(0.25, min(2, 10 * (perf_counter() - started)))
    yield snapshot() | {"done": 1}


def study_view(study: Study) -> dict[str, Any]:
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
        "theory": [theory._asdict() for theory in study.theory],
        "table": study.table(),
    }


def census_view(name: str, census: Census, lesson: Lesson, most: int = 300) -> dict[str, Any]:
    shape, N = census.source.shape, census.source.neurons
    names = names_of(lesson, len(census.memory.stored))
    return {
        "name": name,
        "starts": census.basins.total(),
        "exhaustive": census.exhaustive,
        "onePass": isinstance(census.memory.net, Associator),
        "fixedPoints": census.fixed_points,
        "cycles": census.cycles,
        "found": len(census.basins),
        "pictures": [
            ink(a.state[:N].reshape(shape)) for a in census.largest(min(most, 2**21 // N))
        ],
        "table": census.table(names, most),
    }


def trial(lesson: dict[str, Any], curve: int, point: int) -> dict[str, Any]:
    """The parts of a lesson that show a point's first trial in its model's own tab."""
    parsed = convert(lesson)
    function, networks, options = call_of(parsed)
    study: Study = getattr(experiments, function)(networks, wait=False, **options)
    chosen = study.trial(list(study.curves.values())[curve][point], 0)
    net, source = chosen.memory.net, study.source
    if max(source.shape) > limits.SIDE:
        raise ValueError(f"{source.neurons} neurons make no grid up to {limits.SIDE} a side.")
    names = names_of(parsed, len(chosen.memory.cues))
    pictures = ink(chosen.memory.cues).reshape(-1, *source.shape)
    probe = ink(chosen.probes[0]).reshape(source.shape)
    if isinstance(net, BAM):
        partners = ink(net.B.astype(np.int8)).reshape(-1, *source.partner_shape)
        pairs = [
            {"name": name, "a": a, "b": b, "locked": False}
            for name, a, b in zip(names, pictures, partners, strict=True)
        ]
        return {
            "model": "bam",
            "bam": asdict(net) | {"pairs": pairs, "a": probe, "b": partners[0], "cue": "a"},
        }
    patterns = [
        {"name": n, "rows": p, "locked": False} for n, p in zip(names, pictures, strict=True)
    ]
    if isinstance(net, Associator):
        return {"model": "applet", "patterns": patterns, "input": probe}
    settings = asdict(net) | {"max_sweeps": min(net.max_sweeps, limits.SWEEPS)}
    if isinstance(net, ModernHopfield):
        settings["rule"] = "modern"
    return {"model": "hopfield", "patterns": patterns, "input": probe, "hopfield": settings}
