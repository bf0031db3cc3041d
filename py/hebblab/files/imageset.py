"""A user's image files, all fitted to one size, with their paths and any list files."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from pathlib import PurePosixPath
from typing import IO

import msgspec
import numpy as np

from hebblab import limits
from hebblab.core.arrays import Array, Shape
from hebblab.core.attachment import Attachment
from hebblab.core.digest import digest
from hebblab.files.fitting import fit
from hebblab.files.readers.npy import read_npz

ROLE = re.compile(
    r"(?:.*[-_ ])?"
    r"(?:(?P<train>train(?:ing)?)|(?P<test>test(?:ing)?|t10k)|(?P<check>val(?:id|idation)?))"
    r"(?:s?et|[-_ .].*)?",
    re.I,
)


class Index(msgspec.Struct):
    paths: list[str]
    lists: dict[str, list[str]]  # each list file's lines
    skipped: list[str]  # what was left out, and why
    hebblab: int = 1
    fit: str = "crop"  # how each was brought to the set's size
    sources: list[int] = []  # a digest of each one's file
    without_strays: bool = False  # an older set keeps the classes that its network learned


@dataclass
class ImageSet:
    images: Array  # bytes, 0 black to 255 white
    index: Index

    def labels(self, part: int) -> list[str]:
        """Part 0 is the folder that a file is in. Part n is the nth word of its name."""
        labels = [[*words(path), *[""] * part][part] for path in self.index.paths]
        odd = strays(labels, self.index.paths) if self.index.without_strays else set()
        return ["" if label in odd else label for label in labels]

    def likely_label(self) -> int:
        """The first part that makes classes, other than "train" and "test"."""
        for part in range(8):
            classes = set(self.labels(part)) - {""}
            if 2 <= len(classes) <= limits.CLASSES and not all(map(role_of, classes)):
                return part
        return 0

    def add_folder_lists(self) -> tuple[list[str], list[str]]:
        """List what is in folders such as train/ and test/. Gives the lists for each of the two."""
        paths = [path.split("/") for path in self.index.paths]
        for depth in range(1, max(map(len, paths))):  # the outermost, since a class may be "train"
            folders: dict[str, list[str]] = {}
            for parts in paths:
                if len(parts) > depth and role_of(parts[depth - 1]):
                    folders.setdefault("/".join(parts[:depth]) + "/", []).append("/".join(parts))
            train, test, check = (
                [folder for folder in folders if role_of(folder.split("/")[-2]) == role]
                for role in ("train", "test", "check")
            )
            is_plain = any(folder.lower().split("/")[-2] == "test" for folder in test)
            held = sum(len(folders[folder]) for folder in test or check)
            if (train or is_plain) and 0 < held < len(paths):
                self.index.lists |= folders
                return train, test or check
        return [], []

    def refitted(self, shape: Shape, how: str) -> "ImageSet":
        if shape == self.images.shape[1:]:
            return self
        images = [
            np.rint(fit(image, shape, how, paper=255)).astype(np.uint8) for image in self.images
        ]
        sources = self.index.sources or [digest(image.tobytes()) for image in self.images]
        return ImageSet(np.stack(images), msgspec.structs.replace(self.index, sources=sources))

    def listed(self, names: list[str]) -> Array:
        """The images that the list files name. A list may put other folders in front."""
        by_ending: dict[tuple[str, ...], list[int]] = {}
        for n, path in enumerate(self.index.paths):
            for ending in endings(path):
                by_ending.setdefault(ending, []).append(n)
        found: dict[int, None] = {}
        for name in names:
            if name not in self.index.lists:
                raise ValueError(f"There is no list file {name!r} among the images.")
            for line in self.index.lists[name]:
                match = next((by_ending[e] for e in endings(line) if e in by_ending), [])
                match = [n for n in match if self.index.paths[n] == line] or match
                if len(match) > 1:
                    raise ValueError(
                        f"{name}: {line!r} could mean {len(match)} images. Add its folder."
                    )
                found |= dict.fromkeys(match)
        return np.array(list(found), int)

    def to_bytes(self) -> bytes:
        file = BytesIO()
        np.savez(file, images=self.images, index=np.bytes_(msgspec.json.encode(self.index)))
        return file.getvalue()

    @staticmethod
    def load(file: IO[bytes]) -> "ImageSet":
        arrays = read_npz(file)
        try:
            images, index = (
                arrays["images"],
                msgspec.json.decode(arrays["index"].item(), type=Index),
            )
            if (
                images.dtype == np.uint8
                and images.ndim == 3
                and len(images) == len(index.paths)
                and len(index.sources) in (0, len(images))
            ):
                return ImageSet(images, index)
        except (KeyError, TypeError, ValueError):
            pass
        raise ValueError("The lesson's images are damaged.")


@lru_cache(maxsize=1)
def image_set(images: Attachment) -> ImageSet:
    return ImageSet.load(images.open())


def role_of(folder: str) -> str | None:
    return match.lastgroup if (match := ROLE.fullmatch(folder)) else None


def strays(labels: list[str], paths: list[str]) -> set[str]:
    """A label that one file has to itself, or the folder around the classes' own folders."""
    counts = Counter(filter(None, labels))
    usual = np.median(list(counts.values())) if counts else 0
    around = {folder for path in paths for folder in path.split("/")[:-2]}
    return {
        label
        for label, count in counts.items()
        if (count == 1 and usual >= 3) or (label in around and count < usual)
    }


def part_with(classes: set[str], paths: list[str]) -> int | None:
    """The part of the paths, if any, that nearly always names one of these classes."""
    hits = Counter(
        n for path in paths for n, word in enumerate(words(path)[:21]) if word in classes
    )
    return next((n for n in sorted(hits) if hits[n] > 0.8 * len(paths)), None)


def words(path: str) -> list[str]:
    file = PurePosixPath(path)
    return [file.parent.name, *re.split(r"[_\-\s.]+", file.stem)]


def endings(path: str) -> list[tuple[str, ...]]:
    """The whole path, then ever shorter ends of it."""
    parts = PurePosixPath(path.replace("\\", "/")).parts
    return [parts[n:] for n in range(len(parts))]
