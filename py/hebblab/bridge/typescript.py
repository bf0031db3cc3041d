"""The TypeScript types of lessons and messages, written from the Python annotations.

The build puts them in app/generated.ts, so a key that is renamed here fails the page's type check.
"""

import json
from collections import abc
from dataclasses import is_dataclass
from importlib import import_module
from inspect import signature
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from msgspec import Struct

from hebblab.bridge.exchange import Decode, groups
from hebblab.core import lesson as shared
from hebblab.core.attachment import Attachment
from hebblab.core.verdict import SENTENCES
from hebblab.lessons.format import CONTROLS, SECTIONS, TABS, Lesson

PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}
PLAIN |= {Attachment: "Blob", bytes: "Blob", memoryview: "Blob", shared.Lesson: "LessonPart"}

GROUNDWORK = """// Written by the build, from the annotations in py/hebblab. Change those, not this.

export interface Grid {
  shape: [rows: number, columns: number];
  data: Int8Array | Float32Array | Float64Array;
}

export interface Picture extends Grid {
  data: Int8Array;
}

/** The keys of a lesson that a question depends on. Python fills in the rest. */
export type LessonPart = {
  [Key in keyof Lesson]?: Key extends Section ? Partial<Lesson[Key]> : Lesson[Key];
};"""


def operations() -> dict[str, Any]:
    """Every handler, under the name that the page calls it by."""
    return {
        f"{group}.{name}": handler
        for group, module in groups().items()
        for name, handler in vars(import_module(module)).items()
        if getattr(handler, "is_operation", None) is True and handler.__module__ == module
    }


def replies(handler: Any) -> list[Any]:
    """What one part of its answer can be."""
    answer = get_type_hints(handler, include_extras=True)["return"]
    if get_origin(answer) not in (abc.Iterator, abc.Generator):
        return [answer]
    part = get_args(answer)[0]
    parts = get_args(part) if get_origin(part) in (Union, UnionType) else [part]
    return [part for part in parts if part not in (NoneType, Decode)]


class Writer:
    """Spells out types, and gathers the declarations of those that have names."""

    def __init__(self) -> None:
        self.classes: dict[str, type] = {}
        self.declarations: list[str] = []

    def alias(self, name: str, text: str) -> None:
        self.declarations.append(f"export type {name} = {text};")

    def spell(self, hint: Any) -> str:
        origin, parts = get_origin(hint), get_args(hint)
        if origin is Annotated:
            name = next((note for note in reversed(parts) if isinstance(note, str)), None)
            if name == "filled":  # None only until the lesson has been read
                return self.spell(get_args(parts[0])[0])
            return name or self.spell(parts[0])
        if origin is NotRequired:
            return self.spell(parts[0])
        if origin is Literal:
            return one_of(parts)
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(map(self.spell, parts)))
        if origin in (list, abc.Sequence):
            return f"Array<{self.spell(parts[0])}>"
        if origin is tuple:
            return f"[{', '.join(map(self.spell, parts))}]"
        if origin is dict:
            return f"Record<string, {self.spell(parts[1])}>"
        return PLAIN.get(hint) or self.declare(hint)

    def declare(self, kind: Any) -> str:
        is_struct = isinstance(kind, type) and issubclass(kind, Struct)
        if not (is_struct or is_typeddict(kind) or is_dataclass(kind)):
            raise TypeError(f"The page can't be told about {kind!r}. Use a TypedDict.")
        name = kind.__name__
        if name not in self.classes:
            self.classes[name] = kind
            hints = get_type_hints(kind, include_extras=True)
            keys = kind.__struct_fields__ if is_struct else hints
            optional = [key for key in keys if get_origin(hints[key]) is NotRequired]
            body = self.members({key: hints[key] for key in keys}, optional)
            self.declarations.append(f"export interface {name} {body}")
        if self.classes[name] is not kind:
            raise TypeError(f"Two types of message are both named {name}.")
        return name

    def members(self, hints: dict[str, Any], optional: list[str], indent: str = "") -> str:
        lines = [f"  {k}{'?' * (k in optional)}: {self.spell(hint)};" for k, hint in hints.items()]
        return f"\n{indent}".join(["{", *lines, "}"])

    def operation(self, name: str, handler: Any) -> str:
        hints, parameters = (
            get_type_hints(handler, include_extras=True),
            signature(handler).parameters,
        )
        optional = [key for key, p in parameters.items() if p.default is not p.empty]
        request = self.members({key: hints[key] for key in parameters}, optional, "    ")
        reply = " | ".join(map(self.spell, replies(handler)))
        return f'  "{name}": {{\n    request: {request};\n    reply: {reply};\n  }};'


def one_of(values: abc.Iterable[object]) -> str:
    return " | ".join(map(json.dumps, values)) or "never"


def source(named: dict[str, Any]) -> str:
    """`named` holds types that no operation mentions, or that the page wants a name for."""
    writer = Writer()
    writer.alias("Tab", one_of(TABS))
    writer.alias("GenericTab", one_of(name for name, tab in TABS.items() if tab.generic))
    writer.alias("Section", one_of(SECTIONS))
    writer.alias("Control", one_of(CONTROLS))
    writer.alias("VerdictKind", one_of(SENTENCES))
    writer.declare(Lesson)
    for name, hint in named.items():
        if (text := writer.spell(hint)) != name:
            writer.alias(name, text)
    entries = [writer.operation(name, handler) for name, handler in operations().items()]
    table = "\n".join(
        [
            "/** `reply` is one part of the answer. */",
            "export interface Operations {",
            *entries,
            "}",
        ]
    )
    return "\n\n".join([GROUNDWORK, *writer.declarations, table]) + "\n"
