"""Patterns to store, and fresh copies of a memory to store them in."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy, deepcopy
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from hebblab.core.arrays import Array, Shape, as_patterns, as_picture, check_range
from hebblab.core.ink import on_off_or_unknown, on_or_off
from hebblab.core.memory import Memory, as_memory
from hebblab.core.model import chosen
from hebblab.models.hopfield.network import Hopfield

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Network = Any  # a Memory, or any object with `fit` and `recall`
Networks = Network | Sequence[Network] | dict[str, Network]


@dataclass
class Source:
    """Given patterns, or random ones. A BAM pairs them with `partners`, or with random ones."""

    neurons: int = 100
    activity: float = 0.5
    patterns: ArrayLike | None = None
    partners: ArrayLike | None = None
    names: Sequence[str] = ()  # by default, those that read_patterns gave

    def __post_init__(self) -> None:
        check_range("number of neurons", self.neurons, 2)
        check_range("activity", self.activity, 0, 1)
        self.P, self.shape = self.given(self.patterns)
        self.B, self.partner_shape = self.given(self.partners)
        self.neurons = self.shape[0] * self.shape[1]

    def name(self, k: int) -> str:
        names = self.names or getattr(self.patterns, "names", ())
        return names[k] if k < len(names) else f"pattern {k + 1}"

    def given(self, patterns: ArrayLike | None) -> tuple[Array | None, Shape]:
        """With the shape to draw one in: for random patterns, as near to square as N allows."""
        if patterns is not None:
            P, shape = as_patterns(patterns)
            self.neurons = P.shape[1]
            return P, as_picture(shape)
        rows = max(n for n in range(1, int(self.neurons**0.5) + 1) if self.neurons % n == 0)
        return None, (rows, self.neurons // rows)

    def draw(self, given: Array | None, count: int, rng: np.random.Generator) -> Array:
        if given is None:
            return on_or_off(self.activity - rng.random((count, self.neurons), np.float32))
        if count > len(given):
            raise ValueError(f"Can't store {count} patterns: there are only {len(given)}.")
        return given[:count]


def copy_of(net: Network, **settings: Any) -> Network:
    """Of the same class, with those of the settings changed that it has."""
    plain = isinstance(net, Memory) and all(
        isinstance(v, str | int | float) for v in vars(net).values()
    )
    twin = copy(net) if plain else deepcopy(net)  # a trial must not share a list with the next
    for name, value in settings.items():
        if hasattr(twin, name):
            setattr(twin, name, value)
    return twin


def learn(net: Network, source: Source, count: int, rng: np.random.Generator) -> Memory:
    """A fresh copy of the network, with a seed of its own and `count` patterns stored."""
    P = source.draw(source.P, count, rng)
    memory = as_memory(copy_of(net, seed=int(rng.integers(2**31))))
    partners = [source.draw(source.B, count, rng)] if memory.paired else []
    memory.fit(P, *partners)
    return memory


def as_signs(S: Array) -> Array:
    """Experiments count pixels that are right, so a grey counts by its sign."""
    return on_off_or_unknown(S.round(6)) if S.dtype.kind == "f" else S.astype(np.int8, copy=False)


def labelled(networks: Networks) -> dict[str, Network]:
    """Each network under a name: what it is, and whatever settings are not the default."""
    if isinstance(networks, dict):
        return networks
    named: dict[str, Network] = {}
    for net in networks if isinstance(networks, Sequence) else [networks]:
        name = label(net)
        named[f"{name} ({len(named) + 1})" if name in named else name] = net
    return named


def label(net: Network) -> str:
    as_memory(net)
    settings, name = chosen(net), vars(type(net)).get("label", type(net).__name__)
    words = [settings.pop("rule", net.rule) if type(net) is Hopfield else name]
    for key, value in settings.items():
        key = key.replace("_", "-")
        words.append(key if value is True else value if key == "update" else f"{key} {value}")
    return ", ".join(map(str, words))
