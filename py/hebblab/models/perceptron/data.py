"""What a lesson's perceptron learns from: digits, XOR, noisy patterns, or the user's images."""

from collections.abc import Sequence
from copy import copy

import numpy as np

from hebblab import limits
from hebblab.core.arrays import Array
from hebblab.core.lesson import Pattern
from hebblab.datasets import Dataset, digits, split, xor
from hebblab.files.imageset import image_set
from hebblab.models.perceptron.tab import PerceptronSection

# The settings that the images and their split depend on.
SETTINGS = "data copies noise label_part test_share train_lists test_lists images seed".split()  # noqa: SIM905


def dataset(settings: PerceptronSection, patterns: Sequence[Pattern]) -> Dataset:
    match settings.data:
        case "digits":
            return digits(settings.test_share, settings.seed)
        case "xor":
            return xor()
        case "patterns":
            return noisy_patterns(settings, patterns)
        case "files":
            return own_images(settings)


def without_testing_on(learned: Array, data: Dataset) -> Dataset:
    """A network may meet its own training images again, under other names or another split."""
    if not len(learned) or not data.paths:
        return data
    unseen = ~np.isin(data.digests[data.test], learned).any(axis=1)
    honest = copy(data)
    honest.test = data.test[unseen]
    return honest


def noisy_patterns(settings: PerceptronSection, patterns: Sequence[Pattern]) -> Dataset:
    """The patterns themselves are for training. Their noisy copies are split."""
    K = len(patterns)
    clean = np.stack([np.rint(127.5 * (1 - p.rows)).astype(np.uint8) for p in patterns])
    # Large patterns get fewer copies, so that the default works at any size.
    copies = min(
        settings.copies, limits.IMAGE_SET_PIXELS // clean.size - 1, limits.IMAGE_FILES // K
    )
    images = np.tile(clean, (1 + copies, 1, 1))
    rng = np.random.default_rng([settings.seed, 0, 1])
    for image in images[K:]:
        flipped = rng.random(image.shape, np.float32) < settings.noise
        image[flipped] = 255 - image[flipped]
    labels = np.tile([p.name for p in patterns], 1 + copies)
    train, test = split(labels[K:], settings.test_share, settings.seed)
    return Dataset(images, labels, np.concatenate([np.arange(K), K + train]), K + test)


def own_images(settings: PerceptronSection) -> Dataset:
    if settings.images is None:
        raise ValueError("Choose some images, a folder or a zip to learn from.")
    files = image_set(settings.images)
    labels = np.array(files.labels(settings.label_part))
    usable = np.flatnonzero(labels != "")
    train, test = files.listed(settings.train_lists), files.listed(settings.test_lists)
    train, test = train[labels[train] != ""], test[labels[test] != ""]
    if not settings.train_lists and not settings.test_lists:
        train, test = (usable[x] for x in split(labels[usable], settings.test_share, settings.seed))
    elif not settings.train_lists:
        train = np.setdiff1d(usable, test)
    elif not settings.test_lists:
        test = np.setdiff1d(usable, train)
    train, index = train[~np.isin(train, test)], files.index
    return Dataset(files.images, labels, train, test, index.paths, index.sources, index.fit)
