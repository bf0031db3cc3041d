import numpy as np

from hebblab import Perceptron
from hebblab.core.arrays import dot


def images_per_second(hidden: int, classes: int, batch: int) -> float:
    """All of `fit`. The labels are random, so it never reaches its goal early."""
    images, labels = np.random.default_rng().random((640, 960)), np.arange(640) % classes
    images[1] = images[0]
    epochs = 40 if batch > 1 else 4
    net = Perceptron(
        hidden=hidden, batch_size=batch, epochs=epochs, rate=0.1 if batch > 1 else 0.01
    )
    return epochs * len(images) / seconds(lambda: net.fit(images, labels))


def ceiling(hidden: int, batch: int) -> float:
    """Images a second if a step were nothing but the first layer's two products."""
    X, W, delta = (np.ones(n, np.float32) for n in [(batch, 960), (hidden, 960), (batch, hidden)])
    return 500 * batch / seconds(lambda: [(dot(X, W.T), dot(delta.T, X))[0] for _ in range(500)])


def epoch(count: int, side: int) -> float:
    images = np.random.default_rng().random((count, side, side), np.float32)
    return seconds(lambda: Perceptron(epochs=1).fit(images, np.arange(count) % 10), 1)
