"""PNG, JPEG, BMP, GIF, WebP and TIFF. Pillow decodes them, or in the page the browser does."""

import os
import re
import struct
from typing import IO, Any

import numpy as np

from hebblab import limits
from hebblab.core.arrays import Array, chunks

PNG, JPEG, TIFF = b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff", (b"II*\0", b"MM\0*")
OTHERS = re.compile(rb"GIF8[79]a|BM....\0\0\0\0|RIFF....WEBP", re.S)
LUMA = np.array([299, 587, 114]) / 1000  # how bright red, green and blue look (ITU-R BT.601)
JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
ENOUGH = 2 * limits.SIDE  # pixels a side, for a photograph that is to become a pattern


def matches(data: bytes) -> bool:
    return data.startswith((PNG, JPEG, *TIFF)) or OTHERS.match(data) is not None


def check_pixels(width: int, height: int) -> None:
    if not 0 < width * height <= limits.PHOTO_PIXELS:
        raise ValueError(
            f"The header says {width}×{height}, but a picture may have from 1 to "
            f"{limits.PHOTO_PIXELS:,} pixels."
        )


def check(data: bytes) -> None:
    """Refuse a huge or unfinished picture before any decoder takes memory for it."""
    if data.startswith(TIFF):
        return  # its size can stand anywhere in the file, so the decoder checks it
    try:
        width, height, finished = header(data)
    except (IndexError, struct.error):
        raise ValueError("The header is cut short or damaged.") from None
    check_pixels(width, abs(height))
    if not finished:
        raise ValueError("The file is cut short.")


def header(data: bytes) -> tuple[Any, ...]:
    """The width, the height, and whether the file is all there."""

    def at(place: int, form: str) -> Any:
        return struct.unpack_from(form, data, place)

    if data.startswith(PNG):
        return *at(16, ">II"), b"IEND" in data
    if data.startswith(b"GIF"):
        return *at(6, "<HH"), b"\0;" in data[-64:]
    if data.startswith(b"BM"):
        return *at(18, "<HH" if data[14] == 12 else "<ii"), len(data) >= at(2, "<I")[0]
    if data.startswith(b"RIFF"):
        finished = len(data) >= at(4, "<I")[0] + 8
        if data[15:16] == b" ":
            return at(26, "<H")[0] & 0x3FFF, at(28, "<H")[0] & 0x3FFF, finished
        bits, start = (14, 21) if data[15:16] == b"L" else (24, 24)
        both = int.from_bytes(data[start : start + 6], "little")
        return both % 2**bits + 1, (both >> bits) % 2**bits + 1, finished
    place = 2
    while data[place + 1] not in JPEG_FRAMES:
        place += 1 if data[place + 1] == 0xFF else 2 + at(place + 2, ">H")[0]
    height, width = at(place + 5, ">HH")
    return width, height, data.find(b"\xff\xd9", place) > 0


def on_paper(rgba: Array) -> Array:
    """Brightness from 0 to 1, with white paper behind whatever is transparent."""
    grey = np.empty(rgba.shape[:2])
    for rows in chunks(len(grey), grey.shape[1], 2**18):
        darkness = 1 - np.einsum("yxc,c->yx", rgba[rows, :, :3], LUMA / 255)
        grey[rows] = (1 - darkness * (rgba[rows, :, 3] / 255)).clip(0, 1).round(12)
    return grey


def decode(file: str | os.PathLike[str] | IO[bytes], enough: int | None = None) -> Array:
    """With `enough`, a large picture is scaled down, but not below that many pixels a side."""
    from PIL import Image, ImageOps

    try:
        with Image.open(file) as opened:
            check_pixels(*opened.size)
            image = ImageOps.exif_transpose(reduced(opened, enough) if enough else opened)
        if image.mode.startswith("I;16"):  # converting would clip it to 8 bits
            return np.asarray(image) / 65535
        return on_paper(np.asarray(image.convert("RGBA")))
    except Image.DecompressionBombError:
        raise ValueError(f"A picture may have up to {limits.PHOTO_PIXELS:,} pixels.") from None
    except (OSError, SyntaxError, EOFError):
        raise ValueError("The picture is damaged.") from None


def reduced(image: Any, enough: int) -> Any:
    """A strip at a time, so that the whole picture is never held twice."""
    from PIL import Image

    if (factor := max(image.size) // enough) > 1:  # a JPEG can be decoded small to begin with
        image.draft(None, tuple(max(1, length // factor) for length in image.size))
    if (factor := max(image.size) // enough) < 2:
        return image
    image.load()
    width, height = image.size
    small = Image.new("RGBA", (-(-width // factor), -(-height // factor)))
    for top in range(0, height, 32 * factor):
        strip = image.crop((0, top, width, min(height, top + 32 * factor)))
        if strip.mode.startswith("I;16"):
            strip = Image.fromarray((np.asarray(strip) >> 8).astype(np.uint8))
        small.paste(strip.convert("RGBA").reduce(factor), (0, top // factor))
    small.info["exif"] = image.getexif().tobytes()
    return small
