"""The brackets in a piece of Python, MATLAB, JSON, C or R, as a tree. Nothing is ever run."""

import re
from dataclasses import dataclass, field

from hebblab.files.readers import turns
from hebblab.files.readers.cells import Numbers
from hebblab.files.readers.rows import Row

WRAPPED = re.compile(
    r"\b(?:np|numpy)\.\w+\(([-+.\de]+)\)"
    r"|\b(?:np\.)?(?:(True|true|TRUE)|False|false|FALSE)_?\b"
)
TOKEN = re.compile(
    r"""(?P<skip>[ \t]+ | \\\n | \.\.\.[ \t]*\n(?![ \t]*\[)         # spaces and comments
          | (?:\# | (?:%|//)(?!\s*\d*\s*\))).* | /\*(?s:.*?)(?:\*/|\Z)  # but not (n % 2)
          | \"{3}(?s:.*?)\"{3} | '{3}(?s:.*?)'{3})
      | (?P<numbers>[-+]?\.?\d[-+\deE, \t]*(?:\.(?!\.)[-+\deE, \t]*)*+)  # many at once, for speed
      | (?P<matrix>(?<!\w)\[(?:\[[-\d., ]++\],?[ ]?)++\])           # and a whole plain matrix
      | (?P<string>"[^"\n]*" | (?<![\w\])}.])'[^'\n]*')            # after a bracket, ' transposes
      | (?P<word>[^\W\d][\w.]*)
      | (?P<other>\.\.\. | <- | == | . | \n)""",
    re.X,
)
C_ARRAY = re.compile(r"(\b(?:int|char|float|double|bool|short) +\w+)(?:\[\w*\])+")  # int T[7][5]
DEEPEST = 50
NO_NAMES = {"rows", "data", "pixels", "pattern", "matrix"}  # keys that every picture may have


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
    function: str = ""  # of a call
    then: list[turns.Turn] = field(default_factory=list)

    def name_for(self, inner_name: str) -> str:
        """The name of the one picture in here: its own, the string beside it, or this bracket's."""
        if inner_name and inner_name not in NO_NAMES:
            return inner_name
        if self.inner and len(self.strings) == 1 and not self.is_call:
            return self.strings[0][1]  # ("A", […])
        return self.name if self.name not in ("", "ans") else inner_name


def parse(text: str) -> list[Bracket]:
    text = WRAPPED.sub(lambda match: match[1] or ("1" if match[2] else "0"), text)
    text = C_ARRAY.sub(r"\1", text)
    parser = Parser()
    for token in TOKEN.finditer(text):
        parser.take(token)
    outermost, *still_open = parser.stack
    if any(bracket.numbers or bracket.inner or bracket.strings for bracket in still_open):
        line = still_open[0].line
        raise ValueError(f"The text is cut short: line {line} has a bracket that is never closed.")
    return outermost.inner


class Parser:
    def __init__(self) -> None:
        self.stack = [Bracket(0)]
        self.line = 1
        self.row: list[float] | None = None  # the numbers since the last line end or semicolon
        self.subject = ""  # the latest word, string or number, which "=" or ":" makes a name
        self.name = ""  # for the next bracket
        self.before = ""  # the last token…
        self.kind_before: str | None = None  # …and its kind
        self.known = Numbers()

    def take(self, token: re.Match[str]) -> None:
        word, here = token[0], self.stack[-1]
        match token.lastgroup:
            case "skip":
                self.line += word.count("\n")
                word = self.before
            case "numbers":
                self.add_numbers(word)
            case "matrix":  # [[1, 0], [0, 1]] says the same as [1, 0; 0, 1]
                self.open(is_call=False)
                for row in word[2:].replace("]", "").split("["):
                    self.add_numbers(row)
                    self.end_row(";")
                self.close(token)
            case "string":
                self.subject = word[1:-1]
                here.strings.append((self.line, self.subject))
            case "word":
                self.subject = word
                here.others.append((self.line, word))
            case _ if word in "[({":
                self.open(is_call=self.kind_before == "word" and self.before != "c")  # R's c(…)
            case _ if word in "])}":
                self.close(token)
            case _ if word in ("=", ":", "<-"):
                self.take_name()
            case _ if word in ";\n":
                self.end_row(word)
            case _ if word == ",":
                self.name = ""
            case _:
                here.others.append((self.line, word))
        self.before, self.kind_before = word, token.lastgroup

    def add_numbers(self, text: str) -> None:
        here, cells = self.stack[-1], text.replace(",", " ").split()
        values = [value for value in map(self.known.__getitem__, cells) if value is not None]
        if len(values) < len(cells):
            here.others += [(self.line, cell) for cell in cells if self.known[cell] is None]
        if self.row is None:
            self.row = []
            here.numbers.append(Row(self.line, self.row))
        self.row += values
        self.subject = "".join(cells[-1:])

    def end_row(self, mark: str) -> None:
        here = self.stack[-1]
        if mark == ";":
            here.has_semicolons = True
        else:
            here.continued |= self.row is not None and self.before.rstrip().endswith(",")
            self.line += 1
        self.row = None
        self.name = self.name if self.before in ("=", ":", "\n") else ""

    def open(self, is_call: bool) -> None:
        if len(self.stack) > DEEPEST:
            raise ValueError(f"Line {self.line} has brackets more than {DEEPEST} deep.")
        function = self.before if is_call else ""
        self.stack.append(Bracket(self.line, self.name, is_call, function=function))
        self.name, self.row = "", None

    def close(self, token: re.Match[str]) -> None:
        self.name, self.row = "", None
        if len(self.stack) == 1:
            return  # as after the "a)" of a question
        bracket = self.stack.pop()
        bracket.last_line = self.line
        self.stack[-1].inner.append(bracket)
        if bracket.is_call:
            self.subject = bracket.strings[0][1] if bracket.strings else self.subject  # x["A"] =
            ending = token.string[max(0, token.end() - 60) : token.end()]
            bracket.then = turns.of_call(bracket.function, ending)
        bracket.then += turns.following(token.string, token.end())

    def take_name(self) -> None:
        """What stands before a colon, as in {"A": …} or {3: …}, is no part of the contents."""
        here = self.stack[-1]
        if here.strings and here.strings[-1][1] == self.subject:
            here.strings.pop()
        elif self.row and self.kind_before == "numbers":
            self.row.pop()
        self.name, self.row = self.subject, None
