"""A lesson's patterns, input and network as Python objects: for the page, panel and notebook."""

import os
from dataclasses import fields
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from hebblab import datasets
from hebblab.core.arrays import Array
from hebblab.core.ink import grey_levels, on_off_or_unknown, on_or_off
from hebblab.core.pictures import Pictures
from hebblab.files.readers import naming
from hebblab.lessons.format import Lesson, check_size, parse
from hebblab.lessons.settings import Recall, Section
from hebblab.models.applet.model import Associator
from hebblab.models.bam.model import BAM
from hebblab.models.hopfield.model import Hopfield
from hebblab.models.hopfield.rules import RULES
from hebblab.models.hopfield.updates import ORDERS, OWN_UPDATES
from hebblab.models.modern.model import ModernHopfield
from hebblab.models.perceptron.model import Perceptron


def configured(model: Any, settings: Section) -> Any:
    """The model, made with those of the settings that it has."""
    names = [field.name for field in fields(model) if hasattr(settings, field.name)]
    return model(**{name: getattr(settings, name) for name in names})


def hopfield_from(settings: Recall) -> Hopfield | ModernHopfield:
    if settings.rule == "modern":
        return configured(ModernHopfield, settings)
    for name, known in (settings.rule, RULES), (settings.update, ORDERS | OWN_UPDATES):
        if name not in known:
            raise ValueError(
                f"{name!r} is defined by this lesson's Python code. Run the code first."
            )
    return configured(Hopfield, settings)


def whole(pictures: Array) -> Pictures:
    return Pictures(pictures.astype(np.int64))


class Workspace:
    """`patterns` and their `names`, the input `x`, and the fitted `net` of the lesson's tab."""

    def __init__(self, lesson: Lesson) -> None:
        self.settings = lesson

    @property
    def names(self) -> Any:
        return [pattern.name for pattern in self.settings.patterns]

    @property
    def ink(self) -> Array:
        return np.stack([pattern.rows for pattern in self.settings.patterns])

    @property
    def patterns(self) -> Any:
        return whole(on_or_off(self.ink))

    @property
    def x(self) -> Any:
        return whole(grey_levels(np.asarray(self.settings.input)))

    @cached_property
    def net(self) -> Any:
        return Associator().fit(self.patterns)


class HopfieldWorkspace(Workspace):
    @property
    def grey(self) -> bool:
        return self.settings.hopfield.rule == "modern"

    @property
    def patterns(self) -> Pictures:
        return Pictures(self.ink) if self.grey else super().patterns

    @property
    def x(self) -> Pictures:
        ink = np.asarray(self.settings.input)
        return Pictures(ink) if self.grey else whole(on_off_or_unknown(ink))

    @cached_property
    def net(self) -> Hopfield | ModernHopfield:
        return hopfield_from(self.settings.hopfield).fit(self.patterns)


class BamWorkspace(Workspace):
    """`patterns` is (As, Bs), and `x` holds the cues for `net.recall(**x)`."""

    @property
    def names(self) -> list[str]:
        return [pair.name for pair in self.settings.bam.pairs]

    @property
    def patterns(self) -> tuple[Pictures, ...]:
        pairs = self.settings.bam.pairs
        return tuple(whole(on_or_off(np.stack([getattr(p, x) for p in pairs]))) for x in "ab")

    @property
    def x(self) -> dict[str, Pictures]:
        bam = self.settings.bam
        return {
            x: whole(on_off_or_unknown(getattr(bam, x))) for x in "ab" if bam.cue in (x, "both")
        }

    @cached_property
    def net(self) -> BAM:
        return configured(BAM, self.settings.bam).fit(*self.patterns)


class PerceptronWorkspace(Workspace):
    """`patterns` and `names` are the training images and labels. `data` has the test set too."""

    @cached_property
    def data(self) -> datasets.Dataset:
        return datasets.of_lesson(self.settings)

    @property
    def names(self) -> Array:
        return self.data.labels[self.data.train]

    @property
    def patterns(self) -> Array:
        return self.data.grey(self.data.train)

    @property
    def x(self) -> Array:
        ink = self.settings.perceptron.input
        return self.data.grey(self.data.example) if ink is None else (1 - ink) / 2

    @cached_property
    def net(self) -> Perceptron:
        """The lesson's trained network if it has one, or else an untrained one."""
        if saved := self.settings.perceptron.network:
            return Perceptron.load(saved.open())
        return self.untrained()

    def untrained(self) -> Perceptron:
        self.data.check_fits(self.settings.perceptron.hidden)
        return configured(Perceptron, self.settings.perceptron).start(self.patterns, self.names)


WORKSPACES: dict[str, type[Workspace]] = {
    "applet": Workspace,
    "hopfield": HopfieldWorkspace,
    "bam": BamWorkspace,
    "perceptron": PerceptronWorkspace,
    "experiments": HopfieldWorkspace,
}


def load_lesson(path: str | os.PathLike[str]) -> Workspace:
    """Open a saved lesson. Any code in it is left as text, in `settings.code`."""
    with naming(Path(path).name):
        check_size(Path(path).stat().st_size)
        lesson = parse(Path(path).read_bytes())
    return WORKSPACES[lesson.model](lesson)
