"""The lesson format: everything on screen, as JSON. docs/formats.md describes it."""

import binascii
import json
import re
import zlib
from typing import TYPE_CHECKING, Any, Literal

import msgspec
import numpy as np

from hebblab import limits
from hebblab.core import lesson as shared
from hebblab.core.attachment import Attachment, check_size
from hebblab.core.settings import Section, open_choices
from hebblab.core.symbols import parse_rows
from hebblab.core.tab import in_order, model_tabs
from hebblab.experiments import tab as experiments

VERSION = 1
TABS = in_order([*model_tabs().values(), experiments.TAB])
SECTIONS = {name: tab.settings for name, tab in TABS.items() if tab.settings}
CONTROLS = "patterns", "tools", "settings", "how", "files", "share", "python"

if TYPE_CHECKING:
    Lesson = shared.Lesson
else:
    Lesson = msgspec.defstruct(
        "Lesson",
        [
            ("model", Literal[*TABS], "applet"),
            ("hide", list[Literal[*TABS, *CONTROLS]], []),
            *((name, kind, msgspec.field(default_factory=kind)) for name, kind in SECTIONS.items()),
        ],
        bases=(shared.Lesson,),
        module=__name__,
    )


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
        check_built_in(lesson, "")
    hide_unmet_tabs(lesson, data)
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


def convert(data: dict[str, Any]) -> Lesson:
    try:
        lesson = msgspec.convert(data, Lesson, dec_hook=decode)
    except msgspec.ValidationError as error:
        problem = re.sub(r" - at `\$\.(.*)`$", r", at \1", str(error))
        raise ValueError(f"The lesson has a mistake: {problem}.") from None
    for part in lesson, *(getattr(lesson, name) for name in SECTIONS):
        part.fill_in()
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


def hide_unmet_tabs(lesson: Lesson, data: dict[str, Any]) -> None:
    """A teacher who chose the tabs has not chosen one from the menu that the lesson never names."""
    if TABS.keys() & lesson.hide:
        named = {*data, lesson.model, *lesson.hide}
        lesson.hide += [n for n, tab in TABS.items() if tab.position is None and n not in named]


def check_built_in(value: Any, place: str) -> None:
    """Without code, no function of the student's own can be meant."""
    if isinstance(value, list):
        for n, item in enumerate(value):
            check_built_in(item, f"{place}[{n}]")
    elif isinstance(value, Section):
        for name, known in open_choices(type(value)).items():
            if getattr(value, name) not in known:
                raise ValueError(
                    f"The lesson has a mistake: {place}.{name} is {getattr(value, name)!r}, "
                    f"but should be one of {', '.join(known)}."
                )
        for name in value.__struct_fields__:
            check_built_in(getattr(value, name), f"{place}.{name}".lstrip("."))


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
