"""The characters that a text draws with, and the ink that each stands for."""

import re
from collections import Counter
from collections.abc import Iterable

from hebblab.core.symbols import INK
from hebblab.files.readers.account import Account

# From the lightest to the darkest. Of two marks in different groups, the darker is on.
SHADES = (" ._-·□░⬜▫", "0oO○", "*+", "#█■▓⬛●Xx@1")
BANNER = re.compile(r"\s*(\W)\1+ +\w.* \1{2,}\s*")  # --- A ---
SAMPLE = 2_000  # lines


def marks_in(lines: Iterable[str]) -> str:
    """The one or two commonest marks, or the lesson format's own five."""
    drawn = [line for line in lines if len(set(line) - {" ", "?"}) <= 2 or set(line) <= {*INK, " "}]
    drawn = [line for line in drawn[:SAMPLE] if not BANNER.fullmatch(line)]
    telling = [line for line in drawn if len(line.strip()) > 1 and line.strip("-=_~ ")]
    counts = Counter("".join(telling or drawn))
    del counts[" "]
    unknown = "?" * bool(counts.pop("?", 0))
    if not counts:
        return unknown
    if counts["0"] and counts["1"] and 2 * (counts["0"] + counts["1"]) > counts.total():
        return "10" + unknown
    first, *others = sorted(counts, key=counts.__getitem__, reverse=True)
    pairs = {
        mark: [line for line in drawn if fits(line, first + mark + "?")] for mark in others[:5]
    }
    partners = [mark for mark, rows in pairs.items() if go_together(first, mark, rows)]
    if first in INK and (not partners or partners[0] in INK):
        own = [line for line in drawn if fits(line, "".join(INK))]
        mixed = {mark for line in own if len(set(line) - {" "}) > 1 for mark in line}
        return "".join(mark for mark in INK if mark in {first, unknown, *partners, *mixed})
    return first + "".join(partners[:1]) + unknown


def fits(line: str, marks: str) -> bool:
    return not line.strip(marks + " ")


def go_together(first: str, second: str, rows: list[str]) -> bool:
    """They share a row, or their rows are of one length. A rule of dashes does neither."""
    lengths = [{outline(row) for row in rows if m in row} for m in (first, second)]
    shared = sum(first in row and second in row and len(row.strip()) > 1 for row in rows)
    is_even = len(lengths[0]) == 1
    named = all(len(row.strip()) <= 2 for row in rows if second in row)  # such as x1
    return (is_even and lengths[0] <= lengths[1]) or (shared > 1 and not named)


def outline(row: str) -> str:
    return re.sub(r"\S", "#", row.strip())


def shade(mark: str) -> int | None:
    return next((n for n, group in enumerate(SHADES) if mark in group), None)


def inks_of(marks: str, on_spaces: bool, account: Account) -> dict[str, float]:
    known = marks.replace("?", "")
    one_sided = set(known) in ({"#", "+"}, {".", "-"}) and not account.scale
    if on_spaces:
        return dict.fromkeys(known, 1) | {" ": -1, "?": 0}
    if set(known) <= INK.keys() and not one_sided and not account.answers.get("on"):
        return dict(INK)
    if len(known) > 2:
        return dict(INK)
    if len(known) < 2:
        return {known: -1 if known in SHADES[0] + "0" else 1, "?": 0}
    on = None if one_sided or account.answers.get("on") else darker(*known)
    ways = {mark: f"{mark} is on" for mark in known}
    on = on or account.ask("on", f"The pictures are drawn in {known[0]} and {known[1]}.", ways)
    return dict.fromkeys(known, -1) | {on: 1, "?": 0}


def darker(a: str, b: str) -> str | None:
    """A mark that is in no group is darker than a dot, and otherwise anyone's guess."""
    first, second = shade(a), shade(b)
    if first is None or second is None:
        return b if first == 0 else a if second == 0 else None
    return None if first == second else a if first > second else b
