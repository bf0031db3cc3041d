"""The perceptron tab: training, and how well the network does."""

import math
from collections.abc import Iterator
from dataclasses import asdict
from io import BytesIO
from time import perf_counter
from typing import Any

import msgspec
import numpy as np

from hebblab.bridge.exchange import Job
from hebblab.bridge.wire import grey_ink
from hebblab.core.arrays import Array, as_picture
from hebblab.core.attachment import Attachment
from hebblab.core.latest import Latest
from hebblab.datasets import Dataset
from hebblab.files.fitting import resize, shrunk
from hebblab.files.readers import naming
from hebblab.lessons.format import check_size, convert
from hebblab.lessons.settings import PerceptronSettings
from hebblab.lessons.workspace import PerceptronWorkspace
from hebblab.models.perceptron.model import Perceptron

DATA_SETTINGS = "data copies noise label_part test_share train_lists test_lists images seed"
latest_data, latest_net = Latest[Dataset](), Latest[Perceptron]()


def opened(lesson: dict[str, Any]) -> tuple[PerceptronWorkspace, Perceptron]:
    space = PerceptronWorkspace(convert(lesson))
    settings, pictures = space.settings.perceptron, [p.rows for p in space.settings.patterns]
    names = [p.name for p in space.settings.patterns]
    key = names, [getattr(settings, name) for name in DATA_SETTINGS.split()]
    space.data = latest_data.get(pictures, key, lambda: space.data)
    net_key = settings.network or (key, msgspec.structs.replace(settings, input=None))
    net = latest_net.get(pictures, net_key, lambda: space.net)
    net.classes = net.classes.astype(str)
    return space, net


def suits(net: Perceptron, data: Dataset) -> bool:
    same_size = net.mean.size == data.images[0].size
    return same_size and set(data.labels[data.train]) == set(net.classes)


def chunks(data: Dataset, rows: Array) -> Iterator[slice]:
    """A few images at a time, so that a large set is never held twice."""
    size = max(1, 2**20 // data.images[0].size)
    return (slice(start, start + size) for start in range(0, len(rows), size))


def prepared(net: Perceptron, data: Dataset, rows: Array) -> tuple[Array, Array]:
    X = np.empty((len(rows), net.mean.size), np.float32)
    for chunk in chunks(data, rows):
        X[chunk] = net.inputs(data.grey(rows[chunk]).reshape(-1, net.mean.size))
    return X, net.targets(data.labels[rows])


def aim(net: Perceptron, settings: PerceptronSettings) -> None:
    """The goal is the one thing that may change while a network is part-way trained."""
    net.progress.reached &= net.accuracy >= settings.accuracy
    net.accuracy, net.epochs = settings.accuracy, settings.epochs


def train(lesson: dict[str, Any], until: int | None) -> Job:
    """Yields the curves, and now and then the network, up to epoch `until`. Send True to pause."""
    space, net = opened(lesson)
    data = space.data
    latest_net.kept = None  # training changes it
    if not suits(net, data):
        net = space.untrained()
    aim(net, space.settings.perceptron)
    learning, testing = prepared(net, data, data.train), prepared(net, data, data.test)
    now = net.progress
    # Testing after every epoch would cost more than a tenth of the time when the test set is large.
    test_every = math.ceil(3 * len(data.test) / len(data.train))
    told, next_word, next_copy = now.epoch, 0.0, perf_counter() + 0.5

    def news(with_network: bool) -> dict[str, Any]:
        file = BytesIO()
        if with_network:
            net.save(file)
        return {
            "from": told,
            "history": now.history[told:],
            "epoch": now.epoch + now.seen / len(data.train),
            "network": file.getbuffer() if with_network else None,
        }

    for _ in net.train(*learning):
        if now.seen == 0:
            if test_every and ((now.epoch - 1) % test_every == 0 or net.finished):
                loss, accuracy = net.evaluate(*testing)
                now.history[-1] |= {"test_loss": loss, "test_accuracy": accuracy}
            if net.finished or (until and now.epoch >= until):
                break
        part, started = None, perf_counter()
        if started > next_word:
            part, told, next_word = news(started > next_copy), now.epoch, started + 0.2
            if part["network"]:
                next_copy = started + max(1, 60 * (perf_counter() - started))
        if (yield part):
            break
    del learning, testing
    yield news(True)


def report(lesson: dict[str, Any]) -> Iterator[Any]:
    space, net = opened(lesson)
    data, scored = space.data, {}
    aim(net, space.settings.perceptron)
    for name, rows in (("train", data.train), ("test", data.test)) if suits(net, data) else ():
        guesses = np.zeros(len(rows), int)
        for chunk in chunks(data, rows):
            guesses[chunk] = net.forward(prepared(net, data, rows[chunk])[0])[-1].argmax(axis=1)
            yield None
        if len(rows):
            scored[name] = score(net, data, rows, guesses)
    shape = as_picture(net.shape)
    yield {
        "classes": net.classes.tolist(),
        "shape": shape,
        "hidden": net.hidden,
        "progress": asdict(net.progress),
        "finished": net.finished,
        "units": [resize(w.reshape(shape), shrunk(shape, 64)) for w in net.layers[0].W[:64]],
        **scored,
    }


def score(net: Perceptron, data: Dataset, rows: Array, guesses: Array) -> dict[str, Any]:
    """A label that training never met gets a row of its own in the confusion matrix."""
    labels = list(dict.fromkeys([*net.classes.tolist(), *data.labels[rows].tolist()]))
    index = {label: n for n, label in enumerate(labels)}
    truths = np.array([index[label] for label in data.labels[rows]])
    confusion = np.zeros((len(labels), len(net.classes)))
    np.add.at(confusion, (truths, guesses), 1)
    return {
        "accuracy": (truths == guesses).mean(),
        "labels": labels,
        "confusion": confusion,
        "cases": np.stack([rows, truths, guesses], axis=1),
    }


def images(lesson: dict[str, Any], rows: list[int], side: int) -> list[dict[str, Any]]:
    data = opened(lesson)[0].data
    shape = shrunk(data.images.shape[1:], side)
    return [
        {
            "row": row,
            "picture": grey_ink(resize(data.grey(row), shape)),
            "label": str(data.labels[row]),
            "path": data.paths[row] if data.paths else "",
        }
        for row in rows
    ]


def settings_of(file: Attachment, name: str) -> dict[str, Any]:
    """Check a network file, and give the settings that it was made with."""
    with naming(name):
        check_size(file.size)
        settings = asdict(Perceptron.load(file.open()))
        msgspec.convert(settings, PerceptronSettings)
    return settings
