"""MNIST's idx files: a few sizes, and then one byte for each pixel or label."""

import math
import struct

import numpy as np

from hebblab.core.arrays import Array


def matches(data: bytes) -> bool:
    return data[:4] in (b"\0\0\x08\x01", b"\0\0\x08\x03")


def decode(data: bytes) -> Array:
    """A stack of pictures in which 255 is ink, or a vector of labels."""
    start = 4 + 4 * data[3]
    shape = struct.unpack_from(f">{data[3]}I", data.ljust(start, b"\0"), 4)
    if not 0 < math.prod(shape) == len(data) - start:
        raise ValueError(f"The file is cut short or damaged: its header says {shape}.")
    return np.frombuffer(data, np.uint8, offset=start).reshape(shape)
