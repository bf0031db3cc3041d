"""The student's own learning rules, update rules and memories, each under its own name."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from hebblab import limits
from hebblab.core.arrays import Array, as_numbers, as_states
from hebblab.core.memory import as_memory
from hebblab.core.signs import ZERO
from hebblab.core.weights import Dense
from hebblab.models.hopfield import model

LearningRule = Callable[[Array], Array]
UpdateRule = Callable[[Array, Array, np.random.Generator], Array]
Class = TypeVar("Class", bound=type)

RULES: dict[str, LearningRule] = {}
UPDATES: dict[str, UpdateRule] = {}
MEMORIES: dict[str, type] = {}
TRIES = 20  # a neuron that is picked at random escapes this many sweeps once in 500 million


def learning_rule(rule: LearningRule) -> LearningRule:
    """Decorator: offer `rule(P) -> W` under its own name, like a built-in rule."""
    RULES[free_name(rule, [*model.RULES, "modern"], "rule")] = rule
    MEMORIES.pop(rule.__name__, None)
    return rule


def update_rule(rule: UpdateRule) -> UpdateRule:
    """Decorator: offer `rule(W, s, rng) -> s`, one sweep, under its own name."""
    UPDATES[free_name(rule, model.ORDERS, "update")] = rule
    return rule


def memory(kind: Class) -> Class:
    """Decorator: offer a class with `fit` and `recall` in the page's Rule menus."""
    as_memory(kind())
    MEMORIES[free_name(kind, [*model.RULES, "modern"], "rule")] = kind
    RULES.pop(kind.__name__, None)
    return kind


def free_name(own: Any, taken: Collection[str], what: str) -> str:
    if own.__name__ in taken:
        raise ValueError(f"{own.__name__!r} is a built-in {what}. Give yours another name.")
    return own.__name__


def learn(name: str, P: Array) -> Dense:
    check_dense(P.shape[1], f"The rule {name!r}")
    return as_weights(RULES[name](P.astype(float)), P.shape[1], f"result of {name}")


def as_weights(W: Any, N: int, what: str) -> Dense:
    matrix = as_numbers(W, what)
    if matrix.shape != (N, N):
        raise ValueError(f"The {what} must be a W with shape {(N, N)}, not {matrix.shape}.")
    return Dense(matrix.astype(float))


def check_dense(N: int, setting: str) -> None:
    if N > limits.DENSE_NEURONS:
        raise ValueError(
            f"{setting} needs every synapse in memory, which works up to "
            f"{limits.DENSE_NEURONS:,} neurons (50×50). These patterns have {N:,}."
        )


class OwnUpdate:
    """An update rule at work on one W.

    It may pick its neurons at random, and then a sweep that changes nothing proves nothing.
    So before a run is called settled or cycling, the rule is asked again until chance is ruled out.
    """

    def __init__(self, name: str, W: Array, rng: np.random.Generator) -> None:
        self.rule, self.W, self.rng = UPDATES[name], W, rng
        self.certain: dict[bytes, bool] = {}

    def sweep(self, S: Array, rng: np.random.Generator) -> Array:
        """Every state meets the same random numbers, as it would alone."""
        start, results = rng.bit_generator.state, []
        for s in S:
            rng.bit_generator.state = start
            results.append(self.once(s, rng))
        return as_states(results, S.shape[1:], f"result of {self.rule.__name__}")[0]

    def once(self, s: Array, rng: np.random.Generator) -> Array:
        if (new := self.rule(self.W, s.astype(int), rng)) is None:
            raise ValueError(f"{self.rule.__name__} must return the new state.")
        return np.ravel(new)

    def repeats(self, loop: Sequence[Array]) -> bool:
        return all(map(self.always, loop, [*loop[1:], loop[0]]))

    def always(self, s: Array, then: Array) -> bool:
        if (key := s.tobytes() + then.tobytes()) not in self.certain:
            if len(self.certain) * len(key) > 2**24:
                self.certain.clear()
            tries = range(self.tries(s))
            self.certain[key] = all(np.array_equal(self.once(s, self.rng), then) for _ in tries)
        return self.certain[key]

    def tries(self, s: Array) -> int:
        """Enough sweeps to give any neuron that may want to change TRIES turns."""
        by_chance, reach = self.habits
        if not by_chance:
            before = self.rng.bit_generator.state
            self.once(s, self.rng)
            if before == self.rng.bit_generator.state:
                return 1
        content = (s * (self.W @ s) > ZERO).all()
        return TRIES if content else math.ceil(TRIES / reach)

    @cached_property
    def habits(self) -> tuple[bool, float]:
        """Whether it answers differently when asked twice, and the share of neurons that it asks.

        In a random state, about half of those asked will change.
        """
        S = self.rng.choice([-1, 1], (8, len(self.W)))
        first, second = (np.array([self.once(s, self.rng) for s in S]) for _ in range(2))
        reach = np.clip(2 * (first != S).mean(), 1 / len(self.W), 1)
        return not np.array_equal(first, second), float(reach)
