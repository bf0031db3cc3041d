"""The perceptron tab's lesson: its images and its network. Its operations are in training.py and
example.py."""

import math
from collections.abc import Iterator
from functools import cached_property

import msgspec
import numpy as np

from hebblab.core.arrays import Array, as_picture, chunks
from hebblab.core.cache import Latest
from hebblab.core.lesson import switched_on
from hebblab.core.model import call_of
from hebblab.core.workspace import Workspace
from hebblab.datasets import Dataset
from hebblab.files.fitting import fit
from hebblab.models.perceptron import data
from hebblab.models.perceptron.network import Perceptron
from hebblab.models.perceptron.tab import PerceptronSection

latest_images, latest_net = Latest[Dataset](), Latest[Perceptron]()


class Space(Workspace[PerceptronSection]):
    """`patterns` and `names` are the training images and labels. `data` has the test set too."""

    name, model = "perceptron", Perceptron

    @cached_property
    def images(self) -> Dataset:
        return data.dataset(self.section, switched_on(self.settings.patterns))

    @cached_property
    def data(self) -> Dataset:
        """Its test set holds nothing that the lesson's network has learned from."""
        if not (self.section.network and self.images.paths and self.suits(self.stored)):
            return self.images
        return data.without_testing_on(self.stored.learned, self.images)

    @property
    def names(self) -> Array:
        return self.images.labels[self.images.train]

    @property
    def patterns(self) -> Array:
        return self.images.grey(self.images.train)

    @property
    def x(self) -> Array:
        ink = self.section.input
        return self.data.grey(self.data.example) if ink is None else (1 - ink) / 2

    def input_for(self, net: Perceptron) -> Array:
        """The input, prepared as the network's training images were."""
        own_fit = self.images.fit if self.suits(net) else ""  # an older network does not say
        return fit(self.x, as_picture(net.shape), net.fitting or own_fit or "contain")

    def untrained(self) -> Perceptron:
        self.images.check_fits(self.section.hidden)
        return self.make(self.section).start(self.patterns, self.names)

    @cached_property
    def stored(self) -> Perceptron:
        """The lesson's copy of the network, or an untrained one."""
        saved = self.section.network
        return Perceptron.load(saved.open()) if saved else self.untrained()

    @cached_property
    def net(self) -> Perceptron:
        """The network as far as it was trained, which may be further than the lesson's copy."""
        net, reached = self.stored, self.section.reached_epoch
        if net.progress.epoch < reached and self.suits(net):
            for _ in self.train(net, reached):
                pass
        return net

    def cached(self) -> Perceptron:
        """`stored`, for the page: kept from one request to the next, so it must not be changed."""
        section = self.section
        names = [pattern.name for pattern in switched_on(self.settings.patterns)]
        key = names, [getattr(section, name) for name in data.SETTINGS]
        self.images = latest_images.get(self.drawings, key, lambda: self.images)
        net_key = section.network or (key, msgspec.structs.replace(section, input=None))
        self.stored = latest_net.get(self.drawings, net_key, lambda: self.stored)
        self.stored.classes = self.stored.classes.astype(str)
        return self.stored

    def suits(self, net: Perceptron) -> bool:
        same_size = net.mean.size == self.images.images[0].size
        return same_size and set(self.names) == set(net.classes.astype(str))

    def prepared(self, net: Perceptron, rows: Array) -> tuple[Array, Array]:
        """Inputs and targets. A few images at a time, so that a large set is never held twice."""
        X = np.empty((len(rows), net.mean.size), np.float32)
        for some in chunks(len(rows), net.mean.size, 2**20):
            X[some] = net.inputs(self.images.grey(rows[some]).reshape(-1, net.mean.size))
        return X, net.targets(self.images.labels[rows])

    def train(self, net: Perceptron, until: int | None) -> Iterator[None]:
        """Go on to the lesson's goal or to epoch `until`, with pauses, testing now and then."""
        now, train, test = net.progress, self.data.train, self.data.test
        net.classes = net.classes.astype(str)
        learning, testing = self.prepared(net, train), self.prepared(net, test)
        # The goal is the one thing that may change while a network is part-way trained.
        reached = now.reached and net.evaluate(*learning)[1] >= self.section.accuracy
        net.accuracy, net.epochs, now.reached = self.section.accuracy, self.section.epochs, reached
        if self.images.paths:
            net.learned = np.union1d(net.learned, self.images.digests[train])
            net.fitting = self.images.fit
        if until and now.epoch >= until:
            return
        # After every epoch, a large test set would cost more than a tenth of the time.
        test_every = math.ceil(3 * len(test) / len(train))
        for _ in net.train(*learning):
            if now.seen == 0:
                if test_every and ((now.epoch - 1) % test_every == 0 or net.finished):
                    last = now.history[-1]
                    last["test_loss"], last["test_accuracy"] = net.evaluate(*testing)
                if net.finished or (until and now.epoch >= until):
                    return
            yield

    def script(self) -> str:
        return f"""from hebblab import Perceptron

net = {call_of(self.make(self.section))}.fit(patterns, names)
data = lesson.data
if len(data.test):
    print(f"Test accuracy: {{net.score(data.grey(data.test), data.labels[data.test]):.1%}}")
plot([epoch["loss"] for epoch in net.progress.history], xlabel="Epoch", ylabel="Loss")
"""
