"""Telling a true ending from a lucky one, where the student has written the dynamics.

A sweep may pick its neurons at random, and then one that changes nothing proves nothing. So before
a run is called settled or cycling, the sweep is tried again until chance is ruled out.
"""

import math
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from hebblab.core.arrays import Array

TRIES = 20  # a neuron that is picked at random escapes this many sweeps once in 500 million


class Retrial:
    def __init__(self, once: Callable[[Array], Array], N: int) -> None:
        """`once` makes one sweep from one state, with new random numbers each time."""
        self.once, self.N = once, N
        self.certain: dict[bytes, bool] = {}

    def repeats(self, loop: Sequence[Array]) -> bool:
        """A run has come back to `loop[0]`. Is it sure to go the same way round again?"""
        return all(map(self.always, loop, [*loop[1:], loop[0]]))

    def always(self, s: Array, then: Array) -> bool:
        if (key := s.tobytes() + then.tobytes()) not in self.certain:
            if len(self.certain) * len(key) > 2**24:
                self.certain.clear()
            tries = range(self.tries(s))
            self.certain[key] = all(np.array_equal(self.once(s), then) for _ in tries)
        return self.certain[key]

    def tries(self, s: Array) -> int:
        """Enough sweeps to give each neuron TRIES turns."""
        by_chance, reach = self.habits
        return math.ceil(TRIES / reach) if by_chance or self.uses_chance(s) else 1

    def uses_chance(self, s: Array) -> bool:
        """At this state, if that can be seen: it may do so only at a tie."""
        return False

    @cached_property
    def habits(self) -> tuple[bool, float]:
        """Whether it answers differently when asked twice, and the share of neurons that it asks.

        In a random state, about half of those asked will change.
        """
        S = np.random.default_rng(0).choice(np.array([-1, 1], np.int8), (8, self.N))
        first, second = (np.array([self.once(s) for s in S]) for _ in range(2))
        reach = np.clip(2 * (first != S).mean(), 1 / self.N, 1)
        return not np.array_equal(first, second), float(reach)
