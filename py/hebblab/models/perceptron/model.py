"""Backpropagation, written out.

Each row of X is one example; each row of W is one neuron.

forward     y = f(W·x + b), layer after layer
backward    δ = ∂loss/∂(W·x + b), from the last layer to the first
gradient    ∂loss/∂W = δ·xᵀ and ∂loss/∂b = δ
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol

import numpy as np

from hebblab.core.arrays import Array, dot


class Layer(NamedTuple):
    W: Array
    b: Array


class Activation(NamedTuple):
    f: Callable[[Array], Array]
    slope: Callable[[Array], Array]  # f′, from f's own output


class Loss(NamedTuple):
    output: Callable[[Array], Array]  # the last layer's f
    total: Callable[[Array, Array], float]  # from the outputs Y and the targets T
    delta: Callable[[Array, Array], Array]


class Network(Protocol):
    layers: list[Layer]
    velocities: list[Layer]
    activation: str
    loss: str
    rate: float
    momentum: float
    batch_size: int

    def learn(self, X: Array, T: Array) -> Array: ...


def logistic(z: Array) -> Array:
    return 1 / (1 + np.exp(np.minimum(-z, 80)))


def softmax(z: Array) -> Array:
    e = np.exp(z - z.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


ACTIVATIONS = {
    "tanh": Activation(np.tanh, lambda y: 1 - y * y),
    "logistic": Activation(logistic, lambda y: y * (1 - y)),
    "relu": Activation(lambda z: np.maximum(z, 0), lambda y: y > 0),
}

LOSSES = {
    "cross-entropy": Loss(
        softmax,
        total=lambda Y, T: -float((T * np.log(np.maximum(Y, 1e-30))).sum()),
        delta=lambda Y, T: Y - T,
    ),
    "squared": Loss(
        logistic,
        total=lambda Y, T: float(((Y - T) ** 2).sum()) / 2,
        delta=lambda Y, T: (Y - T) * Y * (1 - Y),
    ),
}


def forward(layers: list[Layer], X: Array, activation: Activation, loss: Loss) -> list[Array]:
    """The input, then the output of each layer."""
    outputs = [X]
    for layer in layers:
        f = loss.output if layer is layers[-1] else activation.f
        outputs.append(f(dot(outputs[-1], layer.W.T) + layer.b))
    return outputs


def backward(
    layers: list[Layer], outputs: list[Array], T: Array, activation: Activation, loss: Loss
) -> list[Array]:
    """Each layer's δ. A hidden neuron takes the blame of the neurons it feeds, by its weights."""
    deltas = [loss.delta(outputs[-1], T)]
    for n in range(len(layers) - 1, 0, -1):
        deltas.insert(0, dot(deltas[0], layers[n].W) * activation.slope(outputs[n]))
    return deltas


def gradient(X: Array, delta: Array) -> Layer:
    """For the layer whose input is X, summed over the examples."""
    return Layer(dot(delta.T, X), delta.sum(axis=0))


def descend(weights: Array, velocity: Array, step: Array, momentum: np.float32) -> None:
    """In place. A step is the gradient times the rate."""
    velocity *= momentum
    velocity -= step
    weights += velocity


def learn(net: Network, X: Array, T: Array) -> Array:
    """One step down the gradient of a batch's mean loss. Returns the outputs before it."""
    activation, loss = ACTIVATIONS[net.activation], LOSSES[net.loss]
    rate, momentum = np.float32(net.rate / len(X)), np.float32(net.momentum)
    outputs = forward(net.layers, X, activation, loss)
    for n, delta in enumerate(backward(net.layers, outputs, T, activation, loss)):
        layer, velocity = net.layers[n], net.velocities[n]
        step = gradient(outputs[n], delta * rate)
        descend(layer.W, velocity.W, step.W, momentum)
        descend(layer.b, velocity.b, step.b, momentum)
    return outputs[-1]


def epoch(net: Network, X: Array, T: Array, order: Array) -> Iterator[Array]:
    """Learn from every example once, a batch at a time."""
    for start in range(0, len(order), net.batch_size):
        batch = order[start : start + net.batch_size]
        yield net.learn(X.take(batch, axis=0), T.take(batch, axis=0))
