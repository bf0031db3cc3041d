"""The account of one file: what became of each line, and what only its owner can decide.

Every reader keeps one rule. A line is pixels, a name, or set aside, and a line that looks like a
row is never set aside. Where a file can be read in two ways, the reader asks.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeVar

from hebblab.core.arrays import Array, Shape

Role = Literal["pixels", "name", "aside"]
Answer = str | int | bool
Option = TypeVar("Option", bound=Answer)


class Question(NamedTuple):
    argument: str  # of read_patterns
    text: str
    options: Mapping[Answer, str]  # each answer, and what it means


class Ambiguous(ValueError):
    """A question that has no answer yet. The page shows its readings side by side."""

    def __init__(self, question: Question) -> None:
        argument, text, options = self.question = question
        ways = [f"{argument}={value!r} ({meaning})" for value, meaning in options.items()]
        super().__init__(f"{text} Pass {' or '.join(ways)}.")


@dataclass
class Block:
    """A matrix as the file has it. It may hold one picture or many."""

    values: Array
    lines: list[int] = field(default_factory=list)  # where each row stands, counted from 1
    name: str = ""
    labels: list[str] = field(default_factory=list)  # one for each row, or none
    heading: list[str] = field(default_factory=list)  # one for each column, or none
    shape: Shape | None = None  # of one picture, if the format says so
    flat: bool = False  # it is one long list, whatever lines it was typed on
    spread: list[int] = field(default_factory=list)  # all its lines, where a row takes several

    def place(self, row: int = 0) -> str:
        return f"Line {self.lines[row]}" if self.lines else f"Row {row + 1}"


@dataclass
class Account:
    shape: Shape | None = None
    answers: Mapping[str, Answer | None] = field(default_factory=dict)
    asked: dict[str, Question] = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)
    roles: dict[int, Role] = field(default_factory=dict)
    scale: tuple[float, float] | None = None  # the numbers for off and for on, once known
    stated_size: tuple[int, int] | None = None  # from a line such as "5 7", in either order
    is_drawn: bool = False  # so its blocks hold ink already
    among_code: bool = False

    def ask(self, argument: str, text: str, options: Mapping[Option, str]) -> Option:
        question = Question(argument, text, dict(options.items()))
        for option in options:
            if option == self.answers.get(argument):
                self.asked.setdefault(argument, question)
                return option
        raise Ambiguous(question)

    def note(self, lines: Iterable[int], role: Role) -> None:
        self.roles |= dict.fromkeys(lines, role)

    def role(self, line: int) -> Role:
        return self.roles.get(line, "aside")


def stray(line: int, found: str) -> ValueError:
    what = repr(found[:20]) if found else "an empty cell"
    return ValueError(f"Line {line} has {what} where a pixel should be.")
