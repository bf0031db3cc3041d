"""Arrays that show themselves as pictures in a notebook."""

from __future__ import annotations

from collections.abc import Sequence
from io import BytesIO
from typing import TYPE_CHECKING, Any

import numpy as np

from hebblab.core.arrays import Array

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


class Pictures(np.ndarray[Any, np.dtype[Any]]):
    """An ordinary array of one or more pictures, −1 light to +1 dark, that Jupyter draws."""

    def __new__(cls, values: ArrayLike) -> Pictures:
        return np.asarray(values).view(cls)

    def __array_wrap__(self, array: Array, context: Any = None, return_scalar: bool = False) -> Any:
        plain = np.asarray(array)  # a sum or a product of pictures is just numbers
        return plain[()] if return_scalar else plain

    def _repr_png_(self) -> bytes | None:
        if self.ndim not in (2, 3) or self.size == 0:
            return None
        return png([self] if self.ndim == 2 else list(self))


def png(pictures: Sequence[Array], most: int = 48, across: int = 8) -> bytes:
    """A contact sheet of the first pictures."""
    from PIL import Image, ImageOps  # the browser has no Pillow, and no need of this

    greys = [np.atleast_2d(np.asarray(picture, float)) for picture in pictures[:most]]
    height, width = np.max([picture.shape for picture in greys], axis=0).tolist()
    zoom = max(1, 96 // max(height, width))
    step_x, step_y = width * zoom + 10, height * zoom + 10
    sheet = Image.new(
        "L", (step_x * min(across, len(greys)), step_y * -(-len(greys) // across)), 255
    )
    for n, picture in enumerate(greys):
        grey = np.rint(127.5 * (1 - picture.clip(-1, 1))).astype(np.uint8)
        tile = ImageOps.expand(Image.fromarray(grey.repeat(zoom, 0).repeat(zoom, 1)), 1, 160)
        sheet.paste(tile, (n % across * step_x + 4, n // across * step_y + 4))
    file = BytesIO()
    sheet.save(file, "png")
    return file.getvalue()
