"""The part of a lesson that all tabs share. lessons/format.py adds each tab's own section."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from msgspec import Meta

from hebblab import limits
from hebblab.core import letters
from hebblab.core.arrays import Array, size_text
from hebblab.core.messages import Picture
from hebblab.core.settings import Name, Section


class Pattern(Section, kw_only=True):
    name: Name = ""
    rows: Picture
    locked: bool = False
    off: bool = False  # it stays in the lesson, but the network does not learn it


class Probe(Section, kw_only=True):
    name: Name = ""
    rows: Picture


class Lesson(Section):
    hebblab: Literal[1]
    id: Name = ""  # lasts from one version of a lesson to the next
    model: str = "applet"
    title: Annotated[str, Meta(max_length=200)] = ""
    instructions: Annotated[str, Meta(max_length=20_000)] = ""
    patterns: Annotated[list[Pattern], Meta(min_length=1, max_length=limits.PATTERNS)] = []
    input: Annotated[Picture | None, "filled"] = None
    probes: Annotated[list[Probe], Meta(max_length=limits.PATTERNS)] = []
    code: str = ""
    hide: list[str] = []

    def fill_in(self) -> None:
        if not self.patterns:
            stored = zip(letters.NAMES, letters.LETTERS, strict=True)
            self.patterns = [Pattern(name=name, rows=rows) for name, rows in stored]
            self.input = letters.NOISY_LETTER if self.input is None else self.input
        self.input = self.patterns[0].rows if self.input is None else self.input
        number_the_unnamed(self.patterns)
        number_the_unnamed(self.probes)
        check_some_on(self.patterns, "patterns")
        check_sizes("patterns[{}].rows", [p.rows for p in self.patterns], "input", self.input)


def number_the_unnamed(items: Sequence[Any]) -> None:
    for number, item in enumerate(items, 1):
        item.name = item.name or str(number)


def switched_on(items: Sequence[Any]) -> list[Any]:
    return [item for item in items if not item.off]


def check_some_on(items: Sequence[Any], place: str) -> None:
    if not switched_on(items):
        raise ValueError(f"The lesson has a mistake: all of {place} are off.")


def check_sizes(place: str, stored: list[Array], cue_place: str, cue: Array) -> None:
    places = [*map(place.format, range(len(stored))), cue_place]
    for here, picture in zip(places, [*stored, cue], strict=True):
        if picture.shape != stored[0].shape:
            raise ValueError(
                f"The lesson has a mistake: {here} is {size_text(picture.shape)}, "
                f"but {places[0]} is {size_text(stored[0].shape)}."
            )
    if len(stored) * cue.size > limits.PATTERN_PIXELS:
        raise ValueError(
            f"The lesson has {len(stored)} patterns of {size_text(cue.shape)}, and at that size "
            f"{limits.PATTERN_PIXELS // cue.size} fit."
        )
