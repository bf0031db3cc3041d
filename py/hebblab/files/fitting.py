"""Fitting a picture to a size."""

import numpy as np

from hebblab.core.arrays import Array, Shape, check_choice

FITS = ("contain", "crop", "stretch")


def resize(picture: Array, shape: Shape) -> Array:
    """Each new pixel is the mean of the area that it covers."""
    for size in shape:
        length = len(picture)
        if size != length:
            edges = np.linspace(0, length, size + 1)
            whole = np.minimum(edges.astype(int), length - 1)
            before = (picture.cumsum(axis=0, dtype=float) - picture)[whole]
            totals = before + (edges - whole)[:, None] * picture[whole]
            picture = np.diff(totals, axis=0) * (size / length)
        picture = picture.T
    return picture


def fit(picture: Array, shape: Shape, how: str = "contain", paper: float = 1.0) -> Array:
    """Show all of the picture with a margin of paper, crop it to fill, or stretch it."""
    check_choice("fit", how, FITS)
    if how == "stretch" or picture.shape == shape:
        return resize(picture, shape)
    old, new = np.array(picture.shape), np.array(shape)
    if how == "crop":
        kept = np.maximum(1, np.rint(new / (new / old).max())).astype(int)
        top, left = (old - kept) // 2
        return resize(picture[top : top + kept[0], left : left + kept[1]], shape)
    inner = np.maximum(1, np.rint(old * (new / old).min())).astype(int)
    margins = [(gap // 2, gap - gap // 2) for gap in (new - inner).tolist()]
    return np.pad(resize(picture, tuple(inner)), margins, constant_values=paper)


def shrunk(shape: Shape, side: int) -> Shape:
    """The shape, scaled down if need be so that its longer side is at most `side`."""
    scale = min(1, side / max(shape))
    return tuple(max(1, round(n * scale)) for n in shape)
