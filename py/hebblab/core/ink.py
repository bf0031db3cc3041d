"""How each model reads a picture's ink, which runs from −1 (light) to 1 (dark)."""

import numpy as np

from hebblab.core.arrays import Array

FULL_INK = 126  # the page holds ink as int8; this divides by three for the applet's greys


def on_or_off(ink: Array) -> Array:
    """A stored pattern: ±1."""
    return (ink > 0).view(np.int8) * np.int8(2) - np.int8(1)


def on_off_or_unknown(ink: Array) -> Array:
    """A cue: ±1, with 0 for unknown."""
    return (ink > 0).view(np.int8) - (ink < 0).view(np.int8)


def grey_levels(ink: Array) -> Array:
    """The applet's input: −3, −1, 1 or 3, with 0 for unknown."""
    strong = (np.abs(ink) > 2 / 3).view(np.int8)
    return on_off_or_unknown(ink) * (strong * np.int8(2) + np.int8(1))


def ink(picture: Array) -> Array:
    """A picture for the page. Only a true 0 stays 0, which it shows as unknown."""
    if picture.dtype.kind == "i":
        return picture.astype(np.int8) * np.int8(FULL_INK)
    level = np.rint(picture.clip(-1, 1) * FULL_INK).astype(np.int8)
    return level if level.all() else np.where(level, level, on_off_or_unknown(picture))


def grey_ink(brightness: Array) -> Array:
    """A photograph for the page, in which no pixel is unknown."""
    picture = ink(1 - 2 * brightness)
    picture[picture == 0] = -1
    return picture
