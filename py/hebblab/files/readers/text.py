"""Text of any kind. It goes to the reader for lists, for tables or for drawings."""

import json
import re
from itertools import filterfalse

import numpy as np

from hebblab import limits
from hebblab.files.readers import art, lists, table
from hebblab.files.readers.account import Account, Block, stray
from hebblab.files.readers.cells import Numbers, cells_of
from hebblab.files.readers.names import SIZE
from hebblab.files.readers.rows import BLANK
from hebblab.files.readers.spacing import width_of

# What word processors and web pages put in, and a person does not see.
UNSEEN = {"−": "-", "–": "-", "“": '"', "”": '"', "‘": "'", "’": "'", "\xa0": " ", "\u3000": " "}
UNSEEN |= dict.fromkeys("\u200b\ufeff\ufe0f\x1a", "")
SCALE = re.compile(r"Scale: (-?\d+) to (\d+)")  # an export's note, where its numbers are unclear
OPENING = re.compile(r"""[\[({]\s*(?:[-+"'.\d#%]|True|False|true|false|np\.)""")
BITS = re.compile(r"[\s\"']*([01]{2,}|\?)[\s\"']*")
ROW = re.compile(
    r"[\s,;]*([-+]?[01](\.0*)?[\s,;]+)+[-+]?[01](\.0*)?[\s,;]*"  # 1, 0, 1
    r"|\s*([01]{3,}|[#.]*#\.[#.]+|\.+#[#.]+)\s*"  # 101 or #.#
)
ONES_AND_MARKS = re.compile(r"(1 +)*([._·-])( +(1|\2))* *")  # . 1 .
SAMPLE, START = 200, 80  # the lines, and the characters of each, that tell a table from a drawing


def to_text(data: bytes) -> str:
    return data.decode(json.detect_encoding(data), errors="replace")


def blocks(text: str, account: Account) -> list[Block]:
    if "\0" in text:
        raise ValueError(
            "Unknown kind of file. Use a picture, .xlsx, .npy, .npz, idx, or pictures as text."
        )
    check_count(text)
    for unseen, plain in UNSEEN.items():
        text = text.replace(unseen, plain)
    account.lines = text.replace("\r\r\n", "\n").splitlines()
    if stated := SCALE.search(text, 0, 200):
        account.scale = (int(stated[1]), int(stated[2])) if stated[1] != stated[2] else None
    readers = (table, art) if is_table(account.lines) else (art, table)
    found = listed(text, account) or readers[0].blocks(account) or readers[1].blocks(account)
    if not found:
        raise ValueError("Found no numbers, and no pictures drawn in characters.")
    check_neighbours(account)
    for number, line in enumerate(account.lines[:SAMPLE], 1):
        if account.role(number) != "pixels" and (size := SIZE.fullmatch(line)):
            account.stated_size = int(size[1]), int(size[2])
    return found


def check_neighbours(account: Account) -> None:
    """A line with the cells of the row beside it, some of them pixels, is a row with a slip."""
    for number, line in enumerate(account.lines, 1):
        beside = [n for n in (number - 1, number + 1) if account.role(n) == "pixels"]
        if not beside or account.role(number) == "pixels":
            continue
        cells, row = (
            [cell.strip() for cell in cells_of(text)]
            for text in (line, account.lines[beside[0] - 1])
        )
        odd = {cell for cell in cells if cell and cell not in row}
        if len(cells) != len(row) or len(cells) < 3 or len(odd) != 1 or not any(cells[1:]):
            continue
        slip, pixels = odd.pop(), {cell.lower() for cell in row if cell}
        is_word = len(slip) <= 4 and Numbers()[slip] is None
        if is_word and any(cell.lower() in pixels for cell in cells[1:]):
            raise stray(number, slip)


def listed(text: str, account: Account) -> list[Block]:
    """The pictures in brackets, unless these are only remarks beside a table or a drawing."""
    if not OPENING.search(text):
        return []
    found = lists.blocks(account)
    rest = {n: line for n, line in enumerate(account.lines, 1) if n not in account.roles}
    bare = [n for n, line in rest.items() if ROW.fullmatch(line[:START].rstrip("-+"))]
    largest = max((block.values.size for block in found), default=0)
    are_remarks = largest < 4 and (bare or not any(map(lists.is_pixels, found)))
    is_lone = largest < 2 and len(account.lines) > 1
    if not found or (not account.scale and (are_remarks or is_lone)):
        account.is_drawn, account.roles = False, {}
        return []
    if bare:
        raise ValueError(f"Line {bare[0]} looks like a row, but is outside the brackets.")
    account.among_code = any(re.search(r"\w\(|^import ", line) for line in rest.values())
    return lists.finish(found, account)


def is_size(line: str) -> bool:
    return bool(SIZE.fullmatch(line) and re.search("[2-9]|10", line))


def is_table(lines: list[str]) -> bool:
    """A table has more numbers than a drawing has marks. "0110", or ones on spaces, is drawn."""
    numbers, marks, values, known = 0, 0, set[float | None](), Numbers()
    sample = [line[:START] for line in lines[:SAMPLE]]
    for line in filterfalse(is_size, sample):
        cells = [
            c for c in cells_of(line) if known[c] not in (None, BLANK) and not BITS.fullmatch(c)
        ]
        numbers += len(cells)
        if len(cells) > 1:
            values.update(map(known.__getitem__, cells))
        elif len(set(text := art.drawn_on(line, 0).text) - {" ", "?"}) <= 2 and not cells:
            marks += width_of(text)
    ones = {line.rstrip() for line in sample if "1" in line and not line.strip("1 ")}
    spaced = any(ONES_AND_MARKS.fullmatch(line) and "1" in line for line in sample)
    if values <= {1} and (len(ones) > 1 or spaced):
        return False
    return 2 * numbers > marks or not marks


def check_count(text: str) -> None:
    """Count the numbers roughly but at once, before each one becomes a string of its own."""
    if len(text) <= limits.PATTERN_PIXELS:
        return
    codes = np.frombuffer(text.encode(errors="replace"), np.uint8)
    inside = np.array([chr(code) in "0123456789.e+-" for code in range(256)])[codes]
    starts = inside[1:] & ~inside[:-1]
    if np.count_nonzero(starts) > 1.01 * limits.PATTERN_PIXELS:
        raise ValueError(f"The text has more than {limits.PATTERN_PIXELS:,} numbers.")
