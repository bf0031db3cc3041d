"""Patterns to store, and one way to question any model that has stored them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from hebblab.core.arrays import Array, Shape, as_patterns, as_picture, check_range
from hebblab.core.ink import on_off_or_unknown, on_or_off
from hebblab.core.memory import SETTLED
from hebblab.models.applet.model import Associator
from hebblab.models.bam.model import BAM
from hebblab.models.hopfield.model import Hopfield
from hebblab.models.modern.model import ModernHopfield

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Network = Associator | Hopfield | ModernHopfield | BAM
Networks = Network | Sequence[Network] | dict[str, Network]


@dataclass
class Source:
    """Given patterns, or random ones. A BAM pairs them with `partners`, or with random ones."""

    neurons: int = 100
    activity: float = 0.5
    patterns: ArrayLike | None = None
    partners: ArrayLike | None = None

    def __post_init__(self) -> None:
        check_range("number of neurons", self.neurons, 2)
        check_range("activity", self.activity, 0, 1)
        self.P, self.shape = self.given(self.patterns)
        self.B, self.partner_shape = self.given(self.partners)
        self.neurons = self.shape[0] * self.shape[1]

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


class Memory(NamedTuple):
    """A BAM's states are both of its layers, side by side. Its cues are the first layer."""

    net: Network
    cues: Array
    stored: Array
    settle: Callable[[Array], tuple[Array, Array]]  # cues → final states, and how each ended
    step: Callable[[], Array]  # the stored states after each neuron is asked once


def learn(net: Network, source: Source, count: int, rng: np.random.Generator) -> Memory:
    """A fresh copy of the network, with a seed of its own and `count` patterns stored."""
    P = source.draw(source.P, count, rng)
    seed = int(rng.integers(2**31))

    def at_rest(S: Array) -> tuple[Array, Array]:
        return S.astype(np.int8), np.full(len(S), SETTLED)

    match net:
        case Hopfield():
            classic = replace(net, seed=seed).fit(P)
            return Memory(classic, P, P, classic.settle, lambda: classic.step(P))
        case ModernHopfield():
            modern = replace(net).fit(P)

            def recall(S: Array) -> Array:
                return on_off_or_unknown(modern.recall(S).round(6))

            return Memory(
                modern, P, P, lambda S: at_rest(recall(S)), lambda: on_or_off(modern.sweep(P, 0))
            )
        case BAM():
            B = source.draw(source.B, count, rng)
            bam = replace(net, seed=seed).fit(P, B)
            return Memory(
                bam,
                P,
                np.hstack([P, B]),
                lambda S: at_rest(np.hstack(bam.recall(a=S))),
                lambda: np.hstack([bam.feedback(P, B), bam.forward(P, B)]),
            )
        case Associator():
            applet = Associator().fit(P)
            return Memory(
                applet, P, P, lambda S: at_rest(applet.recall(S)), lambda: applet.recall(P)
            )
    raise ValueError(f"Experiments need an Associator, a Hopfield network or a BAM, not {net!r}.")


def labelled(networks: Networks) -> dict[str, Network]:
    """Each network under a name: its rule, and whatever settings are not the default."""
    if isinstance(networks, dict):
        return networks
    named: dict[str, Network] = {}
    for net in networks if isinstance(networks, Sequence) else [networks]:
        name = label(net)
        named[f"{name} ({len(named) + 1})" if name in named else name] = net
    return named


def label(net: Network) -> str:
    if isinstance(net, Associator):
        return "applet"
    words = [getattr(net, "rule", "BAM" if isinstance(net, BAM) else "modern")]
    for field in fields(net):
        value = getattr(net, field.name)
        if field.name != "rule" and value != field.default:
            name = field.name.replace("_", "-")
            words.append(
                name if value is True else value if name == "update" else f"{name} {value}"
            )
    return ", ".join(words)
