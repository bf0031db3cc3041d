"""The Perceptron class: its settings, the scaling of its inputs, and when training stops."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from hebblab.core.arrays import Array, Shape, as_rows, as_stack, check_choice, check_range
from hebblab.core.model import Model, check_seed, draw_seed
from hebblab.models.perceptron import model, network_file
from hebblab.models.perceptron.model import ACTIVATIONS, LOSSES, Layer, backward, forward
from hebblab.models.perceptron.network_file import File, Progress

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

# Inputs are scaled to this length whatever their size, so one rate suits 5×7 and 500×500.
INPUT_LENGTH = 3.0


class Diverged(ValueError):
    pass


@dataclass(eq=False)
class Perceptron(Model):
    hidden: int = 32  # 0 leaves the hidden layer out
    seed: int | None = 0
    activation: str = "tanh"
    loss: str = "cross-entropy"
    rate: float = 0.1
    momentum: float = 0.9
    batch_size: int = 16
    spread: float = 0.5  # of the starting weights
    accuracy: float = 1.0  # stop once this share of the training images is right
    epochs: int = 200

    def check(self) -> None:
        check_choice("activation", self.activation, ACTIVATIONS)
        check_choice("loss", self.loss, LOSSES)
        for name in "hidden", "rate", "spread", "epochs":
            check_range(name, getattr(self, name), 0)
        check_range("momentum", self.momentum, 0, 0.999)
        check_range("batch size", self.batch_size, 1)
        check_range("accuracy", self.accuracy, 0, 1)
        check_seed(self.seed)

    def changed(self, name: str) -> None:
        if name == "seed":
            self._seed = draw_seed(self.seed)
        if name == "accuracy":
            self.progress.reached = False

    def check_layers(self) -> None:
        """`hidden` may change on the way to another `fit`, but it can't change trained weights."""
        hidden = len(self.layers[0].b) if len(self.layers) > 1 else 0
        if hidden != self.hidden:
            raise ValueError(
                f"This network was fitted with hidden={hidden}. Call fit for hidden={self.hidden}."
            )

    def fit(self, images: ArrayLike, labels: ArrayLike) -> Self:
        self.start(images, labels)
        for _ in self.train(self.inputs(images), self.targets(labels)):
            pass
        return self

    def start(self, images: ArrayLike, labels: ArrayLike) -> Self:
        """Take the classes and the input scaling from the training set, and draw the weights."""
        X, shape = as_stack(images, "images")
        classes = np.unique(as_labels(labels, len(X)))
        if len(classes) < 2:
            raise ValueError("Training needs images of at least two classes.")
        self.classes, self._seed = classes, draw_seed(self.seed)
        self.learned = np.empty(0, np.uint64)  # digests of image files: see data.py
        self.fitting = ""  # how those were brought to its size, which an input must be too
        self.mean = X.mean(axis=0, dtype=float).astype(np.float32)
        length = np.sqrt(np.mean([np.square(x - self.mean).sum(dtype=float) for x in X]))
        self.scale = float(INPUT_LENGTH / length) if length else 1.0
        rng = np.random.default_rng(self._seed)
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
        X = np.subtract(self.rows(images)[0], self.mean, dtype=np.float32)
        X *= self.scale
        return X

    def rows(self, images: ArrayLike) -> tuple[Array, Shape]:
        self.check_layers()
        X, batch = as_rows(images, self.shape, "image")
        if len(self.shape) == 1 and not batch and np.ndim(images) == 2:
            raise ValueError(
                f"The network learned vectors of {X.size} values, so a table needs {X.size} "
                f"columns, but this one has shape {np.shape(images)}. Is it one picture? Ravel it."
            )
        return X, batch

    def targets(self, labels: ArrayLike) -> Array:
        """For each label, 1 at its class and 0 at the others."""
        return (np.asarray(labels)[:, None] == self.classes).astype(np.float32)

    def forward(self, X: Array) -> list[Array]:
        return forward(self.layers, X, ACTIVATIONS[self.activation], LOSSES[self.loss])

    def backward(self, outputs: list[Array], T: Array) -> list[Array]:
        return backward(self.layers, outputs, T, ACTIVATIONS[self.activation], LOSSES[self.loss])

    def learn(self, X: Array, T: Array) -> Array:
        return model.learn(self, X, T)

    def train(self, X: Array, T: Array) -> Iterator[None]:
        """Go on training, with a pause after every few batches and at the end of each epoch."""
        now = self.progress
        few = max(1, 2**22 // (self.batch_size * self.layers[0].W.size))
        while not self.finished:
            order = np.random.default_rng([self._seed, now.epoch + 1]).permutation(len(X))
            batches = model.epoch(self, X, T, order[now.seen :])
            while now.seen < len(X):
                with np.errstate(all="ignore"):
                    Y = np.vstack(list(islice(batches, few)))
                self.check_finite(Y)
                loss, right = self.measure(Y, T[order[now.seen : now.seen + len(Y)]])
                now.seen += len(Y)
                now.loss += loss
                now.right += right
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
        batch = self.rows(images)[1]
        return self.forward(self.inputs(images))[-1].reshape(*batch, len(self.classes))

    def predict(self, images: ArrayLike) -> Any:
        return self.classes[self.scores(images).argmax(axis=-1)]

    def score(self, images: ArrayLike, labels: ArrayLike) -> float:
        """The share of the images that it gets right."""
        answers = np.ravel(self.predict(images))
        return float((answers == as_labels(labels, len(answers))).mean())

    @property
    def classes_(self) -> Array:
        """scikit-learn's name for them."""
        return self.classes

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags  # type: ignore[import-untyped]

        tags = super().__sklearn_tags__()
        tags.estimator_type, tags.classifier_tags = "classifier", ClassifierTags()
        return tags

    def save(self, file: File) -> None:
        """Write the network as .npz."""
        self.check_layers()
        network_file.save(self, self.get_params() | {"seed": self._seed}, file)

    @classmethod
    def load(cls, file: File) -> Self:
        net = network_file.load(cls, file)
        net.changed("seed")
        return net


def as_labels(labels: ArrayLike, count: int) -> Array:
    """Names of classes: all text, or all whole numbers."""
    given = labels if isinstance(labels, np.ndarray) else np.asarray(labels, object)
    if given.shape != (count,):
        raise ValueError(f"{count} images need {count} labels, not shape {given.shape}.")
    if given.dtype.kind in "biuSU":
        return given
    values = given.tolist()
    text = isinstance(values[0], str | bytes)
    for n, label in enumerate(values):
        if isinstance(label, str | bytes):
            problem = None if text else "they can't be partly numbers and partly text"
        elif not isinstance(label, int | float | np.number | np.bool_) or label != label:
            problem = "every image needs one"
        elif text:
            problem = "they can't be partly text and partly numbers"
        else:
            problem = None if float(label).is_integer() else "a number must be a whole one"
        if problem:
            raise ValueError(f"Labels name classes, so {problem}. Label {n} is {label!r}.")
    return np.array(values)
