"""How each model reads a picture's ink, which runs from −1 (light) to 1 (dark)."""

import numpy as np

from hebblab.core.arrays import Array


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
