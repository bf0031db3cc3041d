"""Kosko's bidirectional associative memory: two layers that recall each other.

    W = Σ a·bᵀ        b ← sign(Wᵀ·a)        a ← sign(W·b)        E = −aᵀWb

A tie keeps its state, and a layer with no cue starts at 0.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, islice
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from hebblab.core.arrays import (
    Array,
    Model,
    as_patterns,
    as_states,
    check_choice,
    check_matrix,
    dot,
)
from hebblab.core.memory import widen
from hebblab.core.pictures import Pictures, png
from hebblab.core.verdict import Verdict, identify
from hebblab.core.weights import Factored, exact_floats
from hebblab.models.hopfield.fast import decide, one_at_a_time
from hebblab.models.hopfield.updates import leaning

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


class Pass(NamedTuple):
    """Both layers after the "cue", a "forward" or "feedback" pass, or a "sweep" of neurons."""

    kind: str
    a: Array
    b: Array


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
class BAM(Model):
    update: str = "layer"  # or "neuron": one at a time, in random order across both layers
    seed: int = 0

    def __post_init__(self) -> None:
        check_choice("update", self.update, ("layer", "neuron"))

    def fit(self, As: ArrayLike, Bs: ArrayLike) -> Self:
        """Store the pairs (As[k], Bs[k])."""
        (A, shape), (B, self.shape_b) = as_patterns(As, "As"), as_patterns(Bs, "Bs")
        if len(A) != len(B):
            raise ValueError(f"Pairs need as many As as Bs, but there are {len(A)} and {len(B)}.")
        self.shape = shape
        self.A, self.B = np.split(exact_floats(np.hstack([A, B])), [A.shape[1]], axis=1)
        return self

    @property
    def weights(self) -> Array:
        """W, with a row for each neuron of a and a column for each neuron of b."""
        check_matrix(self.A.shape[1], self.B.shape[1])
        return dot(self.A.T, self.B).astype(np.int64)

    def forward(self, a: Array, b: Array) -> Array:
        return decide(dot(dot(a, self.A.T), self.B), *leaning(b))

    def feedback(self, a: Array, b: Array) -> Array:
        return decide(dot(dot(b, self.B.T), self.A), *leaning(a))

    def energy(self, a: ArrayLike, b: ArrayLike) -> Array:
        _, rows_a, rows_b = self.cue(a, b)
        aWb = np.einsum("ik,ik->i", dot(rows_a, self.A.T), dot(rows_b, self.B.T), dtype=float)
        return (-aWb).astype(np.int64).reshape(self.shapes(a, b)[0])[()]

    def stable(self) -> Array:
        """Which stored pairs neither pass would change."""
        A, B = self.A, self.B
        return (self.forward(A, B) == B).all(axis=1) & (self.feedback(A, B) == A).all(axis=1)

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
        for kind in islice(cycle(["forward", "feedback"]), from_b, None):
            a, b = (a, self.forward(a, b)) if kind == "forward" else (self.feedback(a, b), b)
            yield Pass(kind, a, b)

    def by_neurons(self, cue: Pass) -> Iterator[Pass]:
        """Side by side, the layers are one Hopfield network with no synapse inside a layer."""
        A = np.hstack([self.A, np.zeros_like(self.B)])
        B = np.hstack([np.zeros_like(self.A), self.B])
        W = Factored(np.vstack([A, B]), np.vstack([B, A]))
        S, rng = np.hstack([cue.a, cue.b]), np.random.default_rng(self.seed)
        while True:
            S = one_at_a_time(W, S, rng.permutation(S.shape[1]), leaning)
            yield Pass("sweep", *np.split(S, [self.A.shape[1]], axis=1))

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
        return PairRun(steps, energies, self.identify(passes[-1]))

    def identify(self, step: Pass) -> Verdict:
        return identify(np.hstack([step.a, step.b])[0], np.hstack([self.A, self.B]))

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
