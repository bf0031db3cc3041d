"""From the rows of a text to its blocks. Blank lines, names and labels part one from the next."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import Any

import numpy as np

from hebblab.files.readers.account import Account, Block
from hebblab.files.readers.names import give_names

BLANK = float("nan")  # an empty cell, or the space between pictures that stand side by side
MORE_COLUMNS = re.compile(r"\s*Columns? (?!1\b)\d+( (through|and) \d+)?:?\s*")  # MATLAB's display


@dataclass(slots=True)
class Row:
    line: int
    values: Any  # numbers, in a list or an array
    label: str = ""
    may_be_gap: bool = False  # such as ",,," where blank means off


Run = list[Row]


def to_blocks(rows: list[Row], account: Account, headings: Sequence[int] = ()) -> list[Block]:
    blocks: list[Block] = []
    for passage in split(rows, lambda above, row: text_between(above, row, account)):
        found = [block for run in at_blank_lines(passage, account) for block in at_labels(run)]
        if blocks and continues(blocks[-1], found[0], account):
            blocks[-1].values = np.hstack([blocks[-1].values, found[0].values])
            account.note(found.pop(0).lines, "pixels")
        blocks += found
    for block in blocks:
        account.note(block.lines, "pixels")
    give_names(blocks, account, headings)
    return blocks


def split(rows: Run, is_break: Callable[[Row, Row], bool]) -> list[Run]:
    runs = [rows[:1]]
    for above, row in pairwise(rows):
        if is_break(above, row):
            runs.append([])
        runs[-1].append(row)
    return runs


def text_between(above: Row, row: Row, account: Account) -> bool:
    lines = account.lines[above.line : row.line - 1]
    return bool(lines) and any(line.strip(" \t,;\"'") for line in lines)


def at_blank_lines(rows: Run, account: Account) -> list[Run]:
    """If no two rows touch, the text is double-spaced, and only a wider gap parts pictures."""
    usual = min((b.line - a.line for a, b in pairwise(rows)), default=1)
    runs = split(rows, lambda above, row: row.line - above.line > usual)
    if len({len(run) for run in runs}) > 1 and len({len(row.values) for row in rows}) == 1:
        if sum(len(run) > 1 for run in runs) < 2:
            return [rows]  # a stray blank line, since a lone row is no picture
        text = f"The blank line before line {runs[1][0].line} parts blocks of different heights."
        ways = {"split": "It starts a new picture", "join": "It is all one picture"}
        if account.ask("blank_lines", text, ways) == "join":
            return [rows]
    return at_empty_rows(rows, account) if len(runs) == 1 else runs


def at_empty_rows(rows: Run, account: Account) -> list[Run]:
    """An empty row is part of the picture, unless such rows cut it into equal pieces."""
    pieces = [list(run) for gap, run in groupby(rows, lambda row: row.may_be_gap) if not gap]
    if len(pieces) < 2 or len({len(piece) for piece in pieces}) > 1 or len(pieces[0]) < 2:
        return [rows]
    text = f"Line {pieces[0][-1].line + 1} could be a row, or the gap between two pictures."
    ways = {"split": "It starts a new picture", "join": "It is a row of one picture"}
    return pieces if account.ask("blank_lines", text, ways) == "split" else [rows]


def at_labels(rows: Run) -> list[Block]:
    """A label on some rows starts a picture. A label on every row is a column of labels."""
    if len(rows) > 1 and all(row.label for row in rows):
        return [replace(matrix(rows), name="", labels=[row.label for row in rows])]
    if not any(row.label for row in rows[1:]):
        return [matrix(rows)]
    check_widths(rows)
    return [matrix(run) for run in split(rows, lambda _, row: bool(row.label))]


def matrix(rows: Run) -> Block:
    check_widths(rows)
    values = np.array([row.values for row in rows], float)
    return Block(values, [row.line for row in rows], rows[0].label)


def check_widths(rows: Run) -> None:
    def count(row: Row) -> str:
        return f"{len(row.values):,}" + (f" beside {row.label!r}" if row.label else "")

    for row in rows:
        if len(row.values) != len(rows[0].values):
            other = "its first row" if row.line == rows[0].line else f"line {rows[0].line}"
            raise ValueError(
                f"The rows differ in length: line {row.line} has {count(row)}, "
                f"but {other} has {count(rows[0])}."
            )


def continues(left: Block, right: Block, account: Account) -> bool:
    gap = account.lines[left.lines[-1] : right.lines[0] - 1]
    texts = [line for line in gap if line.strip()]
    return len(left.lines) == len(right.lines) and bool(texts and MORE_COLUMNS.fullmatch(texts[-1]))


def side_by_side(block: Block) -> list[Block]:
    """A column that is blank all the way down is a margin, or lies between two pictures."""
    if not math.isnan(block.values[0].sum()):
        return [block]
    filled = ~np.isnan(block.values).all(axis=0)
    edges = np.flatnonzero(np.diff(filled, prepend=False, append=False)).reshape(-1, 2)
    words = re.split(r"[\s,;]+", block.name)
    names = words if len(words) == len(edges) else [block.name] * len(edges)
    return [
        replace(block, values=block.values[:, start:end], name=name)
        for (start, end), name in zip(edges, names, strict=True)
    ]
