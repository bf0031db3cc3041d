"""The answer of a tab that has no TypeScript of its own. The page draws any `View`.

A figure with several `frames` has one for each of the view's `rounds`, to be stepped through.
"""

from typing import Literal, NotRequired, TypedDict

from hebblab.core.messages import Chart, Grid, Picture, Sample, Table, VerdictMessage


class Captioned(TypedDict):
    name: str
    note: str


class PictureFigure(Captioned):
    kind: Literal["picture"]
    frames: list[Picture]


class MatrixFigure(Captioned):
    kind: Literal["matrix"]
    grid: Grid
    rowNames: NotRequired[list[str]]
    columnNames: NotRequired[list[str]]
    sample: NotRequired[Sample | None]


class BarsFigure(Captioned):
    kind: Literal["bars"]
    y: str
    labels: list[str]
    frames: list[list[float]]


class CurvesFigure(Captioned):
    kind: Literal["curves"]
    chart: Chart


class TableFigure(Captioned):
    kind: Literal["table"]
    rows: Table


Figure = PictureFigure | MatrixFigure | BarsFigure | CurvesFigure | TableFigure


class Fact(TypedDict):
    name: str
    value: str


class Paragraph(TypedDict):
    title: str
    text: str


class View(TypedDict):
    output: Picture
    verdict: VerdictMessage
    overlaps: list[float]  # of the output with each pattern
    stable: list[bool]
    facts: list[Fact]
    rounds: list[str]
    figures: list[Figure]
    how: list[Paragraph]
