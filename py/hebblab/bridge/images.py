"""Turning files, a folder or a zip into the perceptron's image set."""

from collections import Counter
from collections.abc import Callable, Generator
from functools import partial
from pathlib import PurePosixPath
from typing import Any, NamedTuple, NotRequired, TypedDict
from zipfile import ZipFile

import numpy as np

from hebblab import limits
from hebblab.bridge.exchange import Decode
from hebblab.bridge.files import brightness
from hebblab.core.arrays import Array, Shape, size_text
from hebblab.core.attachment import Attachment
from hebblab.core.messages import operation
from hebblab.files.fitting import fit, shrunk
from hebblab.files.imageset import ImageSet, Index, image_set, words
from hebblab.files.readers.formats import check_file_size
from hebblab.files.readers.npy import ZIP_ERRORS
from hebblab.files.readers.text import to_text

IMAGE_SUFFIXES = {".pbm", ".pgm", ".ppm", ".pnm", ".png", ".jpg", ".jpeg"}
LIST_SUFFIXES = {".list", ".lst", ".txt"}


class Entry(NamedTuple):
    path: str
    size: int
    read: Callable[[], bytes]

    @property
    def suffix(self) -> str:
        hidden = PurePosixPath(self.path).name.startswith(".")  # such as macOS's ._photo.png
        return "" if hidden else PurePosixPath(self.path).suffix.lower()


def entries_of(files: list[tuple[str, Attachment]]) -> list[Entry]:
    """Only a zip's directory is read here, so one that is too large is refused unopened."""
    check_total(sum(file.size for _, file in files))
    entries = []
    for path, file in files:
        if not path.lower().endswith(".zip"):
            entries.append(Entry(path, file.size, file.read))
            continue
        if file.size > limits.ARCHIVE_BYTES:
            raise ValueError(
                f"{path}: The zip has {file.size / 1e6:,.0f} MB, and "
                f"{limits.ARCHIVE_BYTES / 1e6:,.0f} MB would fit. Unpack it and choose the folder."
            )
        try:
            archive = ZipFile(file.open())
        except ZIP_ERRORS:
            raise ValueError(f"{path}: The zip is cut short or damaged.") from None
        entries += [
            Entry(item.filename.replace("\\", "/"), item.file_size, partial(archive.read, item))
            for item in archive.filelist
            if not item.is_dir()
        ]
    if len(entries) > limits.IMAGE_FILES:
        raise ValueError(f"There are {len(entries):,} files, and {limits.IMAGE_FILES:,} would fit.")
    check_total(sum(entry.size for entry in entries))
    return sorted(entries, key=lambda entry: entry.path)


def check_total(size: int) -> None:
    if size > limits.UNPACKED_BYTES:
        raise ValueError(
            f"The files come to {size / 1e6:,.0f} MB, "
            f"and {limits.UNPACKED_BYTES / 1e6:,.0f} MB would fit."
        )


def picture_of(entry: Entry, skipped: list[str]) -> Generator[Any, Any, Array | None]:
    try:
        check_file_size(entry.size)
        return (yield from brightness(entry.read()))
    except (ValueError, *ZIP_ERRORS) as error:
        skipped.append(f"{entry.path}: {error}")
        return None


def common_shape(images: list[Entry], side: int) -> Generator[Any, Any, Shape]:
    """The commonest size in an even sample. Between equals, the smallest."""
    shapes: Counter[Shape] = Counter()
    for n in np.unique(np.linspace(0, len(images) - 1, 9).astype(int)):
        if (picture := (yield from picture_of(images[n], []))) is not None:
            shapes[shrunk(picture.shape, side)] += 1
    shape = max(sorted(shapes), key=shapes.__getitem__, default=(32, 32))
    if len(images) * shape[0] * shape[1] > limits.IMAGE_SET_PIXELS:
        fitting = next(
            smaller
            for smaller in (shrunk(shape, n) for n in range(side, 0, -1))
            if len(images) * smaller[0] * smaller[1] <= limits.IMAGE_SET_PIXELS
        )
        raise ValueError(
            f"{len(images):,} images of {size_text(shape)} are too many for the browser. They "
            f"would fit at {size_text(fitting)}: set the longest side to {max(fitting)}."
        )
    return shape


class Gathered(TypedDict):
    done: float
    images: NotRequired[bytes]  # the last part has this, and the label that seems meant
    label_part: NotRequired[int]


@operation
def gather(
    files: list[tuple[str, Attachment]], side: int
) -> Generator[Gathered | Decode | None, Any, None]:
    entries = entries_of(files)
    images = [entry for entry in entries if entry.suffix in IMAGE_SUFFIXES]
    if not images:
        raise ValueError("Found no PBM, PGM, PPM, PNG or JPEG files.")
    shape = yield from common_shape(images, min(side, limits.IMAGE_SIDE))
    index, stack = Index([], {}, []), np.empty((len(images), *shape), np.uint8)
    for n, entry in enumerate(images):
        if (picture := (yield from picture_of(entry, index.skipped))) is not None:
            stack[len(index.paths)] = np.rint(255 * fit(picture, shape, "crop"))
            index.paths.append(entry.path)
        yield {"done": n / len(images)} if n % 16 == 0 else None
    if not index.paths:
        raise ValueError(f"None of the images could be read. {index.skipped[0]}")
    for entry in entries:
        if entry.suffix not in IMAGE_SUFFIXES:
            if names := listed_images(entry):
                index.lists[entry.path] = names
            else:
                index.skipped.append(f"{entry.path}: Not an image or a list of images.")
    found = ImageSet(stack[: len(index.paths)], index)
    sensible = [part for part in range(8) if 2 <= len(set(found.labels(part))) <= limits.CLASSES]
    yield {"done": 1, "images": found.to_bytes(), "label_part": sensible[0] if sensible else 0}


def listed_images(entry: Entry) -> list[str]:
    if entry.suffix not in LIST_SUFFIXES or entry.size > limits.FILE_BYTES:
        return []
    try:
        lines = [line.strip().strip('"') for line in to_text(entry.read()).splitlines()]
    except ZIP_ERRORS:
        return []
    return [line for line in lines if PurePosixPath(line).suffix.lower() in IMAGE_SUFFIXES]


class LabelChoice(TypedDict):
    count: int
    first: list[tuple[str, int]]


class ImageSetContents(TypedDict):
    count: int
    size: str
    path: str
    labels: list[LabelChoice]
    lists: dict[str, int]
    skipped: list[str]


@operation
def describe(images: Attachment) -> ImageSetContents:
    """What is in the set, and the classes that each choice of label would make."""
    found = image_set(images)
    parts = min(21, max(len(words(path)) for path in found.index.paths))
    labels = [Counter(filter(None, found.labels(part))) for part in range(parts)]
    return {
        "count": len(found.images),
        "size": size_text(found.images.shape[1:]),
        "path": found.index.paths[0],
        "labels": [{"count": len(c), "first": sorted(c.items())[:24]} for c in labels],
        "lists": {name: len(lines) for name, lines in found.index.lists.items()},
        "skipped": found.index.skipped,
    }
