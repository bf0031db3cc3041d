"""PBM, PGM and PPM pictures, plain and raw."""

import re
from io import BytesIO

import numpy as np

from hebblab.core.arrays import Array
from hebblab.files.readers.photo import LUMA, check_pixels

GAP = rb"(?:\s|#[^\r\n]*+)"  # a comment may stand wherever a space may
NUMBER = GAP + rb"++(\d++)"
MAGIC = re.compile(rb"(?:\xef\xbb\xbf)?\s*P([1-6])(?=[\s#])")
SIZE, MAXIMUM = re.compile(NUMBER * 2), re.compile(NUMBER)


def has_magic(data: bytes) -> bool:
    return MAGIC.match(data) is not None


def matches(data: bytes) -> bool:
    """A pattern can be named P1 too. Then rows follow, and not a width and a height."""
    if not (magic := MAGIC.match(data)):
        return False
    if not (size := SIZE.match(data, magic.end())):
        return re.fullmatch(rb"\s*\d*\s*", data[magic.end() :]) is not None
    digits = size[1] + size[2]
    if digits.strip(b"01") or (
        b"\n" not in data[size.end(1) : size.end()] and int(digits[:9]) > 11
    ):
        return True
    try:
        decode(data)
    except ValueError:
        return False
    return True


def decode(data: bytes, enough: int | None = None) -> Array:
    """With `enough`, a large picture is scaled down, but not below that many pixels a side."""
    from netpbmfile import NetpbmFile

    kind, width, height, maximum, raster = parts(data)
    check_pixels(width, height)
    if not 0 < maximum < 65536:
        raise ValueError(f"The maximum grey value must be from 1 to 65535, not {maximum}.")
    if kind <= 3:
        raster = plain_pixels(raster, kind, width, height)
    else:
        raster = raw_pixels(raster, kind, width, height, maximum)
    header = b"P%d %d %d\n" % (kind, width, height) + b"%d\n" % maximum * (kind not in (1, 4))
    file = NetpbmFile(BytesIO(header + raster))
    del raster
    file.dataoffset = len(header)
    try:
        samples = file.asarray().reshape(-1, file.height, file.width, file.depth)
    except OverflowError:
        raise ValueError(f"A pixel is above the maximum grey value, {file.maxval}.") from None
    if samples.max() > maximum:
        raise ValueError(f"A pixel is above the maximum grey value, {maximum}.")
    pixels = samples[0]
    if (factor := min(width, height, max(width, height) // (enough or 10**9))) > 1:
        rows, columns = height // factor, width // factor
        squares = pixels[: rows * factor, : columns * factor].reshape(
            rows, factor, columns, factor, -1
        )
        pixels = squares.mean(axis=(1, 3))
    grey = pixels[..., 0] if file.depth == 1 else np.einsum("yxc,c->yx", pixels, LUMA)
    return 1.0 - grey if kind in (1, 4) else (grey / maximum).clip(0, 1)  # in a PBM, 1 is dark


def parts(data: bytes) -> tuple[int, int, int, int, bytes]:
    """The kind (1 to 6), the width, the height, the maximum grey, and all that follows."""
    magic = MAGIC.match(data)
    size = magic and SIZE.match(data, magic.end())
    is_bits = magic and magic[1] in b"14"
    last = size if is_bits else size and MAXIMUM.match(data, size.end())
    if not (magic and size and last) or max(map(len, size.groups() + last.groups())) > 12:
        raise ValueError("The header is cut short or damaged.")
    end = re.compile(rb"(#[^\r\n]*)?\s?").match(data, last.end())
    start = end.end() if end else last.end()
    if data[start - 1 : start + 1] == b"\r\n" and b"\r\n" in data[: start - 1]:
        start += 1  # a header with Windows line ends
    return int(magic[1]), int(size[1]), int(size[2]), 1 if is_bits else int(last[1]), data[start:]


def plain_pixels(raster: bytes, kind: int, width: int, height: int) -> bytes:
    """Checked here, since the library would skip a stray word or spare pixels in silence."""
    raster = re.sub(rb"#[^\r\n]*", b" ", raster).rstrip(b"\x1a") + b"\n"
    if stray := re.search(rb"[^\d\s]\S{0,20}", raster):
        raise ValueError(f"Found {stray[0].decode(errors='replace')!r} where a number should be.")
    if kind == 1:  # spaces between a PBM's pixels are optional
        lines = raster.translate(None, b" \t").split()
        lengths, raster = [len(line) for line in lines], b"".join(lines)
        if raster.strip(b"01"):
            raise ValueError("A PBM's pixels must be 0 or 1.")
    else:
        lengths = [n for line in raster.splitlines() if (n := len(line.split()))]
    depth = 3 if kind == 3 else 1
    check_count(sum(lengths) / depth, width * height, width, height)
    if lengths == [height * depth] * width and width != height and 1 not in (width, height):
        raise ValueError(f"The header says {width}×{height}, but the rows make {height}×{width}.")
    return raster


def raw_pixels(raster: bytes, kind: int, width: int, height: int, maximum: int) -> bytes:
    row = -(-width // 8) if kind == 4 else width * (3 if kind == 6 else 1) * (1 + (maximum > 255))
    spare = raster[row * height :]
    if spare.strip(b" \r\n\0\x1a") and not has_magic(spare):  # a second picture may follow
        check_count(len(raster), row * height, width, height)
    check_count(min(len(raster), row * height), row * height, width, height)
    return raster[: row * height]


def check_count(found: float, needed: int, width: int, height: int) -> None:
    if found < needed:
        raise ValueError(f"The file is cut short: it has too few pixels for {width}×{height}.")
    if found > needed:
        raise ValueError(f"The header says {width}×{height}, but the file has more pixels.")
