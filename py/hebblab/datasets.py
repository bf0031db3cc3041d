"""What the perceptron learns from: digits, XOR, noisy patterns, or the user's images."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from hebblab import limits
from hebblab.core.arrays import Array, size_text
from hebblab.core.attachment import Attachment
from hebblab.files.imageset import ImageSet
from hebblab.lessons.format import Lesson


@dataclass
class Dataset:
    """`train` and `test` index the images, which are bytes from 0 (black) to 255 (white)."""

    images: Array
    labels: Array
    train: Array
    test: Array
    paths: Sequence[str] = ()

    def grey(self, rows: Array | int) -> Array:
        return np.divide(self.images[rows], 255, dtype=np.float32)

    @property
    def example(self) -> int:
        return int((self.test if len(self.test) else self.train)[0])

    def check_fits(self, hidden: int) -> None:
        classes, shape = len(set(self.labels[self.train])), self.images.shape[1:]
        if not 2 <= classes <= limits.CLASSES:
            raise ValueError(
                f"Training needs from 2 to {limits.CLASSES} classes, and these labels make "
                f"{classes:,}. Choose other labels, or add patterns with different names."
            )
        most = limits.PERCEPTRON_WEIGHTS // (shape[0] * shape[1])
        if (hidden or classes) > most:
            raise ValueError(f"With images of {size_text(shape)}, 1 to {most} hidden units fit.")


def split(labels: Array, test_share: float, seed: int) -> tuple[Array, Array]:
    """Hold out the same share of each class, but never the whole of one."""
    order = np.random.default_rng(seed).permutation(len(labels))
    held = np.zeros(len(labels), bool)
    for label in set(labels.tolist()):
        (members,) = np.nonzero(labels[order] == label)
        held[members[: min(round(test_share * len(members)), len(members) - 1)]] = True
    return order[~held], order[held]


def digits(test_share: float = 0.25, seed: int = 0) -> Dataset:
    """1,797 handwritten digits of 8×8, by E. Alpaydin and C. Kaynak (UCI, CC BY 4.0)."""
    with np.load(Path(__file__).parent / "data" / "digits.npz") as file:
        images = np.rint(255 * (1 - file["images"] / 16)).astype(np.uint8)
        labels = file["labels"].astype(str)
    return Dataset(images, labels, *split(labels, test_share, seed))


def xor() -> Dataset:
    """Two pixels, and whether they differ. All four cases are for training."""
    images = np.array([[[255, 255]], [[255, 0]], [[0, 255]], [[0, 0]]], np.uint8)
    return Dataset(
        images, np.array(["same", "differ", "differ", "same"]), np.arange(4), np.arange(0)
    )


def noisy_patterns(lesson: Lesson) -> Dataset:
    """The patterns themselves are for training. Their noisy copies are split."""
    settings, K = lesson.perceptron, len(lesson.patterns)
    clean = np.stack([np.rint(127.5 * (1 - p.rows)).astype(np.uint8) for p in lesson.patterns])
    # Large patterns get fewer copies, so that the default works at any size.
    copies = min(
        settings.copies, limits.IMAGE_SET_PIXELS // clean.size - 1, limits.IMAGE_FILES // K
    )
    images = np.tile(clean, (1 + copies, 1, 1))
    rng = np.random.default_rng([settings.seed, 0, 1])
    for image in images[K:]:
        flipped = rng.random(image.shape, np.float32) < settings.noise
        image[flipped] = 255 - image[flipped]
    labels = np.tile([p.name for p in lesson.patterns], 1 + copies)
    train, test = split(labels[K:], settings.test_share, settings.seed)
    return Dataset(images, labels, np.concatenate([np.arange(K), K + train]), K + test)


@lru_cache(maxsize=1)
def image_set(images: Attachment) -> ImageSet:
    return ImageSet.load(images.open())


def own_images(lesson: Lesson) -> Dataset:
    settings = lesson.perceptron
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
    return Dataset(files.images, labels, train[~np.isin(train, test)], test, files.index.paths)


SOURCES: dict[str, Callable[[Lesson], Dataset]] = {
    "digits": lambda lesson: digits(lesson.perceptron.test_share, lesson.perceptron.seed),
    "xor": lambda lesson: xor(),
    "patterns": noisy_patterns,
    "files": own_images,
}


def of_lesson(lesson: Lesson) -> Dataset:
    return SOURCES[lesson.perceptron.data](lesson)
