"""Pictures and matrices as files. Nothing is rounded, and nothing is left out."""

from typing import Literal

import numpy as np

from hebblab import limits
from hebblab.core.arrays import Array
from hebblab.core.attachment import Attachment
from hebblab.core.ink import FULL_INK
from hebblab.core.lesson import Lesson
from hebblab.core.messages import Grid, Picture, operation
from hebblab.core.symbols import parse_rows
from hebblab.files import stamp, writers
from hebblab.lessons.format import TABS

Form = Literal["csv", "text", "python", "matlab", "npy"]


@operation
def picture(picture: Picture, form: Form | Literal["rows"], levels: bool) -> str | bytes:
    """`levels` is for the applet's input, whose greys are the numbers from −3 to 3."""
    steps, top = np.rint(picture.astype(float) * FULL_INK), 3 if levels else 1
    if form == "rows":
        rows = writers.TEXT_FORMS[form](picture) + "\n"
        return writers.with_scale(rows.encode(), form, parse_rows(rows.split()), 1).decode()
    written = matrix(steps / (FULL_INK / top), form)
    if isinstance(written, bytes):
        return writers.with_scale(written, form, steps / FULL_INK, top)
    return writers.with_scale(written.encode(), form, steps / FULL_INK, top).decode()


@operation
def png(drawing: Attachment, picture: Picture) -> bytes:
    """The page's drawing of a picture, made so that importing it gives that very picture."""
    return stamp.stamped(drawing.read(), picture)


@operation
def matrix(matrix: Grid, form: Form) -> str | bytes:
    check_count(matrix.size)
    if form != "npy":
        return writers.TEXT_FORMS[form](matrix) + "\n"
    return writers.to_npy(matrix.astype(np.int64) if is_whole(matrix) else matrix)


@operation
def weights(lesson: Lesson, form: Form) -> str | bytes:
    """All of the W of the lesson's tab, where the page draws only a sample."""
    space = TABS[lesson.model].workspace(lesson)
    check_count(space.synapses)
    return matrix(space.net.weights, form)


def is_whole(numbers: Array) -> bool:
    return bool(((numbers % 1 == 0) & (np.abs(numbers) < 2**53)).all())


def check_count(count: int) -> None:
    if count > limits.EXPORT_NUMBERS:
        raise ValueError(
            f"That is {count:,} numbers, and an export holds {limits.EXPORT_NUMBERS:,}."
        )
