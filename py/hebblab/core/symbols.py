"""Pictures as people type them: a row of characters, or of numbers, for each row of pixels."""

import re
from collections.abc import Sequence

import numpy as np

from hebblab.core.arrays import Array

# Ink runs from −1 (light, off) to 1 (dark, on). The applet's input levels are three times this.
INK = {".": -1, "-": -1 / 3, "?": 0, "+": 1 / 3, "#": 1}
STRAY = re.compile(f"[^{re.escape(''.join(INK))}]")
INK_BY_CODE = np.array([INK.get(chr(code), np.nan) for code in range(128)], np.float32)


def parse_row(row: str | Sequence[float]) -> Array:
    if isinstance(row, str):
        if stray := STRAY.search(row):
            column = stray.start()
            raise ValueError(
                f"has {row[column]!r} in column {column + 1}, but only # . + - and ? are allowed"
            )
        return INK_BY_CODE.take(np.frombuffer(row.encode(), np.uint8))
    if not isinstance(row, list) or not all(type(x) in (int, float) and abs(x) <= 1 for x in row):
        raise ValueError("must be text such as '#..#', or a list of numbers from −1 to 1")
    return np.array(row, np.float32)


def parse_rows(rows: Sequence[str | Sequence[float]]) -> Array:
    parsed = []
    for number, row in enumerate(rows, 1):
        try:
            parsed.append(parse_row(row))
        except ValueError as error:
            raise ValueError(f"Row {number} {error}") from None
        if len(row) != len(rows[0]):
            raise ValueError(f"Row {number} has {len(row)} pixels, but row 1 has {len(rows[0])}")
    return np.stack(parsed)


def to_rows(picture: Array) -> list[str]:
    """Each pixel as the nearest character."""
    edges = [-2 / 3, -1e-6, 1e-6, 2 / 3]
    return ["".join(row) for row in np.array(list(INK))[np.digitize(picture, edges)]]
