"""Sheets in which an empty cell is a pixel that is off."""

from itertools import dropwhile

from hebblab.files.readers.account import Account, stray
from hebblab.files.readers.rows import BLANK, Row, split


def blank_is_off(rows: list[Row]) -> bool:
    """Only if nothing else says off. Beside 0 or −1, an empty cell is a slip."""
    seen: set[float] = set()
    for row in rows:
        seen.update(row.values)
        if len(seen - {BLANK}) > 1:
            return False
    return BLANK in seen and any(x > 0 for x in seen)


def filled_in(rows: list[Row]) -> list[Row]:
    width = max(len(row.values) for row in rows)
    for row in rows:
        if row.label and len(row.values) == width - 1:
            raise stray(row.line, row.label)
        row.may_be_gap = all(x is BLANK for x in row.values)
        row.values = [float(x is not BLANK) for x in row.values] + [0] * (width - len(row.values))
    return rows


def without_margins(rows: list[Row], account: Account) -> list[Row]:
    """Empty cells all along an edge may be the picture's, or only the sheet around it."""
    inked = [x for x in range(len(rows[0].values)) if any(row.values[x] for row in rows)]
    kept: list[Row] = []
    for run in split(rows, lambda above, row: row.line > above.line + 1):
        for _ in "top", "bottom":
            run = list(dropwhile(lambda row: row.may_be_gap, run))[::-1]
        kept += run
    width, shape = inked[-1] + 1 - inked[0], account.shape
    if (len(kept), width) == (len(rows), len(rows[0].values)):
        return rows
    if shape and shape[1] == len(rows[0].values) and len(rows) % shape[0] == 0:
        return rows
    ways = {"keep": "They are part of the picture", "trim": "They are only a margin"}
    if account.ask("margins", "There are empty cells all along an edge.", ways) == "keep":
        return rows
    for row in kept:
        row.values = row.values[inked[0] : inked[-1] + 1]
    return kept
