"""Writing a grid or a table in the forms that other programs read."""

import csv
from collections.abc import Callable, Sequence
from contextlib import suppress
from io import BytesIO, StringIO

import numpy as np

from hebblab.core.arrays import Array
from hebblab.core.symbols import to_rows
from hebblab.files.readers.account import Account
from hebblab.files.readers.patterns import pictures_in


def lines(grid: Array, separator: str) -> list[str]:
    """Each number in the fewest digits that read back as exactly that number."""
    return [separator.join(repr(x + 0).removesuffix(".0") for x in row) for row in grid.tolist()]


TEXT_FORMS: dict[str, Callable[[Array], str]] = {
    "csv": lambda grid: "\n".join(lines(grid, ",")),
    "text": lambda grid: "\n".join(lines(grid, " ")),
    "python": lambda grid: "[[" + "],\n [".join(lines(grid, ", ")) + "]]",
    "matlab": lambda grid: "[" + ";\n ".join(lines(grid, " ")) + "]",
    "rows": lambda grid: "\n".join(to_rows(grid)),
}


def to_npy(grid: Array) -> bytes:
    file = BytesIO()
    np.save(file, grid)
    return file.getvalue()


def with_scale(written: bytes, form: str, ink: Array, top: int) -> bytes:
    """A picture's file, with a comment if its numbers alone would be read back as another.

    For one, 1 and 0 usually mean on and off, but in a cue they are on and unknown.
    """
    with suppress(ValueError):
        found = [picture.ink for picture in pictures_in(written, Account())]
        if len(found) == 1 and found[0].shape == ink.shape and np.allclose(found[0], ink):
            return written
    comment = f"{'%' if form == 'matlab' else '#'} Scale: {-top} to {top}\n".encode()
    return written + comment if form == "npy" else comment + written  # np.load stops before it


def table_to_csv(rows: Sequence[Sequence[str | float | None]]) -> str:
    """An apostrophe keeps a name such as =SUM(A1) from running as a spreadsheet formula."""
    file = StringIO()
    csv.writer(file, lineterminator="\n").writerows(
        [f"'{x}" if isinstance(x, str) and x.lstrip().startswith(tuple("=+-@")) else x for x in row]
        for row in rows
    )
    return file.getvalue()
