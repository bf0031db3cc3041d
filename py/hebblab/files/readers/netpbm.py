"""PBM, PGM and PPM pictures, plain and raw."""

import re
from codecs import BOM_UTF8
from io import BytesIO

import numpy as np

from hebblab.core.arrays import Array
from hebblab.files.readers.photo import LUMA, check_pixels


def matches(data: bytes) -> bool:
    return re.match(rb"(\xef\xbb\xbf)?\s*P[1-6][\s#]", data) is not None


def decode(data: bytes) -> Array:
    from netpbmfile import NetpbmFile

    data = data.removeprefix(BOM_UTF8).lstrip()
    plain = data[:2] in (b"P1", b"P2", b"P3")
    if plain:
        data = tidy(data)
    try:
        file = NetpbmFile(BytesIO(data))
    except ValueError:
        raise ValueError("The header is cut short or damaged.") from None
    check_pixels(file.width, file.height)
    if not 0 < file.maxval < 65536:
        raise ValueError(f"The maximum grey value must be from 1 to 65535, not {file.maxval}.")
    start = file.dataoffset
    if not plain and data[start - 1 : start + 1] == b"\r\n" and b"\r\n" in data[: start - 1]:
        file.dataoffset += 1  # a header with Windows line ends
    try:
        samples = file.asarray().reshape(-1, file.height, file.width, file.depth)
    except OverflowError:
        raise ValueError(f"A pixel is above the maximum grey value, {file.maxval}.") from None
    except ValueError:
        raise ValueError(
            f"The file is cut short: it has too few pixels for {file.width}×{file.height}."
        ) from None
    if samples.dtype == bool:
        return 1.0 - samples[0, ..., 0]  # in a PBM, 1 is dark
    if samples.max() > file.maxval:
        raise ValueError(f"A pixel is above the maximum grey value, {file.maxval}.")
    grey = samples[0, ..., 0] if file.depth == 1 else np.einsum("yxc,c->yx", samples[0], LUMA)
    return (grey / file.maxval).clip(0, 1)


def tidy(data: bytes) -> bytes:
    """A plain file without comments. The library would skip a stray word and shift the pixels."""
    data = re.sub(rb"#[^\r\n]*", b" ", data).rstrip(b"\x1a") + b"\n"
    if stray := re.compile(rb"[^\d\s]\S{0,20}").search(data, 2):
        raise ValueError(f"Found {stray[0].decode(errors='replace')!r} where a number should be.")
    if data[:2] == b"P1" and len(parts := data.split(None, 3)) == 4:
        bits = parts[3].translate(None, b" \t\r\n")  # spaces between a PBM's pixels are optional
        if bits.strip(b"01"):
            raise ValueError("A PBM's pixels must be 0 or 1.")
        return b" ".join([*parts[:3], bits])
    return data
