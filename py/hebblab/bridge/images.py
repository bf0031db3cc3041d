"""Turning files, a folder or a zip into the perceptron's image set."""

from collections import Counter
from collections.abc import Generator
from pathlib import PurePosixPath
from typing import Any, NotRequired, TypedDict

import numpy as np

from hebblab import limits
from hebblab.bridge.exchange import Decode
from hebblab.bridge.files import brightness
from hebblab.core.arrays import Array, Shape, size_text
from hebblab.core.attachment import Attachment
from hebblab.core.digest import digest
from hebblab.core.lesson import Lesson
from hebblab.core.messages import operation
from hebblab.files import fitting
from hebblab.files.entries import Entry, entries_of
from hebblab.files.imageset import ImageSet, Index, image_set, part_with, words
from hebblab.files.labelled import labelled_set
from hebblab.files.readers.formats import check_file_size, stated_shape
from hebblab.files.readers.npy import ZIP_ERRORS
from hebblab.files.readers.text import to_text
from hebblab.models.perceptron.handlers import Space
from hebblab.models.perceptron.network import Perceptron

IMAGE_SUFFIXES = set(".pbm .pgm .ppm .pnm .png .jpg .jpeg .bmp .gif .webp .tif .tiff .heic".split())  # noqa: SIM905
LIST_SUFFIXES = {".list", ".lst", ".txt"}


def picture_of(entry: Entry, skipped: list[str]) -> Generator[Any, Any, tuple[Array, int] | None]:
    """With a digest of its file."""
    try:
        check_file_size(entry.size)
        data = entry.read()
        return (yield from brightness(data)), digest(data)
    except (ValueError, *ZIP_ERRORS) as error:
        skipped.append(f"{entry.path}: {error}")
        return None


def common_shape(images: list[Entry], side: int) -> Generator[Any, Any, Shape]:
    """The commonest size of all, and between equals the smallest. If none is common, the median."""
    by_size: dict[Shape, list[Entry]] = {}
    for entry in images:
        try:
            check_file_size(entry.size)
            stated = stated_shape(entry.read())
        except (ValueError, *ZIP_ERRORS):
            continue
        if not stated and (found := (yield from picture_of(entry, []))):
            stated = found[0].shape
        if stated:
            by_size.setdefault(fitting.shrunk(stated, side), []).append(entry)
        yield None
    sizes = [size for size in sorted(by_size) for _ in by_size[size]]
    if not sizes:
        return 32, 32
    shape, count = Counter(sizes).most_common(1)[0]
    if 4 * count < len(sizes):
        return tuple(np.median(sizes, axis=0).astype(int).tolist())
    # A phone's header gives the size before the photograph is turned upright.
    found = yield from picture_of(by_size[shape][0], [])
    is_turned = found and (found[0].shape[0] > found[0].shape[1]) != (shape[0] > shape[1])
    return shape[::-1] if is_turned else shape


def check_room(count: int, shape: Shape) -> None:
    def fits(size: Shape) -> bool:
        return count * size[0] * size[1] <= limits.IMAGE_SET_PIXELS

    if not fits(shape):
        smaller = next(filter(fits, (fitting.shrunk(shape, n) for n in range(max(shape), 0, -1))))
        raise ValueError(
            f"{count:,} images of {size_text(shape)} are too many for the browser. They "
            f"would fit at {size_text(smaller)}: set the longest side to {max(smaller)}."
        )


class Gathered(TypedDict):
    done: float
    images: NotRequired[bytes]  # the last part has this, and the choices that seem meant
    label_part: NotRequired[int]
    train_lists: NotRequired[list[str]]
    test_lists: NotRequired[list[str]]


@operation
def gather(
    files: list[tuple[str, Attachment]],
    side: int | None,
    fit: str | None,
    network: Attachment | None,
) -> Generator[Gathered | Decode | None, Any, None]:
    """Images of the network's own classes are prepared as its own were, unless told otherwise."""
    entries, longest = entries_of(files), min(side or limits.IMAGE_SIDE, limits.IMAGE_SIDE)
    net, part = Perceptron.load(network.open()) if network else None, None
    if images := [entry for entry in entries if entry.suffix in IMAGE_SUFFIXES]:
        if net and net.fitting:
            part = part_with(set(net.classes.astype(str)), [entry.path for entry in images])
        if net and part is not None and not side:
            size, fit = net.shape, fit or net.fitting
        else:
            size = yield from common_shape(images, longest)
        found = yield from fitted(images, size, fit or "crop")
        add_lists(found.index, [entry for entry in entries if entry.suffix not in IMAGE_SUFFIXES])
    else:
        found = labelled_set(entries)
        found = found.refitted(fitting.shrunk(found.images.shape[1:], longest), "stretch")
    found.index.without_strays = True
    train, test = found.add_folder_lists()
    yield {
        "done": 1,
        "images": found.to_bytes(),
        "label_part": found.likely_label() if part is None else part,
        "train_lists": train,
        "test_lists": test,
    }


def fitted(images: list[Entry], shape: Shape, fit: str) -> Generator[Any, Any, ImageSet]:
    check_room(len(images), shape)
    index, stack = Index([], {}, [], fit=fit), np.empty((len(images), *shape), np.uint8)
    for n, entry in enumerate(images):
        if found := (yield from picture_of(entry, index.skipped)):
            stack[len(index.paths)] = np.rint(255 * fitting.fit(found[0], shape, fit))
            index.paths.append(entry.path)
            index.sources.append(found[1])
        yield {"done": n / len(images)} if n % 16 == 0 else None
    if not index.paths:
        raise ValueError(f"None of the images could be read. {index.skipped[0]}")
    return ImageSet(stack[: len(index.paths)], index)


def add_lists(index: Index, others: list[Entry]) -> None:
    for entry in others:
        if names := listed_images(entry):
            index.lists[entry.path] = names
        else:
            index.skipped.append(f"{entry.path}: Not an image or a list of images.")


def listed_images(entry: Entry) -> list[str]:
    if entry.suffix not in LIST_SUFFIXES or entry.size > limits.FILE_BYTES:
        return []
    try:
        lines = [line.strip().strip('"') for line in to_text(entry.read()).splitlines()]
    except ZIP_ERRORS:
        return []
    return [line for line in lines if PurePosixPath(line).suffix.lower() in IMAGE_SUFFIXES]


@operation
def shrink(images: Attachment, side: int) -> bytes:
    """A set whose files are no longer at hand can still be made smaller."""
    found = image_set(images)
    shape = fitting.shrunk(found.images.shape[1:], side)
    return found.refitted(shape, "stretch").to_bytes()


class Split(TypedDict):
    train: int
    test: int
    learned: int  # left out of the test, since the lesson's network has learned them


@operation
def split(lesson: Lesson) -> Split:
    space = Space(lesson)
    data, learned = space.data, len(space.images.test) - len(space.data.test)
    return {"train": len(data.train), "test": len(data.test), "learned": learned}


class LabelChoice(TypedDict):
    count: int
    first: list[tuple[str, int]]
    unlabelled: list[str]


class ImageSetContents(TypedDict):
    count: int
    shape: tuple[int, int]
    fit: str
    path: str
    labels: list[LabelChoice]
    lists: dict[str, int]
    skipped: list[str]


@operation
def describe(images: Attachment) -> ImageSetContents:
    """What is in the set, and the classes that each choice of label would make."""
    found = image_set(images)
    paths, (count, height, width) = found.index.paths, found.images.shape

    def choice(part: int) -> LabelChoice:
        labels = found.labels(part)
        classes = Counter(filter(None, labels))
        unlabelled = [path for path, label in zip(paths, labels, strict=True) if not label]
        return {
            "count": len(classes),
            "first": sorted(classes.items())[:24],
            "unlabelled": unlabelled,
        }

    return {
        "count": count,
        "shape": (height, width),
        "fit": found.index.fit,
        "path": paths[0],
        "labels": [choice(part) for part in range(min(21, max(len(words(p)) for p in paths)))],
        "lists": {name: len(lines) for name, lines in found.index.lists.items()},
        "skipped": found.index.skipped,
    }
