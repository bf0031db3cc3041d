"""A perceptron with one hidden layer, trained by backpropagation in small batches."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from hebblab.core.arrays import Array, Model, as_rows, as_stack, check_choice, check_range
from hebblab.models.perceptron.backprop import (
    ACTIVATIONS,
    LOSSES,
    Layer,
    backward,
    descend,
    forward,
    gradient,
)

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from hebblab.models.perceptron.network_file import File

# Inputs are scaled to this length whatever their size, so one rate suits 5×7 and 500×500.
INPUT_LENGTH = 3.0


class Diverged(ValueError):
    pass


@dataclass
class Progress:
    """How far training has come: enough to go on exactly where it paused."""

    epoch: int = 0
    seen: int = 0  # examples so far in this epoch, of which…
    right: int = 0
    loss: float = 0.0
    reached: bool = False  # the chosen accuracy
    history: list[dict[str, float]] = field(default_factory=list)


@dataclass(eq=False)
class Perceptron(Model):
    hidden: int = 32  # 0 leaves the hidden layer out
    seed: int = 0
    activation: str = "tanh"
    loss: str = "cross-entropy"
    rate: float = 0.1
    momentum: float = 0.9
    batch_size: int = 16
    spread: float = 0.5  # of the starting weights
    accuracy: float = 1.0  # stop once this share of the training images is right
    epochs: int = 200

    def __post_init__(self) -> None:
        check_choice("activation", self.activation, ACTIVATIONS)
        check_choice("loss", self.loss, LOSSES)
        for name in "hidden", "seed", "rate", "spread", "epochs":
            check_range(name, getattr(self, name), 0)
        check_range("momentum", self.momentum, 0, 0.999)
        check_range("batch size", self.batch_size, 1)
        check_range("accuracy", self.accuracy, 0, 1)

    def fit(self, images: ArrayLike, labels: ArrayLike) -> Self:
        self.start(images, labels)
        for _ in self.train(self.inputs(images), self.targets(labels)):
            pass
        return self

    def start(self, images: ArrayLike, labels: ArrayLike) -> Self:
        """Take the classes and the input scaling from the training set, and draw the weights."""
        X, shape = as_stack(images, "images")
        if np.shape(labels) != (len(X),):
            raise ValueError(f"{len(X)} images need {len(X)} labels, not shape {np.shape(labels)}.")
        self.classes = np.unique(np.asarray(np.asarray(labels).tolist()))
        if len(self.classes) < 2:
            raise ValueError("Training needs images of at least two classes.")
        self.mean = X.mean(axis=0, dtype=float).astype(np.float32)
        length = np.sqrt(np.mean([np.square(x - self.mean).sum(dtype=float) for x in X]))
        self.scale = float(INPUT_LENGTH / length) if length else 1.0
        rng = np.random.default_rng(self.seed)
        sizes = [n for n in (X.shape[1], self.hidden, len(self.classes)) if n]
        self.layers = []
        for inputs, neurons in pairwise(sizes):
            W = rng.random((neurons, inputs), np.float32)
            W -= 0.5
            W *= 2 * self.spread * (3 / inputs) ** 0.5
            b = rng.uniform(-self.spread, self.spread, neurons).astype(np.float32)
            self.layers.append(Layer(W, b))
        self.velocities = [Layer(np.zeros_like(W), np.zeros_like(b)) for W, b in self.layers]
        self.progress, self.shape = Progress(), shape
        return self

    def inputs(self, images: ArrayLike) -> Array:
        """Images as rows, less the mean training image and scaled."""
        X = np.subtract(as_rows(images, self.shape, "image")[0], self.mean, dtype=np.float32)
        X *= self.scale
        return X

    def targets(self, labels: ArrayLike) -> Array:
        """For each label, 1 at its class and 0 at the others."""
        return (np.asarray(labels)[:, None] == self.classes).astype(np.float32)

    def forward(self, X: Array) -> list[Array]:
        return forward(self.layers, X, ACTIVATIONS[self.activation], LOSSES[self.loss])

    def backward(self, outputs: list[Array], T: Array) -> list[Array]:
        return backward(self.layers, outputs, T, ACTIVATIONS[self.activation], LOSSES[self.loss])

    def learn(self, X: Array, T: Array) -> Array:
        """One step down the gradient of a batch's mean loss. Returns the outputs before it."""
        outputs = self.forward(X)
        rate, momentum = np.float32(self.rate / len(X)), np.float32(self.momentum)
        for n, delta in enumerate(self.backward(outputs, T)):
            layer, velocity = self.layers[n], self.velocities[n]
            step = gradient(outputs[n], delta * rate)
            descend(layer.W, velocity.W, step.W, momentum)
            descend(layer.b, velocity.b, step.b, momentum)
        return outputs[-1]

    def train(self, X: Array, T: Array) -> Iterator[None]:
        """Go on training, with a pause after every few batches and at the end of each epoch."""
        now = self.progress
        stretch = self.batch_size * max(1, 2**22 // (self.batch_size * self.layers[0].W.size))
        while not self.finished:
            order = np.random.default_rng([self.seed, now.epoch + 1]).permutation(len(X))
            while now.seen < len(X):
                rows = order[now.seen : now.seen + stretch]
                batches = (
                    rows[i : i + self.batch_size] for i in range(0, len(rows), self.batch_size)
                )
                with np.errstate(all="ignore"):
                    Y = np.vstack([self.learn(X.take(b, 0), T.take(b, 0)) for b in batches])
                self.check_finite(Y)
                loss, right = self.measure(Y, T[rows])
                now.seen, now.loss, now.right = (
                    now.seen + len(rows),
                    now.loss + loss,
                    now.right + right,
                )
                if now.seen < len(X):
                    yield
            self.end_epoch(X, T)
            yield

    def end_epoch(self, X: Array, T: Array) -> None:
        now = self.progress
        accuracy = now.right / len(X)
        now.history.append({"loss": now.loss / len(X), "accuracy": accuracy})
        # The count was taken while the weights moved, so confirm it with the weights at rest.
        now.reached = accuracy >= self.accuracy and self.evaluate(X, T)[1] >= self.accuracy
        now.epoch, now.seen, now.right, now.loss = now.epoch + 1, 0, 0, 0.0

    @property
    def finished(self) -> bool:
        return self.progress.reached or self.progress.epoch >= self.epochs

    def measure(self, Y: Array, T: Array) -> tuple[float, int]:
        """The total loss, and how many answers are right."""
        return LOSSES[self.loss].total(Y, T), int(T[np.arange(len(T)), Y.argmax(axis=1)].sum())

    def evaluate(self, X: Array, T: Array) -> tuple[float, float]:
        """The mean loss and the accuracy."""
        loss, right = self.measure(self.forward(X)[-1], T)
        return loss / len(X), right / len(X)

    def check_finite(self, Y: Array) -> None:
        """A weight in the thousands is on its way to infinity, and stopping now keeps NaN out."""
        last = self.layers[-1]
        if not (np.isfinite(Y).all() and np.abs(last.W).max() < 1e3):
            raise Diverged(
                f"Training diverged in epoch {self.progress.epoch + 1}: the weights grew without "
                f"bound. Try a rate of {min(self.rate / 10, 0.1):g}, or less momentum."
            )

    def scores(self, images: ArrayLike) -> Array:
        """The output neurons, in the order of `classes`."""
        batch = as_rows(images, self.shape, "image")[1]
        return self.forward(self.inputs(images))[-1].reshape(*batch, len(self.classes))

    def predict(self, images: ArrayLike) -> Any:
        return self.classes[self.scores(images).argmax(axis=-1)]

    def save(self, file: File) -> None:
        """Write the network as .npz."""
        from hebblab.models.perceptron.network_file import save

        save(self, file)

    @staticmethod
    def load(file: File) -> Perceptron:
        from hebblab.models.perceptron.network_file import load

        return load(file)
