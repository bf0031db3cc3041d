"""Opening a saved lesson in a notebook or a script."""

import os
from pathlib import Path
from typing import Any

from hebblab.core.attachment import check_size
from hebblab.core.workspace import Workspace
from hebblab.files.readers import naming
from hebblab.lessons.format import TABS, parse


def load_lesson(path: str | os.PathLike[str]) -> Workspace[Any]:
    """The lesson, as its tab sees it. Any code in it is left as text, in `settings.code`."""
    with naming(Path(path).name):
        check_size(Path(path).stat().st_size)
        lesson = parse(Path(path).read_bytes())
    return TABS[lesson.model].workspace(lesson)
