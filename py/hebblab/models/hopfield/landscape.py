"""A flat slice through the 2ᴺ states, with two patterns and their inverses at its corners."""

from collections.abc import Iterator

import numpy as np

from hebblab.core.arrays import Array
from hebblab.core.memory import Memory


class Landscape:
    """From pattern p, going across flips pixels where q differs, and going down flips the rest.

    So the corners are p and q above, and −q and −p below. The pixels flip in one fixed random
    order. Other states with the same coordinates have other energies: it is only a slice.
    """

    def __init__(self, net: Memory, first: int, second: int, side: int = 25) -> None:
        self.net, self.p = net, net.P[first]
        order = np.random.default_rng(0).permutation(len(self.p))
        differ = (self.p > 0) != (net.P[second] > 0)
        self.across, self.down = order[differ[order]], order[~differ[order]]
        self.columns, self.rows = (
            np.linspace(0, len(pixels), min(side, len(pixels) + 1)).round().astype(int)
            for pixels in (self.across, self.down)
        )

    def energies(self) -> Iterator[Array]:
        """Row by row."""
        for row in self.rows:
            S = np.tile(self.p, (len(self.columns), 1))
            S[:, self.down[:row]] *= -1
            for s, column in zip(S, self.columns, strict=True):
                s[self.across[:column]] *= -1
            yield np.ravel(self.net.energy(S))

    def place(self, s: Array) -> tuple[float, float]:
        """Where a state's shadow falls on the slice, from 0 to 1 across and down."""
        flipped = (1 - np.sign(s) * np.sign(self.p)) / 2
        x, y = (flipped[pixels].sum() / max(1, len(pixels)) for pixels in (self.across, self.down))
        return float(x), float(y)
