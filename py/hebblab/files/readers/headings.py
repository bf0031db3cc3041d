"""The edges of a table that are not pixels: a heading above it, and an index or labels beside."""

import math
import re
from collections.abc import Sequence

import numpy as np

from hebblab import limits
from hebblab.core.arrays import Array
from hebblab.files.readers.account import Account, Block
from hebblab.files.readers.cells import PIXEL_LIKE, cells_of
from hebblab.files.readers.rows import BLANK, Row

LABEL = re.compile(r"label|class|name|target|digit|letter|id|index|unnamed: 0", re.I)
LETTER = re.compile(r"[^\W\d]")
SIDES = {"first": "The first column is labels", "last": "The last column is labels"}


def take(rows: list[Row], account: Account) -> tuple[list[Row], dict[int, list[str]]]:
    """The rows of pixels, and the cells of each heading by its line."""
    kept: list[Row] = []
    headings: dict[int, list[str]] = {}
    label_at: int | None = None
    has_labels = any(row.label for row in rows) and all(
        row.label or row.values[0] is BLANK for row in rows
    )
    for n, row in enumerate(rows):
        starts = not kept or kept[-1].line < row.line - 1 or not is_filled(kept[-1])
        if starts and n + 1 < len(rows) and counts_the_columns(row, rows[n + 1]):
            headings[row.line] = cells_of(account.lines[row.line - 1])
            label_at = label_column(headings[row.line], rows[n + 1])
            continue
        if starts and row.line > 1 and row.line - 1 not in headings and is_filled(row):
            above = cells_of(account.lines[row.line - 2])
            if names_the_columns(above, row, account.lines[row.line - 2]):
                headings[row.line - 1], label_at = above, label_column(above, row)
        last_heading = next(reversed(headings.values()), [""])
        indexed_too = label_at == 0 and bool(LABEL.fullmatch(last_heading[-1].strip()))
        if not row.label and label_at is not None and is_filled(row) and row.values[1:]:
            values = list(row.values[indexed_too:])
            row = Row(row.line, values, f"{values.pop(-1 if indexed_too else label_at):g}")
        elif not row.label and has_labels and row.values[0] is BLANK and row.values[1:]:
            row = Row(row.line, row.values[1:])  # the empty cell under a name
        kept.append(row)
    return kept, headings


def is_filled(row: Row) -> bool:
    return any(x is not BLANK for x in row.values)


def counts_up(values: Sequence[float] | Array) -> bool:
    return values[0] in (0, 1) and all(x == values[0] + n for n, x in enumerate(values))


def counts_the_columns(row: Row, below: Row) -> bool:
    """pandas writes 0,1,2… above a table, with an empty corner if there is an index."""
    corner = row.values[0] is BLANK
    numbers = row.values[corner:]
    if not numbers or not counts_up(numbers):
        return False
    indexed = bool(below.label) or (below.values[0] == 0 and numbers[0] == 0)
    has_corner = corner or len(below.values) == len(numbers) + 1
    is_signed = len(numbers) == 2 and -1 in below.values and 0 not in below.values
    return numbers[-1] > 1 or (has_corner and indexed) or (is_signed and numbers[0] == 0)


def names_the_columns(cells: list[str], below: Row, line: str) -> bool:
    words = [cell for cell in cells if cell.strip()]
    missing = len(below.values) + bool(below.label) - len(cells)
    if 2 * sum(PIXEL_LIKE.fullmatch(word) is not None for word in words) >= len(words):
        return False
    stems = {re.sub(r"\d+", "", word) for word in words}
    alike = (len(stems) == 1 and stems != {""}) or all(map(LETTER.fullmatch, words))
    if missing == 1 or cells == line.split():  # then it could as well be a title of a few words
        return len(words) > 1 and missing in (0, 1) and alike
    return not missing and (len(words) >= max(2, len(cells) - 1) or cells == ["", "V1"])


def label_column(heading: list[str], below: Row) -> int | None:
    if below.label:
        return None
    first, last = heading[0].strip(), heading[-1].strip()
    has_corner = not first and below.values[0] is not BLANK
    if has_corner or LABEL.fullmatch(first) or len(heading) == len(below.values) - 1:
        return 0
    return -1 if LABEL.fullmatch(last) else None


def attach(block: Block, headings: dict[int, list[str]], account: Account) -> None:
    """Give a block its heading, and take off any column of labels that no heading announced."""
    heading = headings.get(block.lines[0] - 1, [])
    block.heading = [cell.strip() for cell in heading]
    side = "none" if block.labels and heading else labelled_side(block, account)
    if side != "none":
        column = 0 if side == "first" else -1
        block.labels = [f"{x:g}" for x in block.values[:, column]]
        block.values = np.delete(block.values, column, axis=1)


def labelled_side(block: Block, account: Account) -> str:
    values, shape = block.values, account.shape
    width = values.shape[1] - 1
    if width < 2 or np.isnan(values[:, [0, -1]]).any():
        return "none"
    sides = {"first": (values[:, 0], values[:, 1:]), "last": (values[:, -1], values[:, :-1])}
    if (answer := account.answers.get("labels")) in (*sides, "none"):
        return account.ask("labels", "One column may be labels.", SIDES | {"none": "Neither is"})
    one_over = bool(shape and width == math.prod(shape))
    for side, (column, rest) in sides.items():
        unlike = (np.abs(column) > 1) & np.isfinite(column)
        is_index = len(column) > 2 and counts_up(column)
        if (is_index or unlike.mean() > 0.5 or (one_over and unlike.any())) and (
            (np.abs(rest[np.isfinite(rest)]) <= 1).all() or is_index
        ):
            are_levels = column.min() < 0 or (rest.min() < 0 and set(column) <= {0, 1, 3})
            return side if one_over or (len(column) > 1 and not are_levels) else "none"
    is_square = width >= 64 and math.isqrt(width) ** 2 == width  # as in MNIST's 1 + 28×28
    if answer or not (one_over or (is_square and not shape and np.nanmax(values) > 3)):
        return "none"
    varied = [side for side, (column, _) in sides.items() if column.any()]
    if len(varied) == 1 and (one_over or width > limits.SIDE) and np.nanmax(values) > 3:
        return varied[0]
    ways = SIDES if one_over else SIDES | {"none": "Neither is"}
    return account.ask("labels", "Each row has one number more than a picture needs.", ways)
