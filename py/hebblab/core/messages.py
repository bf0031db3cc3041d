"""What handlers tell the page. The page's TypeScript types are made from these.

A value says what it is: a `Picture` is ink, a `Grid` is plain numbers, a `Table` has a head row.
"""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal, NotRequired, TypedDict, TypeVar

from hebblab import limits
from hebblab.core.arrays import Array
from hebblab.core.verdict import Verdict

Picture = Annotated[Array, "Picture"]  # `ink` makes one; one from the page runs from −1 to 1
Grid = Annotated[Array, "Grid"]
Table = list[list[str | float | None]]
Handler = TypeVar("Handler", bound=Callable[..., object])


def operation(handler: Handler) -> Handler:
    """Decorator: the page may call this. Its annotations are the types of request and reply.

    A parameter named `lesson` is sent as the keys that matter, and arrives as a whole lesson.
    A generator answers in parts, and yields None to give other requests a turn.
    """
    vars(handler)["is_operation"] = True
    return handler


class VerdictMessage(TypedDict):
    kind: Annotated[str, "VerdictKind"]
    parts: list[tuple[int, int]]
    sentence: str


def worded(verdict: Verdict, names: Sequence[str], things: str = "patterns") -> VerdictMessage:
    sentence = verdict.sentence(names, things)
    return {"kind": verdict.kind, "parts": list(verdict.parts), "sentence": sentence}


class Sample(TypedDict):
    """Marks a W of which only a part is drawn. Row i of the part is row i·step[0] of W."""

    name: str
    note: str
    step: tuple[int, int]
    whole: bool  # exports.weights can give all of it


def neurons_drawn(N: int) -> slice:
    """All the neurons up to 32×32. Beyond that, a heat map of W takes an even sample."""
    return slice(0, N, 1 if N <= 1024 else -(-N // 512))


def sample_of(rows: int, columns: int) -> Sample | None:
    down, across = neurons_drawn(rows).step, neurons_drawn(columns).step
    if down == across == 1:
        return None
    whole = rows * columns <= limits.EXPORT_NUMBERS
    taken = f"1 row in {down:,} and 1 column in {across:,}"
    too_many = f" All of W is more than the {limits.EXPORT_NUMBERS:,} numbers that an export holds."
    return {
        "name": f"Sample of W, {taken}",
        "note": f"This is a sample: {taken}, of {rows:,} by {columns:,}." + too_many * (not whole),
        "step": (down, across),
        "whole": whole,
    }


class Curve(TypedDict):
    name: str
    x: list[float]
    y: list[float | None]
    errors: NotRequired[list[float | None]]


class TheoryCurve(TypedDict):
    name: str
    x: list[float]
    y: list[float] | None


class Chart(TypedDict):
    x: str
    y: str
    curves: list[Curve]
    theory: NotRequired[list[TheoryCurve]]
    table: NotRequired[Table]


FigureKind = Literal["picture", "matrix"]
