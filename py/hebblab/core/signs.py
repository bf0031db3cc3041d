"""A threshold neuron's decision."""

from typing import Any

import numpy as np

from hebblab.core.arrays import Array

# Hebb's fields are whole numbers, so their ties are exact. Other rules round, by far less.
ZERO = 1e-10


def sign(h: Any, tie: float) -> float:
    """+1 for a positive field, −1 for a negative one, and `tie` for zero."""
    return 1 if h > ZERO else -1 if h < -ZERO else tie


def signs(h: Array, tie: Array | int) -> Array:
    """`sign` for a whole layer at once."""
    return np.where(np.abs(h) > ZERO, np.sign(h), tie).astype(np.int8)
