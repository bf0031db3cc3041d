"""Messages between the page and Python: JSON, with arrays and files beside it as buffers."""

import io
import json
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from hebblab.core.arrays import Array
from hebblab.core.attachment import Attachment

FULL_INK = 126  # the page holds ink as int8; this divides by three for the applet's greys


class PageFile(io.RawIOBase):
    """A file that stays outside Python's heap and is read a piece at a time."""

    def __init__(self, size: int, read: Callable[[int, int], Any]) -> None:
        self.size, self.piece, self.position = size, read, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        self.position = max(0, offset + (0, self.position, self.size)[whence])
        return self.position

    def readinto(self, buffer: Any) -> int:
        count = max(0, min(len(buffer), self.size - self.position))
        self.piece(self.position, self.position + count).assign_to(memoryview(buffer)[:count])
        self.position += count
        return count


def ink(picture: Array) -> Array:
    """A picture for the page. Only a true 0 stays 0, which it shows as unknown."""
    if picture.dtype.kind == "i":
        return picture.astype(np.int8) * np.int8(FULL_INK)
    level = np.maximum(np.rint(np.abs(picture).clip(0, 1) * FULL_INK), 1)
    return (level * np.sign(picture)).astype(np.int8)


def grey_ink(brightness: Array) -> Array:
    """A photograph for the page, in which no pixel is unknown."""
    picture = ink(1 - 2 * brightness)
    picture[picture == 0] = -1
    return picture


def decode(text: str, buffers: Sequence[Any]) -> Any:
    def revive(value: dict[str, Any]) -> Any:
        if "$array" in value:
            array = np.frombuffer(buffers[value["$array"]].to_bytes(), value["type"])
            if array.dtype == np.int8:
                array = np.divide(array, FULL_INK, dtype=np.float32)
            return array.reshape(value["shape"])
        if "$file" in value:
            size, read = value["size"], buffers[value["$file"]]
            return Attachment(
                value["key"], size, lambda: io.BufferedReader(PageFile(size, read), 2**18)
            )
        return value

    return json.loads(text, object_hook=revive)


def encode(value: Any) -> tuple[str, list[memoryview]]:
    buffers: list[memoryview] = []

    def replace(value: Any) -> Any:
        if isinstance(value, np.ndarray):
            plain = value.dtype in (np.int8, np.float32, np.float64)
            array = np.ascontiguousarray(value, None if plain else float)
            buffers.append(array.reshape(-1).data)
            return {"$array": len(buffers) - 1, "type": array.dtype.name, "shape": array.shape}
        if isinstance(value, Attachment | bytes | memoryview):
            buffers.append(memoryview(value.read() if isinstance(value, Attachment) else value))
            return {"$file": len(buffers) - 1}
        return value.item()

    return json.dumps(value, default=replace, allow_nan=False), buffers
