"""The characters that a text draws with, and the ink that each stands for."""

import re
from collections import Counter
from collections.abc import Iterable

from hebblab.core.symbols import INK
from hebblab.files.readers.account import Account

# From the lightest to the darkest. Of two marks in different groups, the darker is on.
SHADES = (" ._-·□░⬜▫", "0oO○", "*+", "#█■▓⬛●Xx@1")
BANNER = re.compile(r"\s*([^\w\s])\1+ +\w.* \1{2,}\s*")  # --- A ---
OWN = "".join(INK)
SAMPLE = 20_000  # characters, from all over the text, that are enough to count


def marks_in(lines: Iterable[str]) -> str:
    """The one or two commonest marks, or those of the lesson format's own five that are used."""
    every = list(lines)
    sample = every[:: 1 + sum(map(len, every)) // SAMPLE]
    drawn = [line for line in sample if is_drawn(line)]
    telling = [line for line in drawn if len(line.strip()) > 1 and line.strip("-=_~ ")]
    counts = Counter("".join(telling or drawn))
    if len(counts) == 1:  # then a row of dashes is no rule, but the only thing that says off
        counts = Counter("".join(line for line in drawn if len(line) == len((telling or drawn)[0])))
        counts += Counter("".join(telling))
    del counts[" "], counts["?"]
    unknown = "?" * any("?" in line and is_drawn(line) for line in every)
    if not counts:
        return unknown
    if counts["0"] and counts["1"] and 2 * (counts["0"] + counts["1"]) > counts.total():
        return "10" + unknown
    first, *others = sorted(counts, key=counts.__getitem__, reverse=True)
    second = next((mark for mark in others[:5] if go_together(first, mark, drawn)), "")
    if first not in INK or (second and second not in INK):
        return first + second + unknown

    def is_mixed_in(mark: str) -> bool:
        return any(mark in line and line.strip(mark + " ") and fits(line, OWN) for line in every)

    return "".join(mark for mark in OWN if mark in first + second + unknown or is_mixed_in(mark))


def is_drawn(line: str) -> bool:
    return fits(line, OWN) or (len(set(line) - {" ", "?"}) <= 2 and not BANNER.fullmatch(line))


def fits(line: str, marks: str) -> bool:
    return not line.strip(marks + " ")


def go_together(first: str, second: str, drawn: list[str]) -> bool:
    """They share rows, or their rows are of one length. A rule of dashes does neither."""
    rows = [line for line in drawn if fits(line, first + second + "?")]
    if sum(first in row and second in row and len(row.strip()) > 2 for row in rows) > 1:
        return True
    firsts, seconds = ({outline(row) for row in rows if mark in row} for mark in (first, second))
    return len(firsts) == 1 and firsts <= seconds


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
