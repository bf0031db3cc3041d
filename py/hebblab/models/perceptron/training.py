"""The perceptron tab: training, and how well the network does."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from io import BytesIO
from time import perf_counter
from typing import Annotated, Any, NotRequired, TypedDict

import msgspec
import numpy as np

from hebblab.core.arrays import Array, as_picture, chunks
from hebblab.core.attachment import Attachment, check_size
from hebblab.core.ink import grey_ink
from hebblab.core.lesson import Lesson
from hebblab.core.messages import Grid, Picture, operation
from hebblab.core.words import counted, percent
from hebblab.datasets import Dataset
from hebblab.files.fitting import resize, shrunk
from hebblab.files.readers import naming
from hebblab.models.perceptron.handlers import Space, latest_net
from hebblab.models.perceptron.network import Perceptron
from hebblab.models.perceptron.network_file import Epoch, Progress
from hebblab.models.perceptron.tab import PerceptronSection

# `history` holds the epochs from `from` on.
News = TypedDict(
    "News", {"from": int, "history": list[Epoch], "epoch": float, "network": memoryview | None}
)


@operation
def train(lesson: Lesson, until: int | None) -> Generator[News | None, bool | None, None]:
    """Yields the curves, and now and then the network, up to epoch `until`. Send True to pause."""
    space = Space(lesson)
    net = space.cached()
    latest_net.kept = None  # training changes it
    if not space.suits(net):
        net, space.data = space.untrained(), space.images
    now = net.progress
    told, next_word, next_copy = now.epoch, 0.0, perf_counter() + 0.5

    def news(with_network: bool) -> News:
        file = BytesIO()
        if with_network:
            net.save(file)
        return {
            "from": told,
            "history": now.history[told:],
            "epoch": now.epoch + now.seen / len(space.data.train),
            "network": file.getbuffer() if with_network else None,
        }

    for _ in space.train(net, until):
        part, started = None, perf_counter()
        if started > next_word:
            part, told, next_word = news(started > next_copy), now.epoch, started + 0.2
            if part["network"]:
                next_copy = started + max(1, 60 * (perf_counter() - started))
        if (yield part):
            break
    yield news(True)


class Score(TypedDict):
    accuracy: float
    labels: list[str]
    confusion: Grid
    cases: Grid  # a row for each image: its number, its label and the guess


class Report(TypedDict):
    classes: list[str]
    shape: tuple[int, int]
    hidden: int
    progress: Progress
    reached: bool
    finished: bool
    sentence: str
    units: list[Grid]  # the first layer's weights as pictures, shrunk to 64×64 if larger
    train: NotRequired[Score]  # missing if the network learned other images
    test: NotRequired[Score]


@operation
def report(lesson: Lesson) -> Iterator[Report | None]:
    space = Space(lesson)
    net = space.cached()
    data, now, scores = space.data, net.progress, {}
    for name, rows in (("train", data.train), ("test", data.test)) if space.suits(net) else ():
        guesses = np.zeros(len(rows), int)
        for some in chunks(len(rows), net.mean.size, 2**20):
            guesses[some] = net.forward(space.prepared(net, rows[some])[0])[-1].argmax(axis=1)
            yield None
        if len(rows):
            scores[name] = score(net, data, rows, guesses)
    # From what the network does now, so that one lesson always gets one verdict.
    begun = bool(now.epoch or now.seen)
    reached = begun and bool(scores) and scores["train"]["accuracy"] >= space.section.accuracy
    finished = bool(scores) and (reached or now.epoch >= space.section.epochs)
    stage = "Reached the goal" if reached else "Stopped at the limit" if finished else "Paused"
    when = f"{stage} after {counted(now.epoch, 'epoch')}" if begun else "Untrained"
    height, width = as_picture(net.shape)
    small = shrunk((height, width), 64)
    answer: Report = {
        "classes": net.classes.tolist(),
        "shape": (height, width),
        "hidden": net.hidden,
        "progress": replace(now, reached=reached),
        "reached": reached,
        "finished": finished,
        "sentence": status(when, scores, len(space.images.test) - len(data.test)),
        "units": [resize(w.reshape(height, width), small) for w in net.layers[0].W[:64]],
    }
    if "train" in scores:
        answer["train"] = scores["train"]
    if "test" in scores:
        answer["test"] = scores["test"]
    yield answer


def status(when: str, scores: dict[str, Score], learned: int) -> str:
    if not scores:
        return (
            "This network learned other images. "
            "Try it below, or press Train to start afresh on these."
        )
    words = f"{when}: {percent(scores['train']['accuracy'])} of training images right"
    if "test" in scores:
        words += f", and {percent(scores['test']['accuracy'])} of test images"
    left_out = f" The test leaves out {counted(learned, 'image')} that this network learned from."
    return f"{words}.{left_out if learned else ''}"


def score(net: Perceptron, data: Dataset, rows: Array, guesses: Array) -> Score:
    """A label that training never met gets a row of its own in the confusion matrix."""
    labels = list(dict.fromkeys([*net.classes.tolist(), *data.labels[rows].tolist()]))
    index = {label: n for n, label in enumerate(labels)}
    truths = np.array([index[label] for label in data.labels[rows]])
    confusion = np.zeros((len(labels), len(net.classes)))
    np.add.at(confusion, (truths, guesses), 1)
    return {
        "accuracy": float((truths == guesses).mean()),
        "labels": labels,
        "confusion": confusion,
        "cases": np.stack([rows, truths, guesses], axis=1),
    }


class LabelledImage(TypedDict):
    row: int
    picture: Picture
    label: str
    path: str


@operation
def images(lesson: Lesson, rows: list[int], side: int) -> list[LabelledImage]:
    space = Space(lesson)
    space.cached()
    data = space.images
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


@operation
def settings_of(file: Attachment, name: str) -> Annotated[Any, "Partial<PerceptronSection>"]:
    """Check a network file, and give the settings that it was made with."""
    with naming(name):
        check_size(file.size)
        net = Perceptron.load(file.open())
        settings = net.get_params() | {"reached_epoch": 0}
        msgspec.convert(settings, PerceptronSection)
    return settings
