"""Excel's .xlsx, as the text that copying each sheet would give."""

import warnings
from collections.abc import Iterator
from io import BytesIO
from typing import Any, NamedTuple
from zipfile import ZipFile

from hebblab import limits
from hebblab.files.readers.npy import ZIP_ERRORS

LIGHT_THEMES = 0, 2  # the backgrounds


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
    """A sheet with no more than a title written in it may be drawn by filling its cells."""
    sheet.reset_dimensions()  # the stated ones are often wrong
    rows, count = [], 0
    for row in sheet.iter_rows():
        rows.append(row)
        if (count := count + max(1, len(row))) > limits.PATTERN_PIXELS:
            raise ValueError(f"The sheet has more than {limits.PATTERN_PIXELS:,} cells.")
    cells = [["" if cell.value is None else str(cell.value) for cell in row] for row in rows]
    fills = [[fill_of(cell) for cell in row] for row in rows]
    bare = [
        fill
        for row in zip(cells, fills, strict=True)
        for text, fill in zip(*row, strict=True)
        if fill and not text
    ]
    if len(bare) > 4 * sum(bool(text) for row in cells for text in row) and not has_pixels(cells):
        marks = marks_for(set(bare), solid=all(all(row) for row in fills if any(row)))
        cells = [[marks.get(fill, "") for fill in row] for row in fills]
    used = [(y, x) for y, row in enumerate(cells) for x, text in enumerate(row) if text]
    if used:
        left, right = min(x for _, x in used), max(x for _, x in used) + 1
        for row in cells[used[0][0] : used[-1][0] + 1]:
            yield "\t".join(" ".join(text.split()) for text in (row + [""] * right)[left:right])


def has_pixels(cells: list[list[str]]) -> bool:
    return sum(len(text) == 1 for row in cells for text in row) > 1


class Fill(NamedTuple):
    colour: str | int  # ARGB, or a theme's number
    is_light: bool


def fill_of(cell: Any) -> Fill | None:
    if not getattr(cell.fill, "patternType", None):
        return None
    colour, tint = cell.fill.fgColor.value, cell.fill.fgColor.tint
    if isinstance(colour, str):
        red, green, blue = bytes.fromhex(colour[-6:])
        is_light = 0.3 * red + 0.6 * green + 0.1 * blue > 180
        return None if colour[-6:] == "FFFFFF" else Fill(colour, is_light)
    return None if (colour, tint) == (0, 0) else Fill(colour, colour in LIGHT_THEMES or tint > 0.5)


def marks_for(fills: set[Fill], solid: bool) -> dict[Fill | None, str]:
    """Beside a dark colour, a light one is off. Two of a kind become marks to ask about."""
    if len({fill.is_light for fill in fills}) == 2:
        return {fill: "0" if fill.is_light else "1" for fill in fills}
    if len(fills) == 2 and solid:
        return dict(zip(sorted(fills, key=str), "ab", strict=True))
    return dict.fromkeys(fills, "1")
