"""The applet tab. It is the first screen, so it imports as little as it can."""

from typing import Any

import numpy as np

from hebblab.bridge.wire import ink
from hebblab.core.arrays import Array, dot
from hebblab.core.ink import grey_levels, on_or_off
from hebblab.core.latest import Latest, neurons_shown
from hebblab.core.verdict import identify
from hebblab.models.applet.model import Associator, binarize

latest = Latest[tuple[Associator, Array]]()


def fitted(patterns: list[Array]) -> tuple[Associator, Array]:
    def fit() -> tuple[Associator, Array]:
        P = np.stack([on_or_off(pattern) for pattern in patterns])
        return Associator().fit(P), P.reshape(len(P), -1)

    return latest.get(patterns, None, fit)


def answer(patterns: list[Array], input: Array) -> dict[str, Any]:
    net, P = fitted(patterns)
    A = net.response(grey_levels(input))
    output = binarize(A).astype(np.int8)
    ties = int(np.count_nonzero(A == 0))
    return {
        "output": ink(output),
        "ties": ties,
        "marks": (A == 0).view(np.int8) if ties else None,
        "overlaps": [2 * np.count_nonzero(p == output.ravel()) / A.size - 1 for p in P],
        "verdict": identify(output.ravel(), P)._asdict(),
    }


def weights(patterns: list[Array]) -> dict[str, Any]:
    _, P = fitted(patterns)
    shown = neurons_shown(P.shape[1])
    part = Associator().fit(P[:, shown])
    return {"P": ink(P[:, shown].T), "W": part.weights, "every": shown.step}


def arithmetic(patterns: list[Array], input: Array, neuron: int) -> dict[str, Any]:
    """The numbers behind the answer, and behind one neuron's part in it."""
    net, _ = fitted(patterns)
    I = grey_levels(input)
    A, shown = net.response(I), neurons_shown(I.size)
    synapses = dot(net.P[:, [neuron]].T, net.P)[0]
    return {
        "I": ink(I.ravel()[shown, None] / 3),
        "A": A.ravel()[shown, None],
        "response": A,
        "matches": dot(net.P, I.reshape(-1, 1))[:, 0].tolist(),
        "neuron": neuron,
        "synapses": synapses.reshape(I.shape),
        "terms": list(zip(synapses[:64].tolist(), I.ravel()[:64].tolist(), strict=True)),
        "sum": A.ravel()[neuron],
    }
