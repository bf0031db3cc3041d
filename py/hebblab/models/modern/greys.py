"""Grey pictures: checking their scale, and naming a blend of them."""

import numpy as np

from hebblab.core.arrays import Array
from hebblab.core.verdict import Verdict

UNSEEN = 1 / 256  # a difference in grey that no screen shows
MOST = 0.9  # of a blend: what makes up this much of it gives it its name
SCALE = "from −1 (light) to 1 (dark)"


def check_ink(S: Array, what: str, may_be_dark: bool = True) -> None:
    """Nothing below zero nearly always means brightness, which would be recalled badly."""
    low, high = S.min(initial=1), S.max(initial=-1)
    if low < -1 - UNSEEN or high > 1 + UNSEEN:
        raise ValueError(
            f"The {what} must run {SCALE}, not from {S.min():g} to {S.max():g}. "
            "For brightness from 0 to 255, pass 1 - pictures / 127.5."
        )
    if 0 <= low < 1 and not may_be_dark:
        raise ValueError(
            f"The {what} must run {SCALE}, but none of their values is negative. For brightness "
            "from 0 to 1, pass 1 - 2 * pictures. If they are meant so, pass Pictures(pictures)."
        )


def name_blend(shares: Array, P: Array) -> Verdict:
    """A pattern if it makes up most of the blend, or else a mixture of those that do."""
    falling = np.sort(shares)[::-1]
    least = falling[np.searchsorted(falling.cumsum(), MOST)]
    members = np.flatnonzero(shares >= least / 2).tolist()  # not just some of several equals
    best = int(shares.argmax())
    if all(np.abs(P[k] - P[best]).max() < UNSEEN for k in members):
        return Verdict("pattern", ((best, 1),))
    return Verdict("mixture", tuple((k, 1) for k in members))
