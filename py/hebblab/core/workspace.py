"""A lesson as one tab sees it: Python objects, for the page, the panel and a notebook."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

import numpy as np

from hebblab.core.arrays import Array, Shape
from hebblab.core.cache import Latest
from hebblab.core.ink import ink, on_off_or_unknown, on_or_off
from hebblab.core.model import call_of, defaults_of
from hebblab.core.pictures import Pictures

if TYPE_CHECKING:
    from hebblab.core.lesson import Lesson

Settings = TypeVar("Settings")


class Workspace(Generic[Settings]):
    """`patterns` and their `names`, the input `x`, and the fitted `net`.

    A memory's tab need only give its `name` and its `model`.
    """

    name: ClassVar[str]
    model: ClassVar[type]
    latest: ClassVar[Latest[tuple[Any, Iterator[None]]]]

    def __init_subclass__(cls) -> None:
        cls.latest = Latest()

    def __init__(self, lesson: Lesson) -> None:
        self.settings = lesson

    @property
    def section(self) -> Settings:
        return getattr(self.settings, self.name, None)  # type: ignore[return-value]

    @property
    def names(self) -> Any:
        return [pattern.name for pattern in self.settings.patterns if not pattern.off]

    @property
    def drawings(self) -> list[Array]:
        """Everything stored, in ink."""
        return [pattern.rows for pattern in self.settings.patterns if not pattern.off]

    @property
    def patterns(self) -> Any:
        return whole(on_or_off(np.stack(self.drawings)))

    @property
    def x(self) -> Any:
        return whole(on_off_or_unknown(np.asarray(self.settings.input)))

    def make(self, settings: Any) -> Any:
        """The model, unfitted, with those of the settings that it has."""
        return configured(self.model, settings)

    @cached_property
    def net(self) -> Any:
        return self.make(self.section).fit(self.patterns)

    @property
    def synapses(self) -> int:
        """How many entries `net.weights` would have."""
        return self.drawings[0].size ** 2

    @property
    def recipe(self) -> object:
        """What the network depends on, apart from the drawings."""
        return self.section

    def learned(self) -> Iterator[None]:
        """Make `net` ready, with pauses. Requests that change only the input share one."""

        def begin() -> tuple[Any, Iterator[None]]:
            return self.net, self.net.learning()

        self.net, learning = self.latest.get(self.drawings, self.recipe, begin)
        for _ in learning:  # `yield from` would end it for all when one request is dropped
            yield None

    @property
    def main_source(self) -> str | None:
        """The file that "Show the code" opens on, if it is not the tab's first."""
        return None

    def script(self) -> str:
        """A few lines that do what the tab shows."""
        net = self.make(self.section)
        if not hasattr(net, "run"):
            return f"""net = {call_of(net)}
net.fit(patterns.reshape(len(patterns), -1))
show(np.reshape(net.recall(x.ravel()), x.shape))
"""
        return f"""{imports(net)}
net = {call_of(net)}.fit(patterns)
run = net.run(x)
print(run.ending, run.verdict.describe(names), sep=": ")
show(run.steps)
"""

    def showing(
        self, net: Any, names: list[str], x: Array, shapes: Sequence[Shape]
    ) -> dict[str, Any]:
        """The keys of a lesson that show a fitted network on an input, in this tab.

        `shapes` are those to draw a pattern and its partner in.
        """
        pictures = ink(net.P.astype(np.int8)).reshape(-1, *shapes[0])
        patterns = [
            {"name": name, "rows": rows, "locked": False}
            for name, rows in zip(names, pictures, strict=True)
        ]
        settings = {k: v for k, v in net.get_params().items() if hasattr(self.section, k)}
        section = {self.name: settings} if self.section else {}
        return {
            "model": self.name,
            "patterns": patterns,
            "input": ink(x).reshape(shapes[0]),
        } | section


def configured(model: Any, settings: object, but: Sequence[str] = ()) -> Any:
    names = [name for name in defaults_of(model) if hasattr(settings, name) and name not in but]
    return model(**{name: getattr(settings, name) for name in names})


def imports(*nets: object) -> str:
    """The student's own classes are already there."""
    ours = {type(net).__name__ for net in nets if type(net).__module__.startswith("hebblab.")}
    return f"from hebblab import {', '.join(sorted(ours))}\n" if ours else ""


def whole(pictures: Array) -> Pictures:
    return Pictures(pictures.astype(np.int64))
