"""PNG and JPEG pictures. Pillow decodes them under CPython, and the browser in the page."""

import struct
from io import BytesIO

import numpy as np

from hebblab import limits
from hebblab.core.arrays import Array

PNG, JPEG = b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff"
LUMA = np.array([299, 587, 114]) / 1000  # how bright red, green and blue look (ITU-R BT.601)
JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


def matches(data: bytes) -> bool:
    return data.startswith((PNG, JPEG))


def check_pixels(width: int, height: int) -> None:
    if not 0 < width * height <= limits.PHOTO_PIXELS:
        raise ValueError(
            f"The header says {width}×{height}, but a picture may have from 1 to "
            f"{limits.PHOTO_PIXELS:,} pixels."
        )


def check(data: bytes) -> None:
    """Refuse a huge or unfinished picture before any decoder takes memory for it."""
    try:
        if data.startswith(PNG):
            width, height = struct.unpack_from(">II", data, 16)
            finished = b"IEND" in data
        else:
            at = 2
            while data[at + 1] not in JPEG_FRAMES:
                padding = data[at + 1] == 0xFF
                at += 1 if padding else 2 + struct.unpack_from(">H", data, at + 2)[0]
            height, width = struct.unpack_from(">HH", data, at + 5)
            finished = data.find(b"\xff\xd9", at) > 0
    except (IndexError, struct.error):
        raise ValueError("The header is cut short or damaged.") from None
    check_pixels(width, height)
    if not finished:
        raise ValueError("The file is cut short.")


def on_paper(rgba: Array) -> Array:
    """Brightness from 0 to 1, with white paper behind whatever is transparent."""
    darkness = 1 - np.einsum("yxc,c->yx", rgba[..., :3], LUMA / 255)
    return (1 - darkness * (rgba[..., 3] / 255)).clip(0, 1).round(12)


def decode(data: bytes) -> Array:
    from PIL import Image, ImageOps

    check(data)
    try:
        image = ImageOps.exif_transpose(Image.open(BytesIO(data)))
        if image.mode == "I;16":  # converting would clip it to 8 bits
            return np.asarray(image) / 65535
        return on_paper(np.asarray(image.convert("RGBA")))
    except (OSError, SyntaxError):
        raise ValueError("The picture is damaged.") from None
