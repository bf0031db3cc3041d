"""'Show the code': the source behind a tab, and a short script that does what the tab shows."""

import posixpath
from pathlib import Path
from typing import TypedDict

from hebblab.core.lesson import Lesson
from hebblab.core.messages import operation
from hebblab.core.tab import Tab
from hebblab.lessons.format import TABS


class Code(TypedDict):
    script: str
    sources: dict[str, str]  # the one to open on comes first


def path_of(tab: Tab, source: str) -> str:
    """From the package's folder."""
    return posixpath.normpath(posixpath.join(*str(tab.folder).split(".")[1:], source))


@operation
def show(lesson: Lesson) -> Code:
    tab = TABS[lesson.model]
    space, package = tab.workspace(lesson), Path(__file__).parents[1]
    paths = [path_of(tab, source) for source in (space.main_source, *tab.sources) if source]
    return {
        "script": space.script(),
        "sources": {path: (package / path).read_text("utf-8") for path in paths},
    }
