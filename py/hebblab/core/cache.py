"""A cache of one."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

import numpy as np

from hebblab.core.arrays import Array

T = TypeVar("T")


class Latest(Generic[T]):
    """Keeps the last network, because most requests change only the input."""

    def __init__(self) -> None:
        self.kept: tuple[list[Array], Any, T] | None = None

    def get(self, patterns: list[Array], settings: Any, make: Callable[[], T]) -> T:
        if not (
            self.kept
            and (len(patterns), settings) == (len(self.kept[0]), self.kept[1])
            and all(map(np.array_equal, patterns, self.kept[0]))
        ):
            self.kept = None  # free the old one before building the new
            self.kept = patterns, settings, make()
        return self.kept[2]
