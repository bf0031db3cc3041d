"""What the student's code prints, shows and plots, sent to the page as it happens."""

import io
from collections.abc import Callable
from typing import Any

import numpy as np

from hebblab import limits
from hebblab.bridge.wire import encode, ink
from hebblab.core.arrays import as_numbers
from hebblab.core.memory import Run
from hebblab.core.pictures import Pictures
from hebblab.experiments import Study
from hebblab.experiments.handlers import study_view

send: Callable[[Any], None] = print  # the worker puts its own here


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

    def figure(self, figure: dict[str, Any]) -> None:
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

    def show(self, *pictures: Any, title: str = "") -> None:
        """Show pictures or stacks of them. Numbers other than ink make a heat map."""
        shown: list[Any] = []
        for item in pictures:
            array = np.atleast_2d(as_numbers(item, "picture"))
            if array.ndim > 3 or not 0 < array.shape[-1] * array.shape[-2] <= 2048**2:
                raise ValueError(f"Can't show an array of shape {array.shape}.")
            if array.dtype.kind in "bu" or (array.min() == 0 and np.isin(array, (0, 1)).all()):
                array = np.where(array > 0, 1, -1) if array.max() <= 1 else array
            is_ink = isinstance(item, Pictures) or np.isin(array, (-3, -1, 0, 1, 3)).all()
            array = array.reshape(-1, *array.shape[-2:])[:48].astype(float)
            shown += list(ink(array / max(1, np.abs(array).max())) if is_ink else array)
        self.figure({"pictures": shown[:48], "title": str(title)})

    def plot(self, x: Any, y: Any = None, *, xlabel: str = "x", ylabel: str = "y") -> None:
        """plot(y), plot(x, y), plot(x, {"name": y, …}), or plot(study)."""
        if isinstance(x, Study):
            return self.figure({"plot": study_view(x)})
        x, y = (None, x) if y is None else (x, y)
        curves = []
        for name, values in list((y if isinstance(y, dict) else {ylabel: y}).items())[:16]:
            ys = np.asarray(values, float)
            xs = np.arange(ys.size) if x is None else as_numbers(list(x), "x values")
            if ys.ndim != 1 or xs.shape != ys.shape or len(ys) > 100_000:
                raise ValueError(
                    f"plot needs one y for each x, up to 100,000, not {xs.shape} and {ys.shape}."
                )
            finite = [v if np.isfinite(v) else None for v in ys.tolist()]
            curves.append({"name": str(name), "x": xs.tolist(), "y": finite})
        return self.figure({"plot": {"x": str(xlabel), "y": str(ylabel), "curves": curves}})
