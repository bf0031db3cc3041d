"""Reading pictures and patterns from files. The format comes from the bytes, not the name.

formats.py   picks the reader: netpbm, photo, npy, idx, workbook or text
text.py      picks among table.py (with cells, headings and blanks), art.py (with marks and
             spacing) and lists.py (with brackets, turns and strings)
rows.py      gathers their rows into blocks, and names.py finds each one's name
patterns.py  makes pictures of the blocks: layout.py cuts them, and scale.py inks them
account.py   what became of each line, and the questions that a file leaves open
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

import numpy as np

from hebblab import limits
from hebblab.core.arrays import Array, Shape, size_text
from hebblab.core.pictures import Pictures
from hebblab.files.fitting import fit, shrunk
from hebblab.files.readers import formats, layout, netpbm, photo
from hebblab.files.readers.account import Account, Ambiguous, Answer
from hebblab.files.readers.names import unique
from hebblab.files.readers.patterns import Found, pictures_in

QUESTIONS = (
    "on",
    "labels",
    "layout",
    "names",
    "blank_lines",
    "line_breaks",
    "spaced",
    "margins",
    "size_starts",
    "first",
)


class NamedPictures(Pictures):
    names: Sequence[str] = ()


def read_image(path: str | os.PathLike[str]) -> Array:
    """A picture file as 2-D floats, from 0 (black) to 1 (white)."""
    with naming(Path(path).name):
        return decode_image(read_bytes(path))


def read_patterns(
    path: str | os.PathLike[str],
    shape: Shape | None = None,
    *,
    transpose: bool = False,
    greys: bool = False,
    **answers: Answer,
) -> NamedPictures:
    """K pictures of ±1, with their `names`, from an image, text, a workbook or an array file.

    `shape` is (rows, columns). It cuts a long line of numbers into pictures, and an image is
    fitted to it. `transpose` is for pictures that were stored column by column. `greys` keeps
    values between −1 and 1, and 0 for unknown. If the file can be read in two ways, the error
    names the argument that decides.
    """
    if unknown := answers.keys() - QUESTIONS:
        raise TypeError(f"read_patterns() got an unexpected keyword argument {min(unknown)!r}")
    shape = tuple(shape) if shape else None
    with naming(Path(path).name):
        data = read_bytes(path)
        if (exact := formats.exported_picture(data, shape, transpose)) is not None:
            check_alike(found := [Found("", exact, 0)], greys)
        elif formats.is_image(data):
            if photo.matches(data):
                photo.check(data)
                del data  # a large photograph leaves no room for a copy of its file
                grey = photo.decode(path, photo.ENOUGH)
            else:
                grey = netpbm.decode(data, photo.ENOUGH)
            found = [Found("", image_to_ink(grey.T if transpose else grey, shape), 0)]
        else:
            found = pictures_in(data, Account(shape, answers), transpose)
            check_alike(found, greys)
    ink = np.stack([picture.ink for picture in found])
    pictures = Pictures(ink if greys else np.where(ink > 0, 1, -1)).view(NamedPictures)
    pictures.names = unique(names_of(found, Path(path).stem))
    return pictures


def names_of(found: list[Found], stem: str, before: int = 0) -> list[str]:
    """A picture with no name takes its file's, or its number if there are several."""
    alone = stem if len(found) == 1 else ""
    return [picture.name or alone or str(before + n) for n, picture in enumerate(found, 1)]


def check_alike(found: list[Found], may_be_unknown: bool) -> None:
    for number, (_, ink, line) in enumerate(found, 1):
        this = f"Picture {number}" + (f", from line {line}," if line else "")
        if ink.shape != found[0].ink.shape:
            first = size_text(found[0].ink.shape)
            raise ValueError(f"{this} is {size_text(ink.shape)}, but picture 1 is {first}.")
        if not may_be_unknown and not ink.all():
            raise ValueError(
                f"{this} has unknown pixels (? or 0 beside −1), and patterns hold only ±1. "
                "Pass greys=True to keep them as 0."
            )


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    formats.check_file_size(Path(path).stat().st_size)
    return Path(path).read_bytes()


def decode_image(data: bytes, enough: int | None = None) -> Array:
    formats.check_readable(data)
    if photo.matches(data):
        photo.check(data)
        return photo.decode(BytesIO(data), enough)
    if not netpbm.has_magic(data):
        raise ValueError("This is not a PNG, JPEG, BMP, GIF, WebP, TIFF or Netpbm picture.")
    return netpbm.decode(data, enough)


def image_to_ink(
    grey: Array, shape: Shape | None, how: str = "contain", threshold: float = 0.5
) -> Array:
    """From brightness to ink, −1 to 1, which is positive where darker than the threshold."""
    shape = shape or shrunk(grey.shape, limits.SIDE)
    layout.check_shape(shape)
    return (2 * (threshold - fit(grey, tuple(shape), how))).clip(-1, 1)


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put the file's name in front of any complaint about it."""
    try:
        yield
    except Ambiguous as error:
        error.args = (f"{name}: {error}",)
        raise
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
