"""Excel's .xlsx, as the text that copying each sheet would give."""

import warnings
from collections.abc import Iterator
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from hebblab import limits
from hebblab.files.readers.npy import ZIP_ERRORS

PAPER = "FFFFFF", 0  # white, as a colour and as a theme's first


def to_text(data: bytes) -> str:
    from openpyxl import load_workbook  # in the page, this brings in a pack of its own

    try:
        if sum(entry.file_size for entry in ZipFile(BytesIO(data)).filelist) > limits.FILE_BYTES:
            raise ValueError(f"The workbook unpacks to more than {limits.FILE_BYTES:,} bytes.")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            book = load_workbook(BytesIO(data), read_only=True, data_only=True)
            sheets = {sheet.title: "\n".join(lines_of(sheet)) for sheet in book.worksheets}
    except (*ZIP_ERRORS, KeyError, IndexError, OSError, SyntaxError, TypeError):
        raise ValueError("The workbook is cut short or damaged.") from None
    sheets = {title: text for title, text in sheets.items() if text.strip()}
    return "\n\n".join(f"{title}\n" * (len(sheets) > 1) + text for title, text in sheets.items())


def lines_of(sheet: Any) -> Iterator[str]:
    """A sheet with nothing written in it may be drawn by filling its cells."""
    sheet.reset_dimensions()  # the stated ones are often wrong
    rows, count = [], 0
    for row in sheet.iter_rows():
        rows.append(row)
        if (count := count + max(1, len(row))) > limits.PATTERN_PIXELS:
            raise ValueError(f"The sheet has more than {limits.PATTERN_PIXELS:,} cells.")
    cells = [["" if cell.value is None else str(cell.value) for cell in row] for row in rows]
    if not any(map(any, cells)):
        cells = [["1" * is_filled(cell) for cell in row] for row in rows]
    used = [(y, x) for y, row in enumerate(cells) for x, text in enumerate(row) if text]
    if used:
        left, right = min(x for _, x in used), max(x for _, x in used) + 1
        for row in cells[used[0][0] : used[-1][0] + 1]:
            yield "\t".join(" ".join(text.split()) for text in (row + [""] * right)[left:right])


def is_filled(cell: Any) -> bool:
    if not getattr(cell.fill, "patternType", None):
        return False
    colour = cell.fill.fgColor.value
    return (colour[-6:] if isinstance(colour, str) else colour) not in PAPER
