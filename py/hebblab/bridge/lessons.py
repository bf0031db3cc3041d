"""Opening a lesson for the page."""

from typing import Any

import msgspec
import numpy as np

from hebblab.bridge.wire import ink
from hebblab.core.attachment import Attachment
from hebblab.lessons.format import Lesson, check_size, parse, parse_link


def for_page(lesson: Lesson) -> Any:
    def plain(value: Any) -> Any:
        if isinstance(value, msgspec.Struct):
            return {name: plain(getattr(value, name)) for name in value.__struct_fields__}
        if isinstance(value, list):
            return [plain(item) for item in value]
        return ink(value) if isinstance(value, np.ndarray) else value

    return plain(lesson)


def from_text(text: str) -> Any:
    return for_page(parse(text))


def from_file(file: Attachment) -> Any:
    check_size(file.size)
    return for_page(parse(file.read()))


def from_link(fragment: str) -> Any:
    return for_page(parse_link(fragment))
