"""Labelled images to learn from: handwritten digits, and XOR."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from hebblab import limits
from hebblab.core.arrays import Array, size_text
from hebblab.core.digest import digest


@dataclass
class Dataset:
    """`train` and `test` index the images, which are bytes from 0 (black) to 255 (white)."""

    images: Array
    labels: Array
    train: Array
    test: Array
    paths: Sequence[str] = ()
    sources: Sequence[int] = ()
    fit: str = ""  # how image files were brought to this size

    def grey(self, rows: Array | int) -> Array:
        return np.divide(self.images[rows], 255, dtype=np.float32)

    @cached_property
    def digests(self) -> Array:
        """A row for each image: a digest of its pixels, and one of its file if that is known."""
        pixels = [digest(image.tobytes()) for image in self.images]
        return np.array([pixels, self.sources or pixels], np.uint64).T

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
