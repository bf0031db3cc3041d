"""Reading pictures and patterns from files. The format comes from the bytes, not the name."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from hebblab import limits
from hebblab.core.arrays import Array, Shape, require
from hebblab.core.pictures import Pictures
from hebblab.files.fitting import fit, shrunk
from hebblab.files.readers import matrices, netpbm, npy, photo, text


def read_image(path: str | os.PathLike[str]) -> Array:
    """A PBM, PGM, PPM, PNG or JPEG file as 2-D floats, from 0 (black) to 1 (white)."""
    with naming(Path(path).name):
        return decode_image(read_bytes(path))


def read_patterns(
    path: str | os.PathLike[str], shape: Shape | None = None, *, transpose: bool = False
) -> Pictures:
    """K pictures of ±1 from an image, a text file or an .npy file.

    `shape` is (rows, columns). It cuts a long line of numbers into pictures, and an image is
    fitted to it. `transpose` is for pictures that were stored column by column.
    """
    with naming(Path(path).name):
        data = read_bytes(path)
        if is_image(data):
            grey = decode_image(data)
            ink = image_to_ink(grey.T if transpose else grey, shape)
            return Pictures(np.where(ink > 0, 1, -1)[None])
        pictures = decode_numbers(data, shape, transpose)
        require(pictures, np.abs(pictures) == 1, "Patterns must hold only ±1, or only 0 and 1")
        return Pictures(pictures.astype(np.int64))


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    check_file_size(Path(path).stat().st_size)
    return Path(path).read_bytes()


def check_file_size(size: int) -> None:
    if size == 0:
        raise ValueError("The file is empty.")
    if size > limits.FILE_BYTES:
        raise ValueError(f"The file has {size:,} bytes, and the limit is {limits.FILE_BYTES:,}.")


def is_image(data: bytes) -> bool:
    return netpbm.matches(data) or photo.matches(data)


def decode_image(data: bytes) -> Array:
    if not is_image(data):
        raise ValueError("This is not a PBM, PGM, PPM, PNG or JPEG picture.")
    return netpbm.decode(data) if netpbm.matches(data) else photo.decode(data)


def image_to_ink(
    grey: Array, shape: Shape | None, how: str = "contain", threshold: float = 0.5
) -> Array:
    """From brightness to ink, −1 to 1, which is positive where darker than the threshold."""
    shape = shape or shrunk(grey.shape, limits.SIDE)
    matrices.check_shape(shape)
    return (2 * (threshold - fit(grey, tuple(shape), how))).clip(-1, 1)


def decode_numbers(data: bytes, shape: Shape | None, transpose: bool = False) -> Array:
    """K pictures from text or .npy, with values from −1 to 1."""
    blocks = npy.blocks(data) if npy.matches(data) else text.blocks(data)
    return matrices.to_pictures(blocks, shape and tuple(shape), transpose)


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put the file's name in front of any complaint about it."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
