"""Tables of numbers: CSV, cells pasted from a spreadsheet, and what programs print."""

import re
from collections import Counter

import numpy as np

from hebblab.files.readers import blanks, headings
from hebblab.files.readers.account import Account, Block, stray
from hebblab.files.readers.cells import PIXEL_LIKE, Numbers, cells_of
from hebblab.files.readers.names import SIZE, name_in
from hebblab.files.readers.rows import BLANK, MORE_COLUMNS, Row, side_by_side, to_blocks

PREFIX = re.compile(r"\s*(\[\d+,?\]|[^:=,;\t#%\"]{1,40}[:=](?!\"))\s*(?=[-+]?\.?\d)")  # "A:", "x ="
R_PLACE = re.compile(r"\s*\[(\d+)\] ")
NUMBER = re.compile(r"[-+]?[\d.]+(e[-+]?\d+)?")


def blocks(account: Account) -> list[Block]:
    numbers = Numbers()
    read = [row_in(line, n, numbers) for n, line in enumerate(account.lines, 1)]
    rows = unwrapped([row for row in read if row], account)
    if rows and account.scale:  # an export, which has nothing but pixels
        return to_blocks(rows, account)
    rows, heads = headings.take(without_captions(rows, account), account)
    if not rows:
        return []
    check_the_rest(rows, heads, account)
    if blanks.blank_is_off(rows):
        rows = blanks.without_margins(blanks.filled_in(rows), account)
    else:
        rows = [row for row in map(trimmed, rows) if row.values]
    found = to_blocks(rows, account, list(heads)) if rows else []
    for block in found:
        headings.attach(block, heads, account)
    found = [part for block in found for part in side_by_side(block)]
    for block in found:
        if (gaps := np.isnan(block.values).any(axis=1)).any():
            raise stray(block.lines[gaps.argmax()], "")
    return found


def row_in(line: str, number: int, numbers: Numbers) -> Row | None:
    """A line of numbers, which may have a label before or after them."""
    prefix = PREFIX.match(line)
    cells = cells_of(line[prefix.end() :] if prefix else line)
    values = list(map(numbers.__getitem__, cells))
    words = [n for n, value in enumerate(values) if value is None] if None in values else []
    if not words:
        if prefix and len(values) < 2:
            return None
        label = name_in(prefix[1]) if prefix else ""
        return Row(number, values, label) if values else None
    pixels = [value for value in values if value is not None]
    count = len(pixels) - pixels.count(BLANK)
    is_sheet = "\t" in line or "," in line or ";" in line
    at_an_end = words[-1] == len(words) - 1 or words == [len(values) - 1]
    enough = count >= 2 and len(words) == 1 if is_sheet else count >= 2 + len(words)
    if at_an_end and enough and not prefix:
        label = " ".join(cells[n].strip() for n in words)
        return Row(number, pixels, name_in(label) or label)
    if count > len(words) + 1:
        raise stray(number, cells[max(words[:2]) if words[0] == 0 else words[0]].strip())
    return None


def unwrapped(rows: list[Row], account: Account) -> list[Row]:
    """R prints a long vector on several lines, each headed by its place: [1], [21]."""
    whole: list[Row] = []
    for row in rows:
        place = R_PLACE.match(account.lines[row.line - 1])
        if place and whole and int(place[1]) == len(whole[-1].values) + 1:
            whole[-1].values += row.values
            account.note([row.line], "pixels")
        else:
            whole.append(Row(row.line, row.values) if place and place[1] == "1" else row)
    return whole


def without_captions(rows: list[Row], account: Account) -> list[Row]:
    """Some lines of numbers are no rows: a size such as "5 7", or the "3" above a digit."""
    if not rows:
        return []
    widths = Counter[int]()
    for row in rows:
        widths[len(row.values)] += len(row.values)
    width = max(widths, key=widths.__getitem__)
    short = {row.line: v for row in rows if len(v := trimmed(row).values) in (1, 2, 3)}
    if not short or len(widths) == width == 1:
        return rows
    has_greys = width <= 3 and any(x > 1 for row in rows[1:] for x in row.values[1:])
    singles = [v[0] for v in short.values() if len(v) == 1]
    numbered = len(set(singles)) > 1 or (width > 2 and singles == [0])
    has_off = any(x <= 0 for row in rows[-3:] for x in row.values)
    in_parts = any(map(MORE_COLUMNS.fullmatch, account.lines))
    starts = {row.line for row in rows} - {row.line + 1 for row in rows}

    def is_caption(row: Row) -> bool:
        values = short.get(row.line)
        if not values or not all(x >= 0 and x % 1 == 0 for x in values):
            return False
        if len(values) == 1:
            alone = len(row.values) == 1 or has_off
            leads = row.line in starts and row is not rows[-1]
            return (
                width > 1
                and not row.label
                and not in_parts
                and (values[0] > 1 or (alone and (numbered or leads)))
            )
        size = SIZE.fullmatch(account.lines[row.line - 1])
        is_size = (
            size and values[0] and min(values[-2:]) > 1 and (len(values) != width or not has_greys)
        )
        return bool(is_size) and len(rows) > 1

    return [row for row in rows if not is_caption(row)]


def check_the_rest(rows: list[Row], heads: dict[int, list[str]], account: Account) -> None:
    """No line that looks like a row may be left over."""
    used = {row.line for row in rows} | heads.keys() | account.roles.keys()
    widths = {len(row.values) + labelled for row in rows for labelled in (0, bool(row.label))}
    for number, line in enumerate(account.lines, 1):
        if number in used or not line:
            continue
        cells = cells_of(line)
        filled = [cell.strip() for cell in cells if cell.strip()]
        odd = [cell for cell in filled if not NUMBER.fullmatch(cell)]
        alike = sum(bool(NUMBER.fullmatch(cell) or PIXEL_LIKE.fullmatch(cell)) for cell in filled)
        is_title = len(cells) <= 4 and cells == line.split() and len("".join(odd)) > len(odd)
        is_row = len(cells) in widths and 2 * alike >= len(filled) > 1 and not is_title
        pixels = len(re.findall(r"(?<![\w.])[01](?![\w/:-])", " ".join(cells)))
        if odd and (is_row or pixels >= max(4, min(widths) - 1)):
            raise stray(number, odd[-1] if rows[0].label else odd[0])


def trimmed(row: Row) -> Row:
    """Without the empty cells at its end."""
    end = len(row.values)
    while end and row.values[end - 1] is BLANK:
        end -= 1
    return row if end == len(row.values) else Row(row.line, row.values[:end], row.label)
