"""The applet tab. It is the first screen, so it imports little and reads no lesson."""

from typing import TypedDict

import numpy as np

from hebblab.core.arrays import Array, dot
from hebblab.core.cache import Latest
from hebblab.core.ink import grey_levels, ink, on_or_off
from hebblab.core.messages import (
    Grid,
    Picture,
    Sample,
    VerdictMessage,
    neurons_drawn,
    operation,
    sample_of,
    worded,
)
from hebblab.core.pictures import Pictures
from hebblab.core.verdict import identify
from hebblab.core.workspace import Workspace, whole
from hebblab.models.applet.model import Associator, binarize, hebb


class Space(Workspace[None]):
    name, model = "applet", Associator

    @property
    def x(self) -> Pictures:
        return whole(grey_levels(np.asarray(self.settings.input)))

    def script(self) -> str:
        return """from hebblab import Associator

net = Associator().fit(patterns)
print(net.response(x))
show(net.recall(x))
"""


latest = Latest[tuple[Associator, Array]]()


def fitted(patterns: list[Array]) -> tuple[Associator, Array]:
    def fit() -> tuple[Associator, Array]:
        P = np.stack([on_or_off(pattern) for pattern in patterns])
        return Associator().fit(P), P.reshape(len(P), -1)

    return latest.get(patterns, None, fit)


class AppletAnswer(TypedDict):
    output: Picture
    ties: int
    marks: Grid | None  # 1 at each tie
    overlaps: list[float]
    verdict: VerdictMessage


@operation
def answer(patterns: list[Picture], input: Picture, names: list[str]) -> AppletAnswer:
    net, P = fitted(patterns)
    A = net.response(grey_levels(input))
    output = binarize(A).astype(np.int8)
    ties = int(np.count_nonzero(A == 0))
    return {
        "output": ink(output),
        "ties": ties,
        "marks": (A == 0).view(np.int8) if ties else None,
        "overlaps": [2 * int(np.count_nonzero(p == output.ravel())) / A.size - 1 for p in P],
        "verdict": worded(identify(output.ravel(), P), names),
    }


class AppletWeights(TypedDict):
    P: Picture
    W: Grid
    every: int
    sample: Sample | None


@operation
def weights(patterns: list[Picture]) -> AppletWeights:
    net, P = fitted(patterns)
    N = P.shape[1]
    drawn = neurons_drawn(N)
    W = hebb(net.P[:, drawn].copy())
    return {"P": ink(P[:, drawn].T), "W": W, "every": drawn.step, "sample": sample_of(N, N)}


class Arithmetic(TypedDict):
    I: Picture
    A: Grid
    response: Grid
    matches: list[int]
    neuron: int
    synapses: Grid
    terms: list[tuple[int, int]]
    sum: int


@operation
def arithmetic(patterns: list[Picture], input: Picture, neuron: int) -> Arithmetic:
    """The numbers behind the answer, and behind one neuron's part in it."""
    net, _ = fitted(patterns)
    I = grey_levels(input)
    A, drawn = net.response(I), neurons_drawn(I.size)
    synapses = dot(net.P[:, [neuron]].T, net.P)[0]
    return {
        "I": ink(I.ravel()[drawn, None] / 3),
        "A": A.ravel()[drawn, None],
        "response": A,
        "matches": dot(net.P, I.reshape(-1, 1))[:, 0].tolist(),
        "neuron": neuron,
        "synapses": synapses.reshape(I.shape),
        "terms": list(zip(synapses[:64].tolist(), I.ravel()[:64].tolist(), strict=True)),
        "sum": int(A.ravel()[neuron]),
    }
