"""What code does to a list that it holds. Transposing and reshaping are obeyed, and never run."""

import re
from typing import Literal, NamedTuple

from hebblab.core.arrays import Array


class Reshape(NamedTuple):
    rows: int  # −1 for as many as it takes
    columns: int
    order: Literal["C", "F"]  # by rows as in numpy, or by columns as in MATLAB and R


Turn = Reshape | Literal["transpose"]

SIZE = r"[(\[]?(-?\d+)[, ]+(-?\d+)[)\]]?(, *order=.F.)?\)"
METHOD = re.compile(rf"(?P<T>\.T\b|\.?'|\.transpose\(\))|\.astype\([\w.]+\)|\.reshape\({SIZE}")
LAST_ARGUMENTS = re.compile(rf", *{SIZE}\Z")
R_SIZE = re.compile(r"\), *(\d+)(?:, *(\d+))?")
COMPUTED = re.compile(
    r"\] *(\* *\d++(?! *- *1)|\+ *\[)"  # [1] * 5, though 2 * x - 1 changes no picture
    r"|[)\]] *\* *- *\d|(= *[-~!]|= *\d+ *-) *[\w.]*[(\[]"
    r"|\b(flip\w*|rot90|roll|tile|repmat|cbind|invert|logical_not)\("
)
CHANGED = re.compile(
    r"\s*(\w+) *(?:\*= *-|(?:=|<-) *"
    r"(?:\1\.?'|\1\.T\b|\1 *\* *-|\d* *[-~] *\1\b|[\w.]*\b(?:t|transpose|flip\w*|rot90)\(\1\b))"
)


def of_call(function: str, ending: str) -> list[Turn]:
    """`ending` is the text of the call's last arguments."""
    if function in ("t", "transpose", "np.transpose"):
        return ["transpose"]
    if function in ("reshape", "np.reshape") and (size := LAST_ARGUMENTS.search(ending)):
        by_columns = function == "reshape" or size[3]
        return [Reshape(int(size[1]), int(size[2]), "F" if by_columns else "C")]
    if function != "matrix":
        return []
    given = dict(re.findall(r"(nrow|ncol|byrow) *= *(\w+)", ending))
    if size := R_SIZE.search(ending):
        given = {"nrow": size[1], "ncol": size[2] or "-1"} | given
    sides = [given.get(side, "-1") for side in ("nrow", "ncol")]
    if sides == ["-1", "-1"] or not all(side.lstrip("-").isdigit() for side in sides):
        return []
    return [Reshape(int(sides[0]), int(sides[1]), "C" if given.get("byrow") in ("1", "T") else "F")]


def following(text: str, start: int) -> list[Turn]:
    """Such as `.reshape(5, 7).T`."""
    turns: list[Turn] = []
    while method := METHOD.match(text, start):
        start = method.end()
        if method["T"]:
            turns.append("transpose")
        elif method[2]:
            turns.append(Reshape(int(method[2]), int(method[3]), "F" if method[4] else "C"))
    return turns


def turned(values: Array, turn: Turn) -> Array:
    if turn == "transpose":
        return values.T
    if 1 in (turn.rows, turn.columns) and 1 not in values.shape:
        return values  # a picture made a vector for the network is still that picture
    try:
        return values.ravel(turn.order).reshape(turn.rows, turn.columns, order=turn.order)
    except ValueError:
        return values


def check_not_computed(lines: list[str], pixels: set[int], names: set[str]) -> None:
    for number, line in enumerate(lines, 1):
        closes = number - 1 in pixels and line.lstrip().startswith(("]", ")"))
        changed = CHANGED.match(line)
        if ((number in pixels or closes) and COMPUTED.search(line)) or (
            changed and changed[1] in names
        ):
            raise ValueError(
                f"Line {number} works its list out, and code is never run. Paste what it prints."
            )
