"""Knowing an image again."""

from hashlib import blake2b


def digest(data: bytes) -> int:
    """A number by which a network knows an image again under any name."""
    return int.from_bytes(blake2b(data, digest_size=8).digest(), "little")
