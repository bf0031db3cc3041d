"""What the build asks of Python: what the page must know before Python is ready, and which
modules each stage of the page needs. It imports late, because the build watches what is imported.
"""

import json
from typing import Annotated, Any, Literal, TypedDict

PANEL_ONLY = "code", "console"


class TabFacts(TypedDict):
    name: Annotated[str, "Tab"]
    title: str
    place: Literal["header", "menu"]
    section: Annotated[str, "Section"] | None
    definition: str | None  # its name in the schema's $defs
    sources: list[str]
    generic: bool
    reading: Literal["cue", "levels"]


def opening() -> Any:
    from hebblab.bridge.lessons import from_text

    return from_text('{"hebblab": 1}')


def first_screen() -> None:
    """Do what the first screen does: read a lesson, and answer on the applet's tab."""
    from hebblab.bridge.exchange import call

    lesson = opening()
    patterns = [pattern["rows"] for pattern in lesson["patterns"]]
    names = [pattern["name"] for pattern in lesson["patterns"]]
    call("applet.answer", {"patterns": patterns, "input": lesson["input"], "names": names})


def other_tabs() -> list[str]:
    """The modules of all the operations but the Python panel's."""
    from hebblab.bridge.exchange import groups

    return [module for group, module in groups().items() if group not in PANEL_ONLY]


def tabs() -> list[TabFacts]:
    from hebblab.bridge.code import path_of
    from hebblab.lessons.format import TABS

    return [
        {
            "name": name,
            "title": tab.title,
            "place": "menu" if tab.position is None else "header",
            "section": name if tab.settings else None,
            "definition": tab.settings.__name__ if tab.settings else None,
            "sources": [path_of(tab, source) for source in tab.sources],
            "generic": tab.generic,
            "reading": tab.reading,
        }
        for name, tab in TABS.items()
    ]


def typescript() -> str:
    from hebblab.bridge import output, typescript
    from hebblab.core import figures, messages

    named = {"TabFacts": TabFacts, "Output": output.Message, "Figure": figures.Figure}
    return typescript.source(named | {"Table": messages.Table, "Verdict": messages.VerdictMessage})


def facts() -> str:
    from hebblab import limits
    from hebblab.lessons.format import schema

    return json.dumps(
        {
            "schema": schema(),
            "limits": {name: value for name, value in vars(limits).items() if name.isupper()},
            "opening": opening(),
            "tabs": tabs(),
            "typescript": typescript(),
        },
        default=lambda picture: {"shape": picture.shape, "data": picture.ravel().tolist()},
    )
