"""Matrices in text: CSV, plain numbers, Python or MATLAB lists, and rows of # and dots."""

import json
import re
from itertools import groupby, pairwise

import numpy as np

from hebblab import limits
from hebblab.core.arrays import Array
from hebblab.core.symbols import parse_rows

SYMBOL_ROW = re.compile(r"[#.+?-]+")
NUMBER_ROW = re.compile(r"(^|=)[-+.]*\d")
COMMENT = re.compile(r"(#(?![A-Z/0]{3}|#+[,;\t])|%|//).*")  # a spreadsheet's #N/A is no comment
NUMBER = re.compile(r"(?<![\w.:/-])[-+]?\d+(\.\d*)?(?![\w.:/-])")
# What surrounds or pads a cell without changing it: quotes, a spreadsheet's ="…", odd spaces.
PLAIN = str.maketrans({"−": "-", "–": "-", '"': "", "'": "", "\xa0": " ", "\u200b": "", "\x1a": ""})
WORDS = {"true": 1.0, "false": 0.0}

Row = tuple[int, list[str]]  # a line number, and the cells on that line


def to_text(data: bytes) -> str:
    return data.decode(json.detect_encoding(data), errors="replace")


def blocks(data: bytes) -> list[Array]:
    """Each matrix in the text."""
    text = re.sub(
        r"""(?<=[#.+?-]{2}["']), *(?=["'][#.+?-]{2})""", "\n", to_text(data)
    )  # ["#.", ".#"]
    text = text.translate(PLAIN)
    if "\0" in text:
        raise ValueError(
            "Unknown kind of file. Use PBM, PGM, PPM, PNG, JPEG, .npy, or numbers as text."
        )
    check_count(text)
    lines = [re.sub("^```.*", "", line.strip()) for line in text.splitlines()]
    squeezed = [re.sub(r"[\s,;\[\]]", "", line) for line in lines]
    drawn = sum(SYMBOL_ROW.fullmatch(line) is not None for line in squeezed)
    if drawn > sum(len(line) > 1 and NUMBER_ROW.search(line) is not None for line in squeezed):
        found = symbol_blocks(squeezed)
    elif re.search(r"[\[{]\s*([-+]?\d|True|False)", text):
        found = [to_matrix(rows) for rows in bracket_blocks(lines)]
    else:
        found = [to_matrix(rows) for rows in table_blocks(lines)]
    if not found:
        raise ValueError("Found no numbers, and no rows of # and dots.")
    return found


def check_count(text: str) -> None:
    """Count the numbers roughly but at once, before each one becomes a string of its own."""
    codes = np.frombuffer(text.encode(errors="replace"), np.uint8)
    inside = np.array([chr(code) in "0123456789.e+-" for code in range(256)])[codes]
    starts = inside[1:] & ~inside[:-1]
    if np.count_nonzero(starts) > 1.01 * limits.PATTERN_PIXELS:
        raise ValueError(f"The text has more than {limits.PATTERN_PIXELS:,} numbers.")


def symbol_blocks(lines: list[str]) -> list[Array]:
    """Blank lines and names separate the pictures."""

    def is_row(line: str) -> bool:
        return 2 * sum(map(line.count, "#.+?-")) > len(line)

    found = []
    for is_picture, group in groupby(enumerate(lines, 1), lambda item: is_row(item[1])):
        if is_picture:
            numbers, rows = zip(*group, strict=True)
            try:
                found.append(parse_rows(rows))
            except ValueError as error:
                raise ValueError(f"In the picture from line {numbers[0]}: {error}.") from None
    return [np.vstack(found)] if one_matrix([block.shape for block in found]) else found


def table_blocks(lines: list[str]) -> list[list[Row]]:
    """Blank lines, comments and headings separate the matrices."""
    found: list[list[Row]] = [[]]
    for number, line in enumerate(lines, 1):
        line = COMMENT.sub("", line)
        if ";" in line or "\t" in line:  # then a comma between two digits is a decimal comma
            line = re.sub(r"(?<![\d,])(\d),(\d+)(?![\d,])", r"\1.\2", line)
        line = line.strip(" \t,;|")
        cells = re.split(r" *[,;\t|] *| +", line)
        if not line or is_heading(line, cells):
            found.append([])
        elif re.fullmatch("[01]{2,}", line):
            found[-1].append((number, list(line)))
        else:
            found[-1].append((number, cells))
    found = [rows for rows in found if rows]
    if one_matrix([(len(rows), len(rows[0][1])) for rows in found]):
        return [[row for rows in found for row in rows]]
    return found


def is_heading(line: str, cells: list[str]) -> bool:
    """Words, such as a title or column names. One stray word among numbers is a mistake."""
    if cells[0].lower() in WORDS or not re.match(r"[^\W\d]|\ufffd", line):
        return False
    return sum(cell in ("0", "1", "-1") for cell in cells) <= 1 or 2 * len(
        NUMBER.findall(line)
    ) < len(cells)


def one_matrix(shapes: list[tuple[int, ...]]) -> bool:
    """Are the blank lines stray? Not if two blocks are alike enough to be meant as pictures."""
    heights = sorted(rows for rows, _ in shapes if rows > 1)
    alike = any(taller - shorter <= 1 for shorter, taller in pairwise(heights))
    return len({columns for _, columns in shapes}) == 1 and not alike


def bracket_blocks(lines: list[str]) -> list[list[Row]]:
    """Python's [[1, -1], [-1, 1]], numpy's printout of it, or MATLAB's [1 -1; -1 1]."""
    found: list[list[Row]] = []
    stack: list[list[Row]] = []  # the rows so far inside each open bracket
    cells: list[str] = []

    def end_row(number: int) -> None:
        if cells:
            stack[-1].append((number, cells.copy()))
            cells.clear()

    for number, line in enumerate(lines, 1):
        line = COMMENT.sub("", line).rstrip()
        for token in re.findall(r"[\[\]{};]|[^\s,()\[\]{};]+", line.removesuffix("...")):
            if token in "[{":
                if cells not in ([], ["array"], ["np.array"]):
                    raise ValueError(f"Line {number}: found {cells[-1]!r} before a list.")
                cells.clear()
                stack.append([])
            elif token in "]}":
                if not stack:
                    raise ValueError(f"Line {number} closes a bracket that was never opened.")
                end_row(number)
                rows = stack.pop()
                if len(rows) == 1 and stack:
                    stack[-1].append(rows[0])
                elif rows:
                    found.append(rows)
            elif stack and token == ";":
                end_row(number)
            elif stack:
                cells.append(token)
        # In MATLAB a line break ends a row. A Python list goes on after a comma.
        if len(stack) == 1 and not line.endswith((",", "...")):
            end_row(number)
    if stack:
        raise ValueError("The text is cut short: a bracket is never closed.")
    return found


def to_matrix(rows: list[Row]) -> Array:
    first, width = rows[0][0], len(rows[0][1])
    if len(rows) * width > limits.PATTERN_PIXELS:
        raise ValueError(f"The text has more than {limits.PATTERN_PIXELS:,} numbers.")
    matrix = np.empty((len(rows), width))
    for y, (number, cells) in enumerate(rows):
        if len(cells) != width:
            raise ValueError(
                f"Row {y + 1} (line {number}) has {len(cells)} values, "
                f"but row 1 (line {first}) has {width}."
            )
        values = {cell: to_number(cell, number) for cell in dict.fromkeys(cells)}
        matrix[y] = [values[cell] for cell in cells]
    return matrix


def to_number(cell: str, line: int) -> float:
    try:
        value = WORDS[cell.lower()] if cell.lower() in WORDS else float(cell.removeprefix("="))
    except ValueError:
        value = np.nan
    if not abs(value) <= 3:
        found = repr(cell[:20]) if cell else "an empty cell"
        raise ValueError(f"Line {line} has {found} where a pixel (±1, or 0 or 1) should be.")
    return value
