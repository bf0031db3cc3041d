"""numpy's .npy and .npz files, without pickles and without trusting their headers."""

import math
import os
import re
import zlib
from tokenize import TokenError
from typing import IO
from zipfile import BadZipFile, ZipFile

import numpy as np
from numpy.lib import format as npy_format

from hebblab import limits
from hebblab.core.arrays import Array, as_numbers
from hebblab.files.readers.account import Block

LABELS = re.compile(r"y|label|name|target|class", re.I)
ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError)


def matches(data: bytes) -> bool:
    return data.startswith(npy_format.MAGIC_PREFIX)


def read_npy(file: IO[bytes], size: int) -> Array:
    try:
        if npy_format.read_magic(file) == (1, 0):
            shape, _, dtype = npy_format.read_array_header_1_0(file)
        else:
            shape, _, dtype = npy_format.read_array_header_2_0(file)
    except (ValueError, SyntaxError, TypeError, TokenError):
        raise ValueError("The .npy header is cut short or damaged.") from None
    if dtype.hasobject:
        raise ValueError("The array holds pickled objects, which could run code. Save numbers.")
    if math.prod(shape) * dtype.itemsize > size - file.tell():
        raise ValueError(f"The file is cut short: it has too few numbers for the shape {shape}.")
    file.seek(0)
    return npy_format.read_array(file, allow_pickle=False)


def read_npz(file: str | os.PathLike[str] | IO[bytes]) -> dict[str, Array]:
    try:
        with ZipFile(file) as archive:
            if sum(entry.file_size for entry in archive.filelist) > limits.ARCHIVE_BYTES:
                raise ValueError(f"The file unpacks to more than {limits.ARCHIVE_BYTES:,} bytes.")
            return {
                entry.filename.removesuffix(".npy"): read_npy(archive.open(entry), entry.file_size)
                for entry in archive.filelist
            }
    except ZIP_ERRORS:
        raise ValueError("The file is cut short, damaged, or not an .npz file.") from None


def blocks(array: Array, name: str = "") -> list[Block]:
    array = as_numbers(array, "array")
    if not 1 <= array.ndim <= 3 or array.size == 0:
        raise ValueError(f"Expected a vector, a matrix or a stack, not the shape {array.shape}.")
    if array.ndim < 3:
        return [Block(np.atleast_2d(array), name=name)]
    return [Block(array.reshape(len(array), -1), name=name, shape=array.shape[1:])]


def named_blocks(arrays: dict[str, Array]) -> list[Block]:
    """An .npz holds a picture under each name, or a stack with a vector of its names."""
    if "hebblab" in arrays:
        raise ValueError("This is a trained network, not pictures.")
    stacks = {len(array) for array in arrays.values() if array.ndim > 1}
    labels = {
        name: [str(label) for label in array.astype(str)]
        for name, array in arrays.items()
        if array.ndim == 1
        and len(array) in stacks
        and (array.dtype.kind in "US" or LABELS.match(name))
    }
    found = [
        block
        for name, array in arrays.items()
        if name not in labels and array.ndim
        for block in blocks(array, "" if name.startswith("arr_") else name)
    ]
    for block in found:
        block.labels = next((x for x in labels.values() if len(x) == len(block.values)), [])
    if not found:
        raise ValueError("The file holds no pictures.")
    return found
