"""A file carried inside a lesson: a trained network, or a set of images."""

from collections.abc import Callable, Hashable
from io import BytesIO
from typing import IO

from hebblab import limits


class Attachment:
    """Attachments with the same `key` hold the same bytes, so work on them can be cached."""

    def __init__(self, key: Hashable, size: int, opener: Callable[[], IO[bytes]]) -> None:
        self.key, self.size, self.open = key, size, opener

    @staticmethod
    def of(data: bytes) -> "Attachment":
        return Attachment(data, len(data), lambda: BytesIO(data))

    def read(self) -> bytes:
        return self.open().read(self.size)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Attachment) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)


def check_size(size: int) -> None:
    if size > limits.ARCHIVE_BYTES:
        raise ValueError(f"The file has {size:,} bytes; the limit is {limits.ARCHIVE_BYTES:,}.")
