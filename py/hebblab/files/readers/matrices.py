"""From the matrices found in a file to a stack of pictures."""

import numpy as np

from hebblab import limits
from hebblab.core.arrays import Array, Shape, require, size_text


def check_shape(shape: Shape) -> None:
    if len(shape) != 2 or not all(1 <= n <= limits.SIDE for n in shape):
        raise ValueError(
            f"A picture needs rows and columns, from 1 to {limits.SIDE} of each, not {shape}."
        )


def check_stack(count: int, shape: Shape) -> None:
    most = min(limits.PATTERNS, limits.PATTERN_PIXELS // (shape[0] * shape[1]))
    if count > most:
        raise ValueError(f"There are {count:,} patterns, and at {size_text(shape)} {most:,} fit.")


def to_pictures(blocks: list[Array], shape: Shape | None, transpose: bool) -> Array:
    if shape:
        check_shape(shape)
        stored = shape[::-1] if transpose else shape
        blocks = [picture for block in blocks for picture in cut(block, stored)]
    for number, block in enumerate(blocks, 1):
        if block.shape != blocks[0].shape:
            raise ValueError(
                f"Picture {number} is {size_text(block.shape)}, but picture 1 is "
                f"{size_text(blocks[0].shape)}. A blank line starts a new picture."
            )
    if max(blocks[0].shape) > limits.SIDE:
        raise ValueError(
            f"The numbers form {size_text(blocks[0].shape)}, which is more than {limits.SIDE} "
            "a side. Give the shape of one picture."
        )
    check_stack(len(blocks), blocks[0].shape)
    pictures = to_ink(np.stack(blocks).astype(float))
    return pictures.transpose(0, 2, 1) if transpose else pictures


def cut(block: Array, shape: Shape) -> Array:
    """Pictures under one another, one to a row, one to a column (as in P), or in one long line."""
    (rows, columns), N = block.shape, shape[0] * shape[1]
    stacked = columns == shape[1] and rows % shape[0] == 0
    if stacked and rows == N and shape[0] > 1 and shape[1] > 1:
        raise ValueError(
            f"These {columns}×{rows} numbers could be pictures under one another, or one in each "
            "column. Put a blank line between pictures, or one picture on each line."
        )
    if stacked or columns == N or (1 in block.shape and block.size % N == 0):
        return block.reshape(-1, *shape)
    if rows == N:
        return block.T.reshape(-1, *shape)
    raise ValueError(
        f"{rows} × {columns} = {block.size:,} numbers don't make pictures of {size_text(shape)}."
    )


def to_ink(values: Array) -> Array:
    """0/1 and the applet's −3, −1, 1, 3 become −1 to 1. Beside a −1, a 0 means unknown."""
    if np.isin(values, (0, 1)).all():
        return 2 * values - 1
    if np.isin(values, (-3, -1, 0, 1, 3)).all() and values.min() < 0 and np.abs(values).max() == 3:
        return values / 3
    require(values, np.abs(values) <= 1, "Pixels must be ±1, or 0 and 1")
    return values
