"""Knowing an image again."""

import zlib


def digest(data: bytes) -> int:
    """64 bits by which a network knows an image under any name. A true hash would slow training."""
    return zlib.crc32(data) << 32 | zlib.adler32(data)
