"""Pictures drawn in characters: # and dots, X and O, 0 and 1, or any one mark on spaces."""

import re
from collections import Counter
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from hebblab.files.readers.account import Account, Block, stray
from hebblab.files.readers.marks import BANNER, OWN, fits, inks_of, marks_in
from hebblab.files.readers.names import name_in
from hebblab.files.readers.rows import BLANK, Row, side_by_side, to_blocks
from hebblab.files.readers.spacing import closed_up, padded, width_of

PREFIX = re.compile(r"\s*([^\s:=]*\w[^:=]{0,38}[:=]) ?(?=.*[^\s\"'\\(\[])")  # "A: " before a row
QUOTED = re.compile(r"\s*(?:\"\"\"|''')(.*)|(.*)(?:\"\"\"|''')\W*|\s*[\"']([^\"']*)[\"'][\s,;+\\]*")
CELLS = re.compile(r" *+[^\s,;|]? *+(?:[,;\t|] *+[^\s,;|]? *+)++")  # a mark or nothing in each cell
REMARK = re.compile(r"(?<=\S)\s+(%|//|#) *[^\W\d]{2}.*")
EXTRAS = re.compile(r"[:=\"',;\t|]")
COMMENT = re.compile(r"\s*(#+|%|//|\*) +([A-Z\d]|\w\w).*")
NAMED_BITS = re.compile(r"\s*([^\W\d]\w*) +([01]{6,})\s*")
FRAME = re.compile(r"\s*\+[-=][-=+]*\+\s*")
LOOKALIKES = {"0": "Oo", "1": "lI|", "X": "x×", "x": "X×", "O": "0o", "o": "0O", ".": "…,·"}


class Drawn(NamedTuple):
    line: int
    text: str
    label: str = ""


def drawn_on(line: str, number: int) -> Drawn:
    """A line without its label, its quotes, or the separators between its cells."""
    if bits := NAMED_BITS.fullmatch(line):
        return Drawn(number, bits[2], bits[1])
    if not EXTRAS.search(line) and (" " not in line or not REMARK.search(line)):
        return Drawn(number, line)
    prefix = PREFIX.match(line)
    text = line[prefix.end() :] if prefix else line
    if ('"' in text or "'" in text) and (quoted := QUOTED.fullmatch(text)):
        text = "".join(quoted.groups("")).removesuffix("\\n")
    if re.search("[,;\t|]", text):
        if CELLS.fullmatch(bare := text.replace('"', "").strip("|")):
            text = "".join(cell.strip() or " " for cell in re.split("[,;\t|]", bare))
        else:
            text = text.rstrip(",;\t").strip("|").expandtabs()
    return Drawn(number, REMARK.sub("", text), name_in(prefix[1]) if prefix else "")


def blocks(account: Account) -> list[Block]:
    lines = [drawn_on(line, n) for n, line in enumerate(unframed(account.lines), 1)]
    marks = OWN if account.scale else marks_in(line.text for line in lines)
    drawn = without_names(
        [d for d in lines if d.text.strip() and fits(d.text, marks)], marks, account
    )
    if not drawn or (marks.isalpha() and len(drawn) == 1 and len(drawn[0].text.strip()) < 4):
        return []
    if is_on_spaces(marks, drawn):
        drawn = with_empty_rows(drawn, lines)
    else:
        drawn = with_the_labelled(drawn, lines, marks)
    check_the_rest(drawn, lines, marks)
    account.is_drawn = True
    found = to_blocks(to_rows(drawn, marks, account), account)
    return [part for block in found for part in side_by_side(block)]


def unframed(lines: list[str]) -> list[str]:
    """Without the top and bottom of a box, or the indent of a string in code."""
    if any(line.count("|") > 1 for line in lines):
        return ["" if FRAME.fullmatch(line) else line for line in lines]
    quotes = [n for n, line in enumerate(lines) if '"""' in line or "'''" in line]
    inside = (
        [line for line in lines[quotes[0] + 1 : quotes[1]] if line.strip()] if quotes[1:] else []
    )
    indent = min((len(line) - len(line.lstrip(" ")) for line in inside), default=0) // 4 * 4
    return [line.removeprefix(" " * indent) for line in lines] if indent else lines


def usual_width(drawn: list[Drawn]) -> int:
    return Counter(width_of(d.text) for d in drawn[:200]).most_common(1)[0][0]


def is_on_spaces(marks: str, drawn: list[Drawn]) -> bool:
    if len(known := marks.replace("?", "")) != 1:
        return False
    if known in "0._-" and len({d.text.strip() for d in drawn}) == 1:
        return False
    return any(" " in d.text for d in drawn) or len({len(d.text) for d in drawn}) > 1


def without_names(drawn: list[Drawn], marks: str, account: Account) -> list[Drawn]:
    """The letter X may be named "X" and drawn in X, and picture 10 in ones and zeros."""
    if not drawn or account.scale:
        return drawn
    rows = {d.line for d in drawn}
    names = [name_in(line) for n, line in enumerate(account.lines, 1) if n not in rows]
    among_names = any(0 < len(name) <= 2 for name in names)
    among_comments = any(COMMENT.fullmatch(line) for line in account.lines[:200])
    width = usual_width(drawn)
    is_solid = len({len(d.text.strip()) for d in drawn if len(d.text.strip()) > 2}) == 1
    two_marks = sum(any(mark in d.text for d in drawn) for mark in marks) > 1

    def is_name(d: Drawn) -> bool:
        text = d.text.strip() if two_marks else d.text.rstrip()
        if len(text) > 2 or d.label:
            return two_marks and len(text) <= 2 and len(text) < width  # such as "label: 1"
        if not text.isalnum():
            return d.text == "#" and two_marks and among_comments
        if two_marks:
            return is_solid and len(text) < width - (not among_names)
        starts_a_passage = d.line == 1 or not account.lines[d.line - 2].strip()
        return among_names and starts_a_passage

    def is_rule(d: Drawn) -> bool:
        is_plain = d.text.strip()[0] in "-#" and len(set(d.text.strip("# "))) <= 1
        return two_marks and is_plain and abs(width_of(d.text) - width) > 2 and "." not in d.text

    def is_comment(d: Drawn) -> bool:
        return two_marks and d.text.startswith("# ") and " " not in d.text[2:] and len(d.text) > 4

    def is_caption(d: Drawn) -> bool:
        is_usual = len(d.text) == width > 2 and " " not in d.text
        return not is_usual and (is_name(d) or is_rule(d) or is_comment(d))

    return [d for d in drawn if not is_caption(d)]


def with_empty_rows(drawn: list[Drawn], lines: list[Drawn]) -> list[Drawn]:
    """A line of spaces is a row too, if it is as long as the others."""
    width = max(len(d.text) for d in drawn)
    empty = [d for d in lines if d.text.isspace() and len(d.text) >= max(2, width - 1)]
    return sorted(drawn + empty)


def with_the_labelled(drawn: list[Drawn], lines: list[Drawn], marks: str) -> list[Drawn]:
    """Also "A  .##.", where only spaces part a name from rows that line up beside it."""
    rows, width = {d.line for d in drawn}, usual_width(drawn)
    labelled = re.compile(rf"\s*(\w.{{0,38}}?)\s+([{re.escape(marks)}]{{{max(3, width)}}})\s*")
    found = {d.line: m for d in lines if d.line not in rows and (m := labelled.fullmatch(d.text))}
    indented = {d.line for d in drawn if d.text.startswith(" ")}
    starts = [line for line in found if line + 1 in indented or {line - 1, line + 1} & found.keys()]
    return sorted(drawn + [Drawn(line, found[line][2], found[line][1]) for line in starts])


def check_the_rest(drawn: list[Drawn], lines: list[Drawn], marks: str) -> None:
    """No line that looks like a row may be left over."""
    rows, on_spaces = {d.line for d in drawn}, is_on_spaces(marks, drawn)
    width = max(len(d.text.rstrip()) for d in drawn) if on_spaces else usual_width(drawn)
    alike = marks + "".join(LOOKALIKES.get(mark, "") for mark in marks)
    for number, text, _ in lines:
        if number in rows or fits(text, marks):
            continue
        length = width_of(text)
        share = sum(mark in alike for mark in text) / length
        if on_spaces:
            is_row = share >= 0.5 and 1 < length <= width and not COMMENT.fullmatch(text)
            is_row &= not re.fullmatch(r"\W*[A-Za-z]\d+\W*", text)  # x1, beside rows of ones
        else:
            words = re.split(r"[\s\"'(),\[\]]+", text)
            whole = [word for word in words if len(word) == width > 2 and fits(word, marks)]
            is_row = len(whole) == 1 or (length > 2 and share > 0.6 and abs(length - width) <= 2)
            is_row |= length == width > 1 and share >= 0.5 and not COMMENT.fullmatch(text)
            is_row |= length == width > 2 and share > 0 and len(set(text)) == 2 and " " not in text
            is_row &= not BANNER.fullmatch(text)
        if is_row:
            raise stray(number, text.strip(marks + " ")[0])


def to_rows(drawn: list[Drawn], marks: str, account: Account) -> list[Row]:
    on_spaces = is_on_spaces(marks, drawn)
    inks = {" ": BLANK} | inks_of(marks, on_spaces, account)
    texts = [d.text for d in drawn]
    texts = padded(texts, account) if on_spaces else [closed_up(text) for text in texts]
    dashes_alone = not account.scale and all(fits(t, "-") for t in texts if "-" in t)
    table = np.zeros(max(map(ord, filter(None, inks))) + 1)
    for mark in filter(None, inks):
        table[ord(mark)] = inks[mark]
    ink = table[np.frombuffer("".join(texts).encode("utf-32-le"), np.uint32)]
    may_be_rules = dashes_alone and "." in marks
    return [
        Row(
            d.line,
            ink[end - len(text) : end],
            d.label,
            text.isspace() or (may_be_rules and "-" in text),
        )
        for d, text, end in zip(drawn, texts, accumulate(map(len, texts)), strict=True)
    ]
