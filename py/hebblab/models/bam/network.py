"""The BAM class: its passes until nothing changes, through model.py or fast.py."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle, islice
from typing import TYPE_CHECKING, Literal, NamedTuple, Self

import numpy as np

from hebblab.core.arrays import (
    CLASSROOM,
    Array,
    as_patterns,
    as_states,
    check_choice,
    check_matrix,
    widen,
)
from hebblab.core.memory import SETTLED, Memory
from hebblab.core.model import check_seed, draw_seed
from hebblab.core.pictures import Pictures, png
from hebblab.core.verdict import Verdict
from hebblab.core.weights import exact_floats
from hebblab.models.bam import fast, model

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

PassKind = Literal["cue", "forward", "feedback", "sweep"]


class Pass(NamedTuple):
    """Both layers after the "cue", a "forward" or "feedback" pass, or a "sweep" of neurons."""

    kind: PassKind
    a: Array
    b: Array

    @property
    def state(self) -> Array:
        return np.concatenate([self.a.ravel(), self.b.ravel()])


@dataclass
class PairRun:
    steps: list[Pass]
    energies: Array
    verdict: Verdict

    @property
    def ending(self) -> str:
        return self.verdict.kind

    def _repr_png_(self) -> bytes | None:
        return png([layer for step in self.steps for layer in (step.a, step.b)])


@dataclass(eq=False)
class BAM(Memory):
    """As a Memory, its state is both layers side by side, and its cue is layer a."""

    update: str = "layer"  # or "neuron": one at a time, in random order across both layers
    seed: int | None = 0

    paired = True

    def check(self) -> None:
        check_choice("update", self.update, ("layer", "neuron"))
        check_seed(self.seed)

    def changed(self, name: str) -> None:
        self._seed = draw_seed(self.seed)

    def fit(self, As: ArrayLike, Bs: ArrayLike) -> Self:  # type: ignore[override]
        """Store the pairs (As[k], Bs[k])."""
        (A, shape), (B, shape_b) = as_patterns(As, "As"), as_patterns(Bs, "Bs")
        if len(A) != len(B):
            raise ValueError(f"Pairs need as many As as Bs, but there are {len(A)} and {len(B)}.")
        self.P, self.shape, self.shape_b = np.hstack([A, B]), shape, shape_b
        self.A, self.B = self.layers(exact_floats(self.P), A.shape[1])
        vars(self).pop("W", None)
        self.changed("seed")
        return self

    def layers(self, S: Array, N: int = 0) -> tuple[Array, Array]:
        N = N or self.A.shape[1]
        return S[:, :N], S[:, N:]

    @cached_property
    def W(self) -> Array:
        return model.learn(self.A, self.B)

    @property
    def weights(self) -> Array:
        """W, with a row for each neuron of a and a column for each neuron of b."""
        check_matrix(self.A.shape[1], self.B.shape[1])
        return model.learn(self.A, self.B).astype(np.int64)

    def small(self, a: Array, b: Array) -> bool:
        return len(a) == 1 and max(a.size, b.size) <= CLASSROOM

    def forward(self, a: Array, b: Array) -> Array:
        if self.small(a, b):
            return model.forward(self.W, a[0], b[0])[None]
        return fast.forward(self.A, self.B, a, b)

    def feedback(self, a: Array, b: Array) -> Array:
        if self.small(a, b):
            return model.feedback(self.W, a[0], b[0])[None]
        return fast.feedback(self.A, self.B, a, b)

    def energy(self, a: ArrayLike, b: ArrayLike) -> Array:  # type: ignore[override]
        _, rows_a, rows_b = self.cue(a, b)
        if self.small(rows_a, rows_b):
            E = model.energy(self.W.astype(float), rows_a[0], rows_b[0])
        else:
            E = fast.energy(self.A, self.B, rows_a, rows_b)
        return E.astype(np.int64).reshape(self.shapes(a, b)[0])[()]

    def step(self, S: Array) -> Array:
        a, b = self.layers(S)
        return np.hstack([self.feedback(a, b), self.forward(a, b)])

    def stable(self, which: slice = slice(None)) -> Array:
        """Which stored pairs neither pass would change."""
        A, B = self.A[which], self.B[which]
        return self.same(self.forward(A, B), B) & self.same(self.feedback(A, B), A)

    def settle(self, S: Array) -> tuple[Array, Array]:
        layers = [layer.reshape(len(S), -1) for layer in self.recall(a=S)]
        return np.hstack(layers).astype(np.int8), np.full(len(S), SETTLED)

    def score(self, x: ArrayLike, y: ArrayLike | None = None) -> float:
        """The share of the cues on a that bring back their `y` on b."""
        if y is None:
            raise ValueError("A BAM is scored on pairs: score(As, Bs).")
        _, a, b = self.cue(x, y)
        return float(self.same(self.layers(self.settle(a)[0])[1], b).mean())

    def passes(self, a: ArrayLike | None = None, b: ArrayLike | None = None) -> Iterator[Pass]:
        """The cue, then each pass up to one that changes nothing. E falls, so that comes."""
        now = self.cue(a, b)
        yield now
        by_layer = self.update == "layer"
        steps = self.by_layers(now, a is None) if by_layer else self.by_neurons(now)
        for t, new in enumerate(steps):
            yield new
            both_asked = t > 0 or not by_layer
            if both_asked and np.array_equal(new.a, now.a) and np.array_equal(new.b, now.b):
                return
            now = new

    def by_layers(self, cue: Pass, from_b: bool) -> Iterator[Pass]:
        _, a, b = cue
        kinds: list[PassKind] = ["forward", "feedback"]
        for kind in islice(cycle(kinds), from_b, None):
            a, b = (a, self.forward(a, b)) if kind == "forward" else (self.feedback(a, b), b)
            yield Pass(kind, a, b)

    def by_neurons(self, cue: Pass) -> Iterator[Pass]:
        _, a, b = cue
        joined = None if self.small(a, b) else fast.joined(self.A, self.B)
        rng = np.random.default_rng(self._seed)
        while True:
            order = rng.permutation(self.P.shape[1])
            if joined:
                a, b = fast.sweep(joined, a, b, order)
            else:
                layers = model.sweep(self.W, a[0].copy(), b[0].copy(), order.tolist())
                a, b = (layer[None] for layer in layers)
            yield Pass("sweep", a, b)

    def recall(self, a: ArrayLike | None = None, b: ArrayLike | None = None) -> tuple[Array, Array]:
        """Both layers once they have settled, from a cue on either or both."""
        *_, last = self.passes(a, b)
        _, shape_a, shape_b = self.shapes(a, b)
        return widen(last.a).reshape(shape_a), widen(last.b).reshape(shape_b)

    def run(self, a: ArrayLike | None = None, b: ArrayLike | None = None) -> PairRun:
        batch, *shapes = self.shapes(a, b)
        if batch:
            raise ValueError("run follows one cue. For a batch, use recall.")
        passes = list(self.passes(a, b))
        steps = [
            Pass(kind, *(Pictures(widen(x).reshape(n)) for x, n in zip(ab, shapes, strict=True)))
            for kind, *ab in passes
        ]
        energies = np.array([self.energy(step.a, step.b) for step in steps])
        return PairRun(steps, energies, self.identify(passes[-1].state))

    def cue(self, a: ArrayLike | None, b: ArrayLike | None) -> Pass:
        """The layers as checked rows, with zeros where there is no cue."""
        _, shape_a, shape_b = self.shapes(a, b)
        return Pass(
            "cue",
            as_states(np.zeros(shape_a) if a is None else a, self.shape, "cue a")[0],
            as_states(np.zeros(shape_b) if b is None else b, self.shape_b, "cue b")[0],
        )

    def shapes(self, a: ArrayLike | None, b: ArrayLike | None) -> list[tuple[int, ...]]:
        """The shapes of the batch and of the two results."""
        layers = [(a, self.shape, "cue a"), (b, self.shape_b, "cue b")]
        batches = {as_states(x, shape, name)[1] for x, shape, name in layers if x is not None}
        if len(batches) != 1:
            raise ValueError("Give a cue: a=…, b=…, or the same number of each.")
        (batch,) = batches
        return [batch, *(batch + shape if x is None else np.shape(x) for x, shape, _ in layers)]
