"""What the student's code prints, shows and plots, sent to the page as it happens."""

import io
from collections.abc import Callable
from typing import Any, TypedDict

import numpy as np

from hebblab import limits
from hebblab.bridge.wire import encode
from hebblab.core.arrays import Array, as_numbers, check_choice
from hebblab.core.ink import ink
from hebblab.core.memory import Run
from hebblab.core.messages import Chart, Curve, FigureKind, Grid
from hebblab.core.pictures import Pictures
from hebblab.experiments.handlers import chart_of
from hebblab.experiments.study import Study

send: Callable[[Any], None] = print  # the worker puts its own here
MOST_PICTURES = 48  # in one call of show


class Printed(TypedDict):
    text: str


class Drawn(TypedDict):
    title: str
    kinds: list[FigureKind]
    pictures: list[Grid]  # to draw: ink for a picture, numbers for a matrix
    numbers: list[Grid | None]  # to export, for a picture: exactly what was given


class Plotted(TypedDict):
    plot: Chart


Message = Printed | Drawn | Plotted


def kind_of(item: Any, array: Array) -> FigureKind:
    """`Pictures` say what they are. Of plain arrays, only one of on, off and unknown is drawn."""
    return "picture" if isinstance(item, Pictures) or np.isin(array, (-1, 0, 1)).all() else "matrix"


def as_ink(item: Any, array: Array) -> Array:
    if not isinstance(item, Pictures) and array.min() == 0 and np.isin(array, (0, 1)).all():
        return ink(2 * array - 1)  # with no −1 beside it, 0 is off
    return ink(array / max(1, np.abs(array).max()))


class Output(io.TextIOBase):
    def __init__(self) -> None:
        self.characters = self.figures = 0

    def write(self, text: str) -> int:
        room = limits.OUTPUT_CHARACTERS - self.characters
        self.characters += len(text)
        if room >= 0 and text:
            cut = "\n… The rest of the output is left out.\n" * (len(text) > room)
            send(encode({"text": text[:room] + cut}))
        return len(text)

    def figure(self, figure: Message) -> None:
        self.figures += 1
        if self.figures <= limits.OUTPUT_FIGURES:
            send(encode(figure))
        elif self.figures == limits.OUTPUT_FIGURES + 1:
            send(encode({"text": "… The rest of the figures are left out.\n"}))

    def display(self, value: Any) -> None:
        if isinstance(value, Run):
            self.show(value.steps)
        elif isinstance(value, Pictures) and value.ndim in (2, 3):
            self.show(value)
        elif value is not None:
            self.write(f"{value!r}\n")

    def show(self, *items: Any, title: str = "", kind: FigureKind | None = None) -> None:
        """Show pictures, matrices, or stacks of them."""
        if kind:
            check_choice("kind", kind, ("picture", "matrix"))
        drawn: Drawn = {"title": str(title), "kinds": [], "pictures": [], "numbers": []}
        for item in items:
            array = np.atleast_2d(as_numbers(item, "picture"))
            if array.ndim > 3 or not 0 < array.shape[-1] * array.shape[-2] <= 2048**2:
                raise ValueError(f"Can't show an array of shape {array.shape}.")
            room = MOST_PICTURES - len(drawn["kinds"])
            if not len(stack := array.reshape(-1, *array.shape[-2:])[:room].astype(float)):
                break
            is_picture = (kind or kind_of(item, stack)) == "picture"
            drawn["kinds"] += ["picture" if is_picture else "matrix"] * len(stack)
            drawn["pictures"] += list(as_ink(item, stack) if is_picture else stack)
            drawn["numbers"] += list(stack) if is_picture else [None] * len(stack)
        self.figure(drawn)

    def plot(self, x: Any, y: Any = None, *, xlabel: str = "x", ylabel: str = "y") -> None:
        """plot(y), plot(x, y), plot(x, {"name": y, …}), or plot(study)."""
        if isinstance(x, Study):
            return self.figure({"plot": chart_of(x)})
        x, y = (None, x) if y is None else (x, y)
        curves: list[Curve] = []
        for name, values in list((y if isinstance(y, dict) else {ylabel: y}).items())[:16]:
            ys = np.asarray(values, float)
            xs: Array = np.arange(ys.size) if x is None else as_numbers(list(x), "x values")
            if ys.ndim != 1 or xs.shape != ys.shape or len(ys) > 100_000:
                raise ValueError(
                    f"plot needs one y for each x, up to 100,000, not {xs.shape} and {ys.shape}."
                )
            finite = [v if np.isfinite(v) else None for v in ys.tolist()]
            curves.append({"name": str(name), "x": xs.astype(float).tolist(), "y": finite})
        return self.figure({"plot": {"x": str(xlabel), "y": str(ylabel), "curves": curves}})
