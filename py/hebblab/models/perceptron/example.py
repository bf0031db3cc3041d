"""One image's way through the perceptron, and what backpropagation would make of it."""

from typing import Any

import numpy as np

from hebblab.bridge.wire import grey_ink
from hebblab.core.arrays import as_picture
from hebblab.files.fitting import fit, resize, shrunk
from hebblab.models.perceptron.backprop import ACTIVATIONS, LOSSES, Layer, forward, gradient
from hebblab.models.perceptron.training import opened


def look(lesson: dict[str, Any], label: str | None, explain: bool) -> dict[str, Any]:
    space, net = opened(lesson)
    shape = as_picture(net.shape)
    image = fit(space.x, shape)
    outputs = net.forward(net.inputs(image.ravel()))
    answer = {
        "input": grey_ink(image),
        "hidden": outputs[1][0].tolist() if net.hidden else [],
        "scores": outputs[-1][0].tolist(),
        "classes": net.classes.tolist(),
        "guess": int(outputs[-1].argmax()),
    }
    if not explain:
        return answer

    if label is None and space.settings.perceptron.input is None:
        label = str(space.data.labels[space.data.example])
    if label not in answer["classes"]:
        label = str(net.classes[outputs[-1].argmax()])
    T, loss = net.targets([str(label)]), LOSSES[net.loss]
    deltas = net.backward(outputs, T)
    changes = [gradient(x, -net.rate * delta) for x, delta in zip(outputs, deltas, strict=False)]
    unit = int(np.abs(deltas[0]).argmax())
    row, column = np.unravel_index(np.abs(changes[-1].W).argmax(), changes[-1].W.shape)
    step = {
        "label": label,
        "rate": net.rate,
        "targets": T[0].tolist(),
        "loss": loss.total(outputs[-1], T),
        "deltas": deltas[-1][0].tolist(),
        "hiddenDeltas": deltas[0][0].tolist() if net.hidden else [],
        "unit": unit,
        "unitChange": resize(changes[0].W[unit].reshape(shape), shrunk(shape, 64)).copy(),
        "outputChange": changes[-1].W.copy() if net.hidden else None,
        "largest": {
            "to": row,
            "from": column,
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
    return answer | {"step": step | {"lossAfter": loss.total(after, T)}}
