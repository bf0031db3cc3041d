"""From a file's numbers to ink, which runs from −1 (off) through 0 (unknown) to 1 (on)."""

import numpy as np

from hebblab.core.arrays import Array
from hebblab.files.readers.account import Account, Block

TOPS = 16, 255, 65535  # UCI's digits, bytes, and 16-bit greys
LEAST_INK = 1e-9  # for a grey exactly half-way, since 0 would mean unknown


def scale_of(blocks: list[Block], account: Account) -> tuple[float, float]:
    """The numbers that stand for off and for on."""
    if account.is_drawn:
        return -1, 1
    if account.scale:
        check(blocks, min(account.scale), max(account.scale))
        return account.scale
    values = np.concatenate([block.values.ravel() for block in blocks])
    if values.dtype.kind == "f" and np.isinf(values).any():
        values = np.append(values[np.isfinite(values)], 1)
    low, high = float(values.min()), float(values.max())
    if low >= -1 and high <= 1:
        return (0, 1) if low >= 0 else (-1, 1)
    if low < 0 and np.isin(values, (-3, -1, 0, 1, 3)).all():
        return -3, 3  # the applet's levels
    if low == -high and np.isin(values, (low, 0, high)).all():
        return low, high
    if low < 0 or np.count_nonzero(values == 1) >= np.count_nonzero(values > 1):
        check(blocks, -1, 1)
    two_values = low < high and np.isin(values, (low, high)).all()
    top = next((top for top in TOPS if high <= top), TOPS[-1])
    check(blocks, 0, top)
    off, on = (low, high) if two_values else (0, top)
    if not account.answers.get("on") and 2 * np.count_nonzero(values == 0) >= values.size:
        return off, on  # mostly paper
    ways = {"high": f"{on:g} is on, as ink", "low": f"{off:g} is on, as black in a photograph"}
    answer = account.ask("on", f"The numbers run from {off:g} to {on:g}.", ways)
    return (off, on) if answer == "high" else (on, off)


def check(blocks: list[Block], low: float, high: float) -> None:
    for block in blocks:
        wrong = ((block.values < low) | (block.values > high)) & np.isfinite(block.values)
        if wrong.any():
            row, column = np.argwhere(wrong)[0]
            raise ValueError(
                f"{block.place(row)} has {block.values[row, column]:g} where a pixel "
                f"from {low:g} to {high:g} should be."
            )


def to_ink(values: Array, off: float, on: float) -> Array:
    ink = (values - (on + off) / 2) / ((on - off) / 2)
    if off != -on:
        ink[ink == 0] = -LEAST_INK
    ink[np.isinf(ink)] = 0
    return ink
