"""The student's own learning rules, update rules and memories, each under its own name."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import partial
from typing import Any, TypeVar

import numpy as np

from hebblab import limits
from hebblab.core.arrays import Array, as_numbers, as_states
from hebblab.core.memory import as_memory
from hebblab.core.retrial import TRIES, Retrial
from hebblab.core.signs import ZERO
from hebblab.core.weights import Dense
from hebblab.models.hopfield import tab

LearningRule = Callable[[Array], Array]
UpdateRule = Callable[[Array, Array, np.random.Generator], Array]
Class = TypeVar("Class", bound=type)

RULES: dict[str, LearningRule] = {}
UPDATES: dict[str, UpdateRule] = {}
MEMORIES: dict[str, type] = {}


def learning_rule(rule: LearningRule) -> LearningRule:
    """Decorator: offer `rule(P) -> W` under its own name, like a built-in rule."""
    RULES[free_name(rule, tab.RULES, "rule")] = rule
    MEMORIES.pop(rule.__name__, None)
    return rule


def update_rule(rule: UpdateRule) -> UpdateRule:
    """Decorator: offer `rule(W, s, rng) -> s`, one sweep, under its own name."""
    UPDATES[free_name(rule, tab.UPDATES, "update")] = rule
    return rule


def memory(kind: Class) -> Class:
    """Decorator: offer a class with `fit` and `recall` in the page's Rule menus."""
    as_memory(kind())
    MEMORIES[free_name(kind, tab.RULES, "rule")] = kind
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


class OwnUpdate(Retrial):
    """An update rule at work on one W. `rng` is for its retrials."""

    def __init__(self, name: str, W: Array, rng: np.random.Generator) -> None:
        self.rule, self.W, self.rng = UPDATES[name], W, rng
        super().__init__(partial(self.apply, rng), len(W))

    def sweep(self, S: Array, rng: np.random.Generator) -> Array:
        """Every state meets the same random numbers, as it would alone."""
        start, results = rng.bit_generator.state, []
        for s in S:
            rng.bit_generator.state = start
            results.append(self.apply(rng, s))
        return as_states(results, S.shape[1:], f"result of {self.rule.__name__}")[0]

    def apply(self, rng: np.random.Generator, s: Array) -> Array:
        if (new := self.rule(self.W, s.astype(int), rng)) is None:
            raise ValueError(f"{self.rule.__name__} must return the new state.")
        return np.ravel(new)

    def uses_chance(self, s: Array) -> bool:
        before = self.rng.bit_generator.state
        self.once(s)
        return before != self.rng.bit_generator.state

    def tries(self, s: Array) -> int:
        """Where every neuron agrees with its field, none needs waiting for."""
        content = (s * (self.W @ s) > ZERO).all()
        return min(TRIES, super().tries(s)) if content else super().tries(s)
