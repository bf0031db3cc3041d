"""The brackets in a piece of Python, MATLAB, JSON, C or R, as a tree. Nothing is ever run."""

import re
from dataclasses import dataclass, field

from hebblab.files.readers.account import stray
from hebblab.files.readers.cells import Numbers
from hebblab.files.readers.rows import Row

WRAPPED = re.compile(
    r"\b(?:np|numpy)\.\w+\(([-+.\de]+)\)"
    r"|\b(?:np\.)?(?:(True|true|TRUE)|False|false|FALSE)_?\b"
)
TOKEN = re.compile(
    r"""(?P<skip>[ \t]+ | \\\n | \.\.\.[ \t]*\n(?![ \t]*\[)         # spaces and comments
          | (?:\# | (?:%|//)(?!\s*\d+\s*[\])=])).* | /\*(?s:.*?)(?:\*/|\Z)  # but not (n % 2)
          | \"{3}(?s:.*?)\"{3} | '{3}(?s:.*?)'{3})
      | (?P<numbers>[-+]?\.?\d[-+\deE, \t]*(?:\.(?!\.)[-+\deE, \t]*)*+)  # many at once, for speed
      | (?P<matrix>(?<!\w)\[(?:\[[-\d., ]++\],?[ ]?)++\])           # and a whole plain matrix
      | (?P<string>"[^"\n]*" | (?<![\w\])}.])'[^'\n]*')            # after a bracket, ' transposes
      | (?P<word>[^\W\d][\w.]*)
      | (?P<other>\.\.\. | <- | == | . | \n)""",
    re.X,
)
TRANSPOSED = re.compile(r"(?:, *dtype=[\w.]+)?\)*(\.T\b|\.?'|\.transpose\(\))")
RESHAPED = re.compile(r"(?:, *dtype=[\w.]+)?\)*\.reshape\(\(?(\d+), *(\d+)\)")
DEEPEST = 50


@dataclass
class Bracket:
    line: int
    name: str = ""  # from the `name =` or `"name":` before it
    is_call: bool = False  # as in f(…) or x[…]
    last_line: int = 0
    numbers: list[Row] = field(default_factory=list)  # a Row for each line, or part between ;
    strings: list[tuple[int, str]] = field(default_factory=list)
    inner: list["Bracket"] = field(default_factory=list)
    others: list[tuple[int, str]] = field(default_factory=list)
    has_semicolons: bool = False
    continued: bool = False  # a line of numbers ends in a comma
    transposed: bool = False
    reshaped: tuple[int, int] | None = None


def parse(text: str) -> list[Bracket]:
    text = WRAPPED.sub(lambda match: match[1] or ("1" if match[2] else "0"), text)
    numbers, stack = Numbers(), [Bracket(0)]
    line, name, before, kind_before = 1, "", "", ""
    subject = ""  # the latest word or string, which a "=" or ":" makes a name
    row: list[float] | None = None
    for token in TOKEN.finditer(text):
        kind, word, here = token.lastgroup, token[0], stack[-1]
        if kind == "skip":
            line += word.count("\n")
            kind_before = ""
            continue
        if kind == "numbers":
            values = numbers_in(word, line, here, numbers)
            if row is None:
                here.numbers.append(Row(line, row := []))
            row += values
            subject = word.replace(",", " ").rsplit(None, 1)[-1]
        elif kind == "matrix":
            here.inner.append(plain_matrix(word, Bracket(line, name), numbers))
            close(here.inner[-1], line, text, token.end())
            name, row = "", None
        elif kind == "string":
            here.strings.append((line, subject := word[1:-1]))
        elif kind == "word":
            here.others.append((line, word))
            subject = word
        elif word in "[({":
            is_call = kind_before == "word" and before != "c"  # R writes a list as c(…)
            stack.append(Bracket(line, name, is_call))
            name, row = "", None
            if len(stack) > DEEPEST:
                raise stray(line, word * 3)
        elif word in "])}":
            if len(stack) > 1:
                close(stack.pop(), line, text, token.end())
                stack[-1].inner.append(here)
            name, row = "", None
            subject = here.strings[0][1] if here.is_call and here.strings else subject
        elif word in ("=", ":", "<-"):
            name = subject
            row = forget_key(here, kind_before or "", subject, row)
        elif word in ";\n":
            here.continued |= word == "\n" and row is not None and before.rstrip().endswith(",")
            here.has_semicolons |= word == ";"
            line += word == "\n"
            row = None
            name = name if before in ("=", ":", "\n") else ""
        elif word == ",":
            name = ""
        else:
            here.others.append((line, word))
        before, kind_before = word, kind or ""
    if len(stack) > 1 and any(b.numbers or b.inner or b.strings for b in stack[1:]):
        raise ValueError(
            f"The text is cut short: line {stack[1].line} has a bracket that is never closed."
        )
    return stack[0].inner


def numbers_in(text: str, line: int, bracket: Bracket, numbers: Numbers) -> list[float]:
    cells = text.replace(",", " ").split()
    values = [value for value in map(numbers.__getitem__, cells) if value is not None]
    if len(values) < len(cells):
        bracket.others += [(line, cell) for cell in cells if numbers[cell] is None]
    return values


def plain_matrix(text: str, bracket: Bracket, numbers: Numbers) -> Bracket:
    """[[1, 0], [0, 1]] says the same as [1, 0; 0, 1]."""
    line, rows = bracket.line, text[2:].replace("]", "").split("[")
    bracket.numbers = [Row(line, numbers_in(row, line, bracket, numbers)) for row in rows]
    bracket.has_semicolons = True
    return bracket


def close(bracket: Bracket, line: int, text: str, end: int) -> None:
    bracket.last_line = line
    if bracket.is_call:
        return
    bracket.transposed = bool(TRANSPOSED.match(text, end))
    if size := RESHAPED.match(text, end):
        bracket.reshaped = int(size[1]), int(size[2])


def forget_key(here: Bracket, kind: str, key: str, row: list[float] | None) -> list[float] | None:
    """What stands before a colon, as in {"A": …} or {3: …}, is no part of the contents."""
    if here.strings and here.strings[-1][1] == key:
        here.strings.pop()
    elif row and kind == "numbers":
        row.pop()
        if not row:
            here.numbers.pop()
    return None
