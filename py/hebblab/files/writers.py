"""Writing a grid or a table in the forms that other programs read."""

import csv
from collections.abc import Callable, Sequence
from io import BytesIO, StringIO

import numpy as np

from hebblab.core.arrays import Array
from hebblab.core.symbols import to_rows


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


def table_to_csv(rows: Sequence[Sequence[str | float | None]]) -> str:
    """An apostrophe keeps a name such as =SUM(A1) from running as a spreadsheet formula."""
    file = StringIO()
    csv.writer(file, lineterminator="\n").writerows(
        [f"'{x}" if isinstance(x, str) and x.lstrip().startswith(tuple("=+-@")) else x for x in row]
        for row in rows
    )
    return file.getvalue()
