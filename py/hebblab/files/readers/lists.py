"""Pictures written as lists, tuples, dicts or MATLAB matrices, alone or among other code."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from hebblab.files.readers import turns
from hebblab.files.readers.account import Account, Block, stray
from hebblab.files.readers.brackets import Bracket, parse
from hebblab.files.readers.names import give_names
from hebblab.files.readers.rows import Row, matrix
from hebblab.files.readers.strings import drawings_in

NUMPY_LINE = range(66, 76)  # how long the lines are where numpy wraps a vector


def blocks(account: Account) -> list[Block]:
    brackets = parse("\n".join(account.lines))
    found = pictures_among([b for top in brackets for b in numbers_in(top, account)])
    drawn = drawings_in(brackets, account)
    if drawn and sum(b.values.size for b in drawn) > sum(b.values.size for b in found):
        found, account.is_drawn = drawn, True
    for block in found:
        account.note(block.spread or block.lines, "pixels")
    return found


def finish(found: list[Block], account: Account) -> list[Block]:
    """For lists that have turned out to be the text's pictures, and not remarks."""
    pixels = {line for line, role in account.roles.items() if role == "pixels"}
    turns.check_not_computed(account.lines, pixels, {block.name for block in found})
    found = loose_rows_joined(found, account)
    if not any(block.name for block in found):
        give_names(found, account)
    return found


def numbers_in(bracket: Bracket, account: Account) -> list[Block]:
    if bracket.inner:
        parts = [numbers_in(inner, account) for inner in bracket.inner]
        found = [block for part in parts for block in part]
        are_rows = all(len(b.values) == 1 and not b.name for b in found) and not bracket.is_call
        if found and are_rows and (rows := as_rows(found)):
            check_whole(bracket, len(rows[0].values))
            spread = [line for block in found for line in block.spread]
            found = [replace(matrix(rows), spread=spread)] if len(rows) > 1 else found
    else:
        found = [] if bracket.is_call else list(innermost(bracket, account))
    if len(found) == 1:
        found[0].name = bracket.name_for(found[0].name)
    return [shaped(block, bracket) for block in found]


def as_rows(found: list[Block]) -> list[Row]:
    """No rows if they are unlike in length and hold more than pixels, as other code's lists do."""
    alike = len({block.values.size for block in found}) == 1
    rows = [Row(block.lines[0], block.values[0]) for block in found]
    return rows if alike or all(map(is_pixels, found)) else []


def check_whole(bracket: Bracket, width: int) -> None:
    """A row may have words for pixels, and numpy prints "..." for most of a large array."""
    for row in bracket.inner:
        count = sum(len(part.values) for part in row.numbers)
        if row.others and not row.is_call and count + len(row.others) == width > 2:
            raise stray(*row.others[0])
    for line, word in bracket.others:
        if word == "...":
            raise stray(line, word)


def innermost(bracket: Bracket, account: Account) -> Iterator[Block]:
    rows = [row for row in bracket.numbers if row.values]
    count = sum(len(row.values) for row in rows)
    if bracket.others or bracket.strings:
        if pixels_in(rows) >= 2 * len(bracket.others + bracket.strings):
            raise stray(*(bracket.others + bracket.strings)[0])
        return
    if not count:
        return
    lines = list(range(rows[0].line, bracket.last_line + 1))
    if len(rows) > 1 and are_rows(bracket, rows, account):
        if len({len(row.values) for row in rows}) > 1 and 2 * pixels_in(rows) < count:
            return  # other code's
        block = matrix(rows)
        block.flat, block.spread = bracket.continued, lines
        yield block
    else:
        values = np.array([[x for row in rows for x in row.values] if rows[1:] else rows[0].values])
        yield Block(values, [rows[0].line], flat=True, spread=lines)


def pixels_in(rows: list[Row]) -> int:
    return sum(x in (-1, 0, 1) for row in rows for x in row.values)


def are_rows(bracket: Bracket, rows: list[Row], account: Account) -> bool:
    """Do the line breaks in a list mean anything? In MATLAB they do, and in Python they may."""
    even = len({len(row.values) for row in rows}) == 1
    text = account.lines[bracket.line - 1].rstrip()
    if bracket.has_semicolons:
        return True
    if bracket.continued:
        return even and len(rows) > 2 and len(rows[0].values) > 1 and len(text) < NUMPY_LINE.start
    if len(text) not in NUMPY_LINE or "," in text or not text.lstrip().startswith("["):
        return True
    if not even or text.startswith(("[[", " ")) or account.shape:
        return False
    ways = {"join": "One long vector", "split": "A row on each line"}
    return (
        account.ask("line_breaks", f"The list on line {bracket.line} may have been wrapped.", ways)
        == "split"
    )


def shaped(block: Block, bracket: Bracket) -> Block:
    for turn in bracket.then:
        values = block.values.reshape(1, -1) if block.flat and turn != "transpose" else block.values
        if (new := turns.turned(values, turn)) is not values:
            block = replace(block, values=new, lines=block.lines[:1] * len(new), flat=False)
    return block


def is_pixels(block: Block) -> bool:
    return bool(
        np.count_nonzero(np.abs(block.values) == (block.values != 0)) > 0.6 * block.values.size
    )


def pictures_among(found: list[Block]) -> list[Block]:
    """Other code has lists too: sizes, rates, or the [-1, 1] to choose from."""
    if not found:
        return []
    largest = max(block.values.size for block in found)
    found = [block for block in found if block.values.size >= min(4, largest)]
    if len({block.values.size for block in found}) == 1:
        return found
    sizes = {block.values.size for block in found if is_pixels(block)}
    return [block for block in found if block.values.size in sizes or not sizes]


def loose_rows_joined(found: list[Block], account: Account) -> list[Block]:
    """Bare lists on lines that follow each other are what `for row in p: print(row)` gives."""
    if len(found) < 2 or any(b.name or b.values.shape != (1, found[0].values.size) for b in found):
        return found
    if not account.shape:
        ways = {"picture": "Each list is a row", "rows": "Each list is a picture"}
        if account.ask("layout", f"There are {len(found):,} separate lists.", ways) == "rows":
            return found
    runs: list[list[Row]] = []
    for block in found:
        if not runs or block.lines[0] > runs[-1][-1].line + 1:
            runs.append([])
        runs[-1].append(Row(block.lines[0], block.values[0]))
    return [matrix(run) for run in runs]
