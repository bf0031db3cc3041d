"""Declaring a tab. Each folder's tab.py holds one, as TAB, and everything else is derived.

Every tab.py is read whenever a lesson is, so it imports no model. Beside it, handlers.py has the
tab's `Space` (a Workspace) and its operations, and is imported when the tab is first used.
"""

import os
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from hebblab.core.settings import Section

if TYPE_CHECKING:
    from hebblab.core.workspace import Workspace


class Tab(NamedTuple):
    folder: str | None  # its `__package__`
    title: str
    sources: tuple[str, ...] = ("model.py",)  # for "Show the code", from the folder
    settings: type[Section] | None = None  # its section of a lesson, under the tab's name
    position: int | None = None  # in the header; with none, it is in the menu
    generic: bool = True  # its one operation, `view`, returns a figures.View
    reading: Literal["cue", "levels"] = "cue"  # how the input's greys count
    memory: type[Section] | None = None  # the settings to experiment with; `Section` for none
    public: Mapping[str, str] = {}  # names for `from hebblab import`, and the module of each
    operations: Mapping[str, str] = {}  # further groups of operations, and the module of each

    @property
    def name(self) -> str:
        return str(self.folder).rpartition(".")[2]

    def module(self, name: str) -> Any:
        return import_module(f"{self.folder}.{name}")

    @property
    def workspace(self) -> "type[Workspace[Any]]":
        return self.module("handlers").Space


@cache
def model_tabs() -> dict[str, Tab]:
    """The tab of each folder in models/ that has one."""
    models = os.path.join(os.path.dirname(os.path.dirname(__file__)), "models")
    folders = [name for name in sorted(os.listdir(models)) if name.isidentifier()]
    modules = [f"hebblab.models.{name}.tab" for name in folders if not name.startswith("_")]
    return in_order([import_module(module).TAB for module in modules if find_spec(module)])


def in_order(tabs: list[Tab]) -> dict[str, Tab]:
    return {tab.name: tab for tab in sorted(tabs, key=lambda t: (t.position is None, t.position))}
