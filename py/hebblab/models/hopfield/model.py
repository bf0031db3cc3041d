"""The Hopfield network: neurons repeat s ← sign(W·s) until none of them changes.

With symmetric weights and one neuron at a time, the energy E = −½ sᵀWs never rises, so the
state rolls into a valley. A learning rule digs the valleys where the patterns are.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np

from hebblab.core.arrays import Array, Shape, as_patterns, as_states, check_choice, check_range
from hebblab.core.memory import GOING, SETTLED, Recurrent
from hebblab.core.verdict import Verdict, identify
from hebblab.models.hopfield.fast import Thresholds, decide, flip_by_flip, flips_suit, one_at_a_time
from hebblab.models.hopfield.rules import RULES, check_dense, cut_synapses
from hebblab.models.hopfield.updates import ORDERS, OWN_UPDATES, TIES

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

# Each use of chance has a stream of its own, so changing one setting leaves the rest alone.
ORDER, NOISE, CUT = range(3)


@dataclass(eq=False)
class Hopfield(Recurrent):
    rule: str = "hebb"
    update: str = "random"
    tie: str = "keep"
    self_connections: bool = False
    temperature: float = 0.0
    seed: int = 0
    cut: float = 0.0
    max_sweeps: int = 100

    def __post_init__(self) -> None:
        if self.rule == "modern":
            raise ValueError("The modern network has no weights to learn: use ModernHopfield().")
        check_choice("rule", self.rule, RULES)
        check_choice("update", self.update, [*ORDERS, *OWN_UPDATES])
        check_choice("tie rule", self.tie, TIES)
        check_range("temperature", self.temperature, 0)
        check_range("share of synapses cut", self.cut, 0, 1)
        check_range("seed", self.seed, 0)
        check_range("number of sweeps", self.max_sweeps, 1)

    def fit(self, patterns: ArrayLike) -> Self:
        """Store K pictures or vectors of ±1."""
        self.P, self.shape = as_patterns(patterns)
        if self.cut:
            check_dense(self.P.shape[1], "Cutting synapses")
        if self.update in OWN_UPDATES:
            check_dense(self.P.shape[1], f"The update {self.update!r}")
        W = RULES[self.rule](self.P)
        if not self.self_connections:
            W = W.without_diagonal()
        self.W = cut_synapses(W, self.cut, self.rng(CUT)) if self.cut else W
        self.noisy = self.temperature > 0
        self.repeats = self.update in ("sequential", "synchronous")
        vars(self).pop("weights", None)
        return self

    @cached_property
    def weights(self) -> Array:
        return self.W.matrix.astype(float) / self.W.divisor

    def energy(self, x: ArrayLike) -> Array:
        """E = −½ sᵀWs."""
        S, batch = self.states(x)
        sWs = (S * self.W.fields(S)).sum(axis=1, dtype=float) / self.W.divisor
        return (-sWs / 2).reshape(batch)[()]

    def sweep(self, S: Array, t: int) -> Array:
        if self.update in OWN_UPDATES:
            return OWN_UPDATES[self.update](self.weights, S, self.rng(ORDER, t))
        order, thresholds = self.order(t), self.thresholds(t)
        if order is None:
            return decide(self.W.fields(S), *thresholds(S))
        return one_at_a_time(self.W, S, order, thresholds)

    def thresholds(self, t: int) -> Thresholds:
        if not self.noisy:
            return TIES[self.tie]
        # A logistic threshold turns a neuron on with probability 1 / (1 + exp(−2h/T)).
        width = self.temperature / 2 * self.W.divisor
        jitter = self.rng(NOISE, t).logistic(scale=width, size=self.P.shape[1])
        return lambda S: (jitter, jitter)

    def settle(self, S: Array) -> tuple[Array, Array]:
        """In a batch, no state need wait for the others to finish a sweep."""
        if self.noisy or self.update != "random" or not flips_suit(self.W, S):
            return super().settle(S)
        orders = (order for t in range(self.max_sweeps) if (order := self.order(t)) is not None)
        S, sweeps = flip_by_flip(self.W, S, orders, TIES[self.tie])
        return S, np.where(sweeps < self.max_sweeps, SETTLED, GOING)

    def order(self, t: int) -> Array | None:
        """The neurons' turns in sweep t, or None if they don't take turns."""
        if self.update in OWN_UPDATES:
            return None
        return ORDERS[self.update](self.P.shape[1], self.rng(ORDER, t))

    def step(self, S: Array) -> Array:
        """What each neuron would do, at zero temperature, if it were the first to be asked."""
        if self.update in OWN_UPDATES:
            return self.sweep(S, 0)
        return decide(self.W.fields(S), *TIES[self.tie](S))

    def stable(self) -> Array:
        return self.same(self.step(self.P), self.P)

    def identify(self, s: Array) -> Verdict:
        return identify(s, self.P)

    def states(self, x: ArrayLike) -> tuple[Array, Shape]:
        return as_states(x, self.shape)

    def rng(self, stream: int, t: int = 0) -> np.random.Generator:
        return np.random.default_rng([self.seed, stream, t])
