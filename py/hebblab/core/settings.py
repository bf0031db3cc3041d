"""Declaring a setting: its label, its range, where its control goes and when it applies.

These become the lesson's JSON Schema, from which the page makes its controls, in this order.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, structs

Condition = Mapping[str, Sequence[object]]  # other settings, and the values that are meant


class Section(Struct, forbid_unknown_fields=True, kw_only=True):
    def fill_in(self) -> None:
        """Supply any defaults that depend on other keys, and check the keys against each other."""


@cache
def open_choices(section: type[Section]) -> dict[str, Mapping[str, str]]:
    """The settings that may name a function of the student's, with their built-in choices."""
    found = {}
    for field in structs.fields(section):
        for meta in getattr(field.type, "__metadata__", ()):
            if "x-own" in (hints := getattr(meta, "extra_json_schema", None) or {}):
                found[field.name] = hints["x-labels"]
    return found


def setting(
    title: str,
    description: str | None = None,
    *,
    place: Literal["main", "more"] | None = "more",
    when: Condition | None = None,
    unless: Condition | None = None,
    labels: Mapping[str, str] | None = None,
    own: Literal["rules", "updates"] | None = None,
    also: Mapping[str, object] | None = None,
    about: Mapping[str, object] | None = None,
    **bounds: Any,
) -> Meta:
    """`own` adds the student's functions to the `labels`. `also` is set along with this."""
    hints = {"place": place, "when": when, "unless": unless, "labels": labels, "own": own}
    hints |= {"also": also, "about": about}  # type: ignore[dict-item]
    extra = {f"x-{name}": hint for name, hint in hints.items() if hint}
    return Meta(title=title, description=description, extra_json_schema=extra, **bounds)


def seed_setting(**hints: Any) -> Meta:
    return setting("Seed", "The same seed makes the same choices.", ge=0, le=2**31 - 1, **hints)


Name = Annotated[str, Meta(max_length=100)]
