"""Pictures and numbers coming into the page, and going out of it."""

from collections.abc import Generator
from pathlib import PurePosixPath
from typing import Any, TypedDict

from hebblab import limits
from hebblab.bridge.exchange import Decode
from hebblab.core.arrays import Array, size_text
from hebblab.core.attachment import Attachment
from hebblab.core.ink import grey_ink, ink, on_or_off
from hebblab.core.messages import Picture, Table, operation
from hebblab.export import single_file
from hebblab.files import writers
from hebblab.files.readers import (
    check_file_size,
    decode_image,
    decode_numbers,
    image_to_ink,
    is_image,
    naming,
    photo,
)
from hebblab.files.readers.matrices import check_stack


def brightness(data: bytes) -> Generator[Decode, Any, Array]:
    if not photo.matches(data):
        return decode_image(data)
    photo.check(data)
    rgba = yield Decode(data)
    if rgba is None:
        raise ValueError("The picture is damaged.")
    return photo.on_paper(rgba)


class FoundPicture(TypedDict):
    name: str
    rows: Picture


class Preview(TypedDict):
    pictures: list[FoundPicture]
    photos: bool


@operation
def preview(
    files: list[tuple[str, Attachment]],
    shape: tuple[int, int] | None,
    fit: str,
    threshold: float,
    invert: bool,
    transpose: bool,
    greys: bool,
) -> Generator[Preview | Decode | None, Any, None]:
    """The pictures in some files, all of one size: `shape`, or else the first one's."""
    if sum(file.size for _, file in files) > limits.UNPACKED_BYTES:
        raise ValueError(f"The files come to more than {limits.UNPACKED_BYTES:,} bytes.")
    found: list[FoundPicture] = []
    photos = False
    for name, file in files:
        with naming(name):
            check_file_size(file.size)
            data, stem = file.read(), PurePosixPath(name).stem[:90]
            if is_image(data):
                grey, photos = (yield from brightness(data)), True
                size = shape or (found[0]["rows"].shape if found else None)
                dark = image_to_ink(grey.T if transpose else grey, size, fit, threshold)
                pictures = [grey_ink((1 - dark) / 2) if greys else ink(on_or_off(dark))]
            else:
                pictures = list(ink(decode_numbers(data, shape, transpose)))
            if found and pictures[0].shape != found[0]["rows"].shape:
                sizes = size_text(pictures[0].shape), size_text(found[0]["rows"].shape)
                raise ValueError("Its pictures are {}, but those before it are {}.".format(*sizes))
            check_stack(len(found) + len(pictures), pictures[0].shape)
        found += [
            {
                "name": stem if len(pictures) == 1 else str(len(found) + n),
                "rows": -p if invert else p,
            }
            for n, p in enumerate(pictures, 1)
        ]
        yield None
    yield {"pictures": found, "photos": photos}


@operation
def table(rows: Table) -> str:
    return writers.table_to_csv(rows)


@operation
def offline_page(page: str, script: str, assets: dict[str, Attachment], lesson: str) -> bytes:
    return single_file(page, script, {name: file.read() for name, file in assets.items()}, lesson)
