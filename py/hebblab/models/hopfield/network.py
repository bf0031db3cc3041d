"""The Hopfield class: its settings, and the choice between model.py and fast.py."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from hebblab.core.arrays import CLASSROOM, Array, check_choice, check_range
from hebblab.core.memory import GOING, SETTLED, Memory
from hebblab.core.model import check_seed, draw_seed
from hebblab.core.retrial import Retrial
from hebblab.core.sweeps import flips_suit
from hebblab.core.verdict import Verdict, hovering
from hebblab.core.weights import Dense, Synapses
from hebblab.models.hopfield import fast, model, own

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

# Each use of chance has a stream of its own, so changing one setting leaves the rest alone.
ORDER, NOISE, CUT, CHECK = range(4)
HOVERING_SWEEPS = 20  # the last ones, on which a run with a temperature is judged


@dataclass(eq=False)
class Hopfield(Memory, compact=True):
    rule: str = "hebb"
    update: str = "random"
    tie: str = "keep"
    self_connections: bool = False
    temperature: float = 0.0
    seed: int | None = 0
    cut: float = 0.0
    max_sweeps: int = 100

    def check(self) -> None:
        if self.rule == "modern":
            raise ValueError("The modern network has no weights to learn: use ModernHopfield().")
        check_choice("rule", self.rule, model.RULES | own.RULES)
        check_choice("update", self.update, model.ORDERS | own.UPDATES)
        check_choice("tie rule", self.tie, model.TIES)
        check_range("temperature", self.temperature, 0)
        check_range("share of synapses cut", self.cut, 0, 1)
        check_range("number of sweeps", self.max_sweeps, 1)
        check_seed(self.seed)

    def fit(self, patterns: ArrayLike, y: Any = None) -> Self:
        """Store K pictures or vectors of ±1."""
        super().fit(patterns)
        self._given: Dense | None = None  # assigned, or from a rule of the student's
        self._seed = draw_seed(self.seed)
        try:
            self.changed("rule")
        except Exception:
            del self.shape  # not fitted after all
            raise
        return self

    def changed(self, name: str) -> None:
        N = self.P.shape[1]
        if self.cut:
            own.check_dense(N, "Cutting synapses")
        if self.update in own.UPDATES:
            own.check_dense(N, f"The update {self.update!r}")
        if name == "rule":
            self._given = own.learn(self.rule, self.P) if self.rule in own.RULES else None
        if name in ("rule", "self_connections", "cut"):
            self._as_assigned = False
        if name == "seed":
            self._seed = draw_seed(self.seed)
        if name in ("rule", "self_connections", "cut", "seed"):
            self.forget("textbook_W", "W", "_weights")
        self.forget("own_update", "_order")

    def forget(self, *names: str) -> None:
        for name in names:
            vars(self).pop(name, None)

    # The weights. Each form is worked out when it is first needed.

    @cached_property
    def textbook_W(self) -> Dense:
        W = self.wired(self._given or model.RULES[self.rule](self.P.astype(float)))
        assert isinstance(W, Dense)
        return W

    @cached_property
    def W(self) -> Synapses:
        for _ in self.learning():
            pass
        return self.W

    def learning(self) -> Iterator[None]:
        if "W" not in vars(self):
            self.W = self.wired(self._given or (yield from fast.RULES[self.rule](self.P)))

    def wired(self, W: Synapses) -> Synapses:
        if self._as_assigned:
            return W
        W = W if self.self_connections else W.without_diagonal()
        return cut_synapses(W, self.cut, self.rng(CUT)) if self.cut else W

    @cached_property
    def _weights(self) -> Array:
        W = self.textbook_W if self.small(self.P[:1]) else self.W
        return W.matrix.astype(float) / W.divisor

    @property
    def weights(self) -> Array:
        """W. To change it, assign a whole matrix: the network then uses exactly that."""
        self._weights.flags.writeable = False  # a change in place could take no effect
        return self._weights

    @weights.setter
    def weights(self, W: ArrayLike) -> None:
        self._given = own.as_weights(W, self.P.shape[1], "weights")
        self.changed("cut")
        self._as_assigned = True

    # The dynamics.

    def small(self, S: Array) -> bool:
        return len(S) == 1 and S.size <= CLASSROOM

    @property
    def has_own_step(self) -> bool:
        """A subclass's `step` is its whole sweep, as it is for any Memory."""
        return type(self).step is not Hopfield.step

    def sweep(self, S: Array, t: int) -> Array:
        if self.has_own_step:
            return self.step(S)
        if self.update in own.UPDATES:
            return self.own_update.sweep(S, self.rng(ORDER, t))
        W = self.textbook_W if self.small(S) else self.W
        θ = None
        if self.temperature:
            θ = model.noise(self.temperature * W.divisor, S.shape[1], self.rng(NOISE, t))
        return self.take_turns(S, θ, self.order(t))

    def step(self, S: Array) -> Array:
        """What each neuron would do, at zero temperature, if it were the first to be asked."""
        if self.update in own.UPDATES:
            return self.own_update.sweep(S, self.rng(ORDER, 0))
        return self.take_turns(S, None, None)

    def take_turns(self, S: Array, θ: Array | None, order: Array | None) -> Array:
        tie = model.TIES[self.tie]
        if not self.small(S):
            if order is None:
                return fast.all_at_once(self.W, S, θ, tie)
            return fast.sweep(self.W, S, θ, order, tie)
        W, s, θ = self.textbook_W.matrix, S[0].astype(float), np.zeros(S.size) if θ is None else θ
        if order is None:
            return model.all_at_once(W, s, θ, tie)[None]
        return model.sweep(W, s, θ, order.tolist(), tie).astype(np.int8)[None]

    def settle(self, S: Array) -> tuple[Array, Array]:
        plain = self.built_in and self.update == "random" and not self.noisy
        if not plain or self.small(S) or not flips_suit(self.W, S):
            return super().settle(S)
        orders = (order for t in range(self.max_sweeps) if (order := self.order(t)) is not None)
        S, sweeps = fast.sweeps_to_rest(self.W, S, orders, model.TIES[self.tie])
        return S, np.where(sweeps < self.max_sweeps, SETTLED, GOING)

    def order(self, t: int) -> Array | None:
        if self.update in own.UPDATES or self.has_own_step:
            return None
        if vars(self).get("_order", [None])[0] != t:  # the page asks again, to draw the sweep
            self._order = t, model.ORDERS[self.update](self.P.shape[1], self.rng(ORDER, t))
        return self._order[1]

    def energy(self, x: ArrayLike) -> Array:
        """E = −½ sᵀWs."""
        S, batch = self.states(x)
        if self.small(S):
            E = model.energy(self.textbook_W.matrix, S[0]) / self.textbook_W.divisor
        else:
            E = fast.energy(self.W, S) / self.W.divisor
        return E.reshape(batch)[()]

    # How a run ends.

    @property
    def noisy(self) -> bool:
        return self.temperature > 0

    @property
    def subclassed(self) -> bool:
        return self.has_own_step or type(self).sweep is not Hopfield.sweep

    @property
    def built_in(self) -> bool:
        """Its sweep is ours, not that of an update rule or a subclass of the student's."""
        return not self.subclassed and self.update in model.ORDERS

    @property
    def may_cycle(self) -> bool:
        if not self.built_in or self.update == "synchronous":
            return True
        # In random order a return is no cycle. In row order, a symmetric W allows none.
        return self.update == "sequential" and self._given is not None

    def retrial(self) -> Retrial | None:
        if self.built_in:
            return None
        return super().retrial() if self.subclassed else self.own_update

    def verdict(self, steps: Sequence[Array], period: int) -> Verdict:
        if not self.noisy:
            return super().verdict(steps, period)
        return hovering(np.stack(steps[len(steps) // 2 :][-HOVERING_SWEEPS:]), self.P)

    @cached_property
    def own_update(self) -> own.OwnUpdate:
        return own.OwnUpdate(self.update, self.weights.copy(), self.rng(CHECK))

    def rng(self, stream: int, t: int = 0) -> np.random.Generator:
        return np.random.default_rng([self._seed, stream, t])


def cut_synapses(W: Synapses, share: float, rng: np.random.Generator) -> Dense:
    """Remove a random share of the connections, each in both directions."""
    N = len(W.matrix)
    pairs = np.triu(np.ones((N, N), bool), 1)
    count = N * (N - 1) // 2
    gone = np.zeros((N, N), bool)
    gone[pairs] = rng.permutation(np.arange(count) < round(share * count))
    return Dense(np.where(gone | gone.T, 0, W.matrix), W.divisor)
