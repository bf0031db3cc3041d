"""Messages between the page and Python: JSON, with arrays and files beside it as buffers."""

import io
import json
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from hebblab.core.attachment import Attachment
from hebblab.core.ink import FULL_INK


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
        return vars(value) if hasattr(value, "__dataclass_fields__") else value.item()

    return json.dumps(value, default=replace, allow_nan=False), buffers
