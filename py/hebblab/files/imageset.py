"""A user's image files, all fitted to one size, with their paths and any list files."""

import re
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from pathlib import PurePosixPath
from typing import IO

import msgspec
import numpy as np

from hebblab.core.arrays import Array
from hebblab.core.attachment import Attachment
from hebblab.files.readers.npy import read_npz


class Index(msgspec.Struct):
    paths: list[str]
    lists: dict[str, list[str]]  # each list file's lines
    skipped: list[str]  # what was left out, and why
    hebblab: int = 1


@dataclass
class ImageSet:
    images: Array  # bytes, 0 black to 255 white
    index: Index

    def labels(self, part: int) -> list[str]:
        """Part 0 is the folder that a file is in. Part n is the nth word of its name."""
        return [[*words(path), *[""] * part][part] for path in self.index.paths]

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
            if images.dtype == np.uint8 and images.ndim == 3 and len(images) == len(index.paths):
                return ImageSet(images, index)
        except (KeyError, TypeError, ValueError):
            pass
        raise ValueError("The lesson's images are damaged.")


@lru_cache(maxsize=1)
def image_set(images: Attachment) -> ImageSet:
    return ImageSet.load(images.open())


def words(path: str) -> list[str]:
    file = PurePosixPath(path)
    return [file.parent.name, *re.split(r"[_\-\s.]+", file.stem)]


def endings(path: str) -> list[tuple[str, ...]]:
    """The whole path, then ever shorter ends of it."""
    parts = PurePosixPath(path.replace("\\", "/")).parts
    return [parts[n:] for n in range(len(parts))]
