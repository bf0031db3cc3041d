"""An exported PNG is enlarged and has grid lines, so it also carries its own pixels in a chunk.

The chunk's last letter is a capital, which tells an editor that changes the image to drop it.
"""

import struct
import zlib

import numpy as np

from hebblab import limits
from hebblab.core.arrays import Array
from hebblab.core.ink import FULL_INK, ink

CHUNK = b"heBB"
AFTER_HEADER = 33  # a PNG's signature and IHDR chunk


def stamped(png: bytes, picture: Array) -> bytes:
    body = struct.pack(">HH", *picture.shape) + zlib.compress(ink(picture).tobytes())
    chunk = (
        struct.pack(">I", len(body)) + CHUNK + body + struct.pack(">I", zlib.crc32(CHUNK + body))
    )
    return png[:AFTER_HEADER] + chunk + png[AFTER_HEADER:]


def picture_in(png: bytes) -> Array | None:
    """The ink that a file was stamped with, if it was and the stamp is whole."""
    if not png.startswith(CHUNK, AFTER_HEADER + 4):
        return None
    try:
        length, _, rows, columns = struct.unpack_from(">I4sHH", png, AFTER_HEADER)
        packed = png[AFTER_HEADER + 12 : AFTER_HEADER + 8 + length]
        steps = zlib.decompressobj().decompress(packed, limits.SIDE**2)
        picture = np.frombuffer(steps, np.int8).reshape(rows, columns)
    except (struct.error, zlib.error, ValueError):
        return None
    return (
        (picture / FULL_INK).clip(-1, 1)
        if 0 < max(rows, columns) <= limits.SIDE and picture.size
        else None
    )
