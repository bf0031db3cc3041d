"""The lesson format: everything on screen, as JSON. docs/formats.md describes it."""

import binascii
import json
import re
import zlib
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from msgspec import Meta, field

from hebblab import limits
from hebblab.core import letters as examples
from hebblab.core.arrays import size_text
from hebblab.core.attachment import Attachment
from hebblab.core.symbols import parse_rows
from hebblab.lessons.settings import (
    RULES,
    UPDATES,
    BamSettings,
    ExperimentSettings,
    HopfieldSettings,
    PerceptronSettings,
    Section,
)

VERSION = 1
Picture = np.ndarray[Any, Any]  # rows of ink, from −1 to 1
Name = Annotated[str, Meta(max_length=100)]
Tab = Literal["applet", "hopfield", "bam", "perceptron", "experiments"]
Control = Literal["patterns", "tools", "settings", "how", "files", "share", "python"]


class Pattern(Section, kw_only=True):
    name: Name = ""
    rows: Picture
    locked: bool = False


class Pair(Section, kw_only=True):
    name: Name = ""
    a: Picture
    b: Picture
    locked: bool = False


class BamSection(BamSettings):
    pairs: Annotated[list[Pair], Meta(min_length=1, max_length=limits.PATTERNS)] = []
    a: Picture | None = None
    b: Picture | None = None


class PerceptronSection(PerceptronSettings):
    input: Picture | None = None
    images: Attachment | None = None
    network: Attachment | None = None
    # Copying a large network is slow, so the copy may be behind. The seed repeats the rest exactly.
    reached_epoch: Annotated[int, Meta(ge=0, le=10_000)] = 0


class Lesson(Section):
    hebblab: Literal[1]
    id: Name = ""  # lasts from one version of a lesson to the next
    model: Tab = "applet"
    title: Annotated[str, Meta(max_length=200)] = ""
    instructions: Annotated[str, Meta(max_length=20_000)] = ""
    patterns: Annotated[list[Pattern], Meta(min_length=1, max_length=limits.PATTERNS)] = []
    input: Picture | None = None
    hopfield: HopfieldSettings = field(default_factory=HopfieldSettings)
    bam: BamSection = field(default_factory=BamSection)
    perceptron: PerceptronSection = field(default_factory=PerceptronSection)
    experiments: ExperimentSettings = field(default_factory=ExperimentSettings)
    code: str = ""
    hide: list[Tab | Control] = []


def parse(text: str | bytes) -> Lesson:
    """A lesson from its JSON, with every default filled in."""
    check_size(len(text))
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise ValueError(
            f"The lesson is not valid JSON. {error.msg}: line {error.lineno}, column {error.colno}."
        ) from None
    except (UnicodeDecodeError, RecursionError):
        raise ValueError("This is not a lesson: it should be JSON, saved as UTF-8.") from None
    if not isinstance(data, dict) or "hebblab" not in data:
        raise ValueError('This is not a lesson: it should start with {"hebblab": 1.')
    if isinstance(data["hebblab"], int) and data["hebblab"] > VERSION:
        raise ValueError(
            f'The lesson has "hebblab": {data["hebblab"]}, a newer format than this Hebb Lab\'s '
            f"{VERSION}. Open it in a newer release."
        )
    lesson = convert(data)
    if "code" not in data:  # the page always writes this key, so what it saved always opens
        check_built_in(lesson)
    return lesson


def parse_link(fragment: str) -> Lesson:
    """A lesson from what follows `#lesson=`: its JSON, through zlib, in URL-safe base64."""
    inflater = zlib.decompressobj()
    try:
        packed = binascii.a2b_base64(fragment.replace("-", "+").replace("_", "/") + "==")
        text = inflater.decompress(packed, limits.LINK_INFLATED_BYTES + 1)
    except (ValueError, zlib.error):
        text = b""
    if len(text) > limits.LINK_INFLATED_BYTES:
        raise ValueError(f"The link unpacks to more than {limits.LINK_INFLATED_BYTES:,} bytes.")
    if not inflater.eof:
        raise ValueError(
            f"The link is cut short or damaged: its {len(fragment):,} characters after #lesson= "
            "are not a whole lesson. Copy the whole link again."
        )
    return parse(text)


def check_size(size: int) -> None:
    if size > limits.ARCHIVE_BYTES:
        raise ValueError(f"The file has {size:,} bytes; the limit is {limits.ARCHIVE_BYTES:,}.")


def convert(data: dict[str, Any]) -> Lesson:
    try:
        lesson = msgspec.convert(data, Lesson, dec_hook=decode)
    except msgspec.ValidationError as error:
        problem = re.sub(r" - at `\$\.(.*)`$", r", at \1", str(error))
        raise ValueError(f"The lesson has a mistake: {problem}.") from None
    fill_in(lesson)
    check_sizes("patterns[{}].rows", [p.rows for p in lesson.patterns], "input", lesson.input)
    check_sizes("bam.pairs[{}].a", [p.a for p in lesson.bam.pairs], "bam.a", lesson.bam.a)
    check_sizes("bam.pairs[{}].b", [p.b for p in lesson.bam.pairs], "bam.b", lesson.bam.b)
    return lesson


def decode(kind: type, value: Any) -> Any:
    if isinstance(value, np.ndarray | Attachment):  # from the page
        return value
    if kind is Attachment:
        return Attachment.of(binascii.a2b_base64(value, strict_mode=True))
    if not isinstance(value, list) or not value or not isinstance(value[0], str | list):
        raise ValueError('Expected a list of rows, such as ["#.#", ".#."]')
    if not (len(value) <= limits.SIDE and 1 <= len(value[0]) <= limits.SIDE):
        raise ValueError(
            f"A picture has 1 to {limits.SIDE} pixels a side, not {len(value[0])}×{len(value)}"
        )
    return parse_rows(value)


def fill_in(lesson: Lesson) -> None:
    bam = lesson.bam
    if not lesson.patterns:
        lesson.patterns = [
            Pattern(name=name, rows=rows)
            for name, rows in zip(examples.NAMES, examples.LETTERS, strict=True)
        ]
        lesson.input = examples.NOISY_LETTER if lesson.input is None else lesson.input
    if not bam.pairs:
        pairs = zip(examples.PAIR_NAMES, examples.LOWER_CASE, examples.UPPER_CASE, strict=True)
        bam.pairs = [Pair(name=name, a=a, b=b) for name, a, b in pairs]
        bam.a = examples.NOISY_LOWER_CASE if bam.a is None else bam.a
    lesson.input = lesson.patterns[0].rows if lesson.input is None else lesson.input
    bam.a = bam.pairs[0].a if bam.a is None else bam.a
    bam.b = bam.pairs[0].b if bam.b is None else bam.b
    named: list[list[Pattern] | list[Pair]] = [lesson.patterns, bam.pairs]
    for items in named:
        for n in range(len(items)):
            items[n].name = items[n].name or str(n + 1)


def check_sizes(place: str, stored: list[Picture], cue_place: str, cue: Any) -> None:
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


def check_built_in(lesson: Lesson) -> None:
    """Without code, no rule of the user's own can be meant."""
    series = {f"experiments.series[{n}]": s for n, s in enumerate(lesson.experiments.series)}
    for place, recall in ({"hopfield": lesson.hopfield} | series).items():
        for key, known in ("rule", RULES), ("update", UPDATES):
            if getattr(recall, key) not in known:
                raise ValueError(
                    f"The lesson has a mistake: {place}.{key} is {getattr(recall, key)!r}, "
                    f"but should be one of {', '.join(known)}."
                )


def schema() -> dict[str, Any]:
    def describe(kind: type) -> dict[str, Any]:
        if kind is Attachment:
            return {"type": "string", "contentEncoding": "base64"}
        numbers = {"type": "array", "items": {"type": "number", "minimum": -1, "maximum": 1}}
        row = {"anyOf": [{"type": "string", "pattern": "^[#.+?-]+$"}, numbers]}
        return {"type": "array", "items": row, "minItems": 1, "maxItems": limits.SIDE}

    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **msgspec.json.schema(Lesson, schema_hook=describe),
    }
