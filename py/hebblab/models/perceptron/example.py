"""One image's way through the perceptron, and what backpropagation would make of it."""

from typing import NotRequired, TypedDict

import numpy as np

from hebblab.core.arrays import as_picture
from hebblab.core.ink import grey_ink
from hebblab.core.lesson import Lesson
from hebblab.core.messages import Grid, Picture, operation
from hebblab.files.fitting import resize, shrunk
from hebblab.models.perceptron.handlers import Space
from hebblab.models.perceptron.model import ACTIVATIONS, LOSSES, Layer, forward, gradient

WeightChange = TypedDict(
    "WeightChange", {"to": int, "from": int, "input": float, "weight": float, "change": float}
)


class BackpropStep(TypedDict):
    label: str
    rate: float
    targets: list[float]
    loss: float
    lossAfter: float
    deltas: list[float]
    hiddenDeltas: list[float]
    unit: int
    unitChange: Grid
    outputChange: Grid | None
    largest: WeightChange


class Example(TypedDict):
    input: Picture
    hidden: list[float]
    scores: list[float]
    classes: list[str]
    guess: int
    step: NotRequired[BackpropStep]


@operation
def look(lesson: Lesson, label: str | None, explain: bool) -> Example:
    space = Space(lesson)
    net = space.cached()
    shape = as_picture(net.shape)
    image = space.input_for(net)
    outputs = net.forward(net.inputs(image.ravel()))
    answer: Example = {
        "input": grey_ink(image),
        "hidden": outputs[1][0].tolist() if net.hidden else [],
        "scores": outputs[-1][0].tolist(),
        "classes": net.classes.tolist(),
        "guess": int(outputs[-1].argmax()),
    }
    if not explain:
        return answer

    if label is None and space.section.input is None:
        label = str(space.data.labels[space.data.example])
    if label not in answer["classes"]:
        label = str(net.classes[outputs[-1].argmax()])
    T, loss = net.targets([str(label)]), LOSSES[net.loss]
    deltas = net.backward(outputs, T)
    changes = [gradient(x, -net.rate * delta) for x, delta in zip(outputs, deltas, strict=False)]
    unit = int(np.abs(deltas[0]).argmax())
    row, column = np.unravel_index(np.abs(changes[-1].W).argmax(), changes[-1].W.shape)
    step: BackpropStep = {
        "label": str(label),
        "rate": net.rate,
        "targets": T[0].tolist(),
        "loss": loss.total(outputs[-1], T),
        "lossAfter": 0,
        "deltas": deltas[-1][0].tolist(),
        "hiddenDeltas": deltas[0][0].tolist() if net.hidden else [],
        "unit": unit,
        "unitChange": resize(changes[0].W[unit].reshape(shape), shrunk(shape, 64)).copy(),
        "outputChange": changes[-1].W.copy() if net.hidden else None,
        "largest": {
            "to": int(row),
            "from": int(column),
            "input": outputs[-2][0, column],
            "weight": net.layers[-1].W[row, column],
            "change": changes[-1].W[row, column],
        },
    }
    moved = [
        Layer(np.add(change.W, layer.W, out=change.W), change.b + layer.b)
        for change, layer in zip(changes, net.layers, strict=True)
    ]
    after = forward(moved, outputs[0], ACTIVATIONS[net.activation], loss)[-1]
    step["lossAfter"] = loss.total(after, T)
    return answer | {"step": step}
