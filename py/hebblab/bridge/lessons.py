"""Opening a lesson for the page."""

from typing import Annotated, Any

import msgspec
import numpy as np

from hebblab.core.attachment import Attachment, check_size
from hebblab.core.ink import ink
from hebblab.core.messages import operation
from hebblab.lessons.format import Lesson, parse, parse_link

PageLesson = Annotated[Any, "Lesson"]


def for_page(lesson: Lesson) -> PageLesson:
    def plain(value: Any) -> Any:
        if isinstance(value, msgspec.Struct):
            return {name: plain(getattr(value, name)) for name in value.__struct_fields__}
        if isinstance(value, list):
            return [plain(item) for item in value]
        return ink(value) if isinstance(value, np.ndarray) else value

    return plain(lesson)


@operation
def from_text(text: str) -> PageLesson:
    return for_page(parse(text))


@operation
def from_file(file: Attachment) -> PageLesson:
    check_size(file.size)
    return for_page(parse(file.read()))


@operation
def from_link(fragment: str) -> PageLesson:
    return for_page(parse_link(fragment))
