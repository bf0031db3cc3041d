"""How a matrix holds its pictures: as it is, under one another, or one in each row or column."""

import math
import re
from itertools import pairwise
from typing import NamedTuple

from hebblab import limits
from hebblab.core.arrays import Array, Shape, size_text
from hebblab.files.readers.account import Account, Block

ROW_NUMBER = re.compile(r"(?:row|line|r)?\W*(\d+)\W*", re.I)


class Stack(NamedTuple):
    pictures: Array
    names: list[str]


def check_shape(shape: Shape) -> None:
    if len(shape) != 2 or not all(1 <= n <= limits.SIDE for n in shape):
        raise ValueError(
            f"A picture needs rows and columns, from 1 to {limits.SIDE} of each, not {shape}."
        )


def most_patterns(shape: Shape) -> int:
    return min(limits.PATTERNS, limits.PATTERN_PIXELS // math.prod(shape))


def check_stack(count: int, shape: Shape) -> None:
    if count > (most := most_patterns(shape)):
        raise ValueError(f"There are {count:,} patterns, and at {size_text(shape)} {most:,} fit.")


def own_shape(block: Block, account: Account) -> Shape:
    """The shape of a block's pictures, when none was given."""
    rows, columns = block.values.shape
    side = math.isqrt(columns)
    of_a_row = (side, side) if side**2 == columns >= 16 else (1, columns)
    if (stated := stated_shape(block, account)) is not None:
        return stated
    if columns > limits.SIDE and side**2 == columns:
        return of_a_row
    if block.labels and not are_row_numbers(block.labels):
        return of_a_row
    if block.labels and columns >= max(16, 2 * rows) and "" not in block.heading[:1]:
        ways = {"picture": "The table is one picture", "rows": "Each row is a picture"}
        if account.ask("layout", "The rows are numbered.", ways) == "rows":
            return of_a_row
    return rows, columns


def stated_shape(block: Block, account: Account) -> Shape | None:
    """A size line can be width first or height first. The numbers usually tell which."""
    if not account.stated_size or min(account.stated_size) < 2:
        return None
    (a, b), (rows, columns) = account.stated_size, block.values.shape
    for height, width in (a, b), (b, a):
        if columns == width and rows % height == 0:
            return height, width
    if columns != a * b and not (1 in (rows, columns) and block.values.size % (a * b) == 0):
        return None
    ways = {"width": f"{a} wide and {b} high", "height": f"{a} high and {b} wide"}
    text = f"The file gives the size as {a} and {b}."
    return (b, a) if a == b or account.ask("size_starts", text, ways) == "width" else (a, b)


def are_row_numbers(labels: list[str]) -> bool:
    numbers = [int(match[1]) for label in labels if (match := ROW_NUMBER.fullmatch(label))]
    return len(numbers) == len(labels) and all(b == a + 1 for a, b in pairwise(numbers))


def fits(block: Block, shape: Shape) -> bool:
    (rows, columns), N = block.values.shape, math.prod(shape)
    is_long = (block.flat or 1 in (rows, columns)) and block.values.size % N == 0
    return is_long or N in (rows, columns) or (columns == shape[1] and rows % shape[0] == 0)


def cut(block: Block, shape: Shape, account: Account) -> Stack:
    values, N = block.values, math.prod(shape)
    rows, columns = values.shape
    if max(shape) > limits.SIDE:
        raise ValueError(
            f"The numbers form {size_text(shape)}, which is more than {limits.SIDE} a side. "
            "Give the shape of one picture."
        )
    if not fits(block, shape):
        start = f"From line {block.lines[0]}, " if block.lines else ""
        raise ValueError(
            f"{start}{rows} × {columns} = {values.size:,} numbers don't make pictures of "
            f"{size_text(shape)}."
        )
    stacked = columns == shape[1] and rows % shape[0] == 0
    in_columns = rows == N and columns > 1 and not block.flat
    if in_columns and (stacked or columns == N) and not block.labels:
        ways = (
            {"stacked": "Pictures under one another"}
            if stacked
            else {"rows": "A picture in each row"}
        )
        ways["columns"] = "A picture in each column"
        text = f"These {columns}×{rows} numbers make pictures of {size_text(shape)} in two ways."
        in_columns = 1 not in shape and account.ask("layout", text, ways) == "columns"
    elif stacked or columns == N:
        in_columns = False
    pictures = (values.T if in_columns else values).reshape(-1, *shape)
    return Stack(pictures, names_of(block, len(pictures), in_columns))


def names_of(block: Block, count: int, in_columns: bool) -> list[str]:
    if in_columns and len(block.heading) >= count:
        return block.heading[-count:]
    if (
        block.labels
        and not in_columns
        and (len(block.labels) == count or not are_row_numbers(block.labels))
    ):
        return block.labels[:: max(1, len(block.labels) // count)]
    if count == 1 or not block.name:
        return [block.name] * count
    return [f"{block.name} {n + 1}" for n in range(count)]
