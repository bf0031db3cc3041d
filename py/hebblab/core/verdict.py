"""Naming a state: a stored pattern, an inverse, a mixture, or something else."""

from collections.abc import Sequence
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from hebblab.core.arrays import Array, dot


class Verdict(NamedTuple):
    """`kind` is "pattern", "inverse", "mixture", "spurious", "cycle" or "limit".

    `parts` lists (index of a pattern, +1 or −1 for its inverse).
    """

    kind: str
    parts: tuple[tuple[int, int], ...] = ()

    def describe(self, names: Sequence[str]) -> str:
        parts = [names[k] if sign > 0 else f"the inverse of {names[k]}" for k, sign in self.parts]
        if self.kind == "mixture":
            return f"a mixture of {', '.join(parts[:-1])} and {parts[-1]}"
        return parts[0] if parts else "none of the stored patterns"


def overlaps(S: Array, P: Array) -> Array:
    """m for each row of S and each pattern: 1 is the same picture, −1 its inverse."""
    return dot(S.astype(np.float32), P.astype(np.float32).T).astype(float) / P.shape[1]


def identify(s: Array, P: Array) -> Verdict:
    for kind, sign in ("pattern", 1), ("inverse", -1):
        (matches,) = np.nonzero((sign * s == P).all(axis=1))
        if len(matches):
            return Verdict(kind, ((int(matches[0]), sign),))
    return find_mixture(s, P) or Verdict("spurious")


def find_mixture(s: Array, P: Array) -> Verdict | None:
    """Look for s as the majority vote of three or five of the seven closest patterns."""
    closest = np.argsort(-np.abs(overlaps(s[None], P)[0]), kind="stable")[:7]
    sample = slice(None, None, max(1, len(s) // 97))  # rules most votes out cheaply
    for count in 3, 5:
        signs = np.array(list(product((1, -1), repeat=count)), np.int8)
        for members in map(list, combinations(sorted(closest.tolist()), count)):
            promising = (np.sign(dot(signs, P[members, sample])) == s[sample]).all(axis=1)
            for vote in signs[promising]:
                if np.array_equal(np.sign(dot(vote[None], P[members])[0]), s):
                    return Verdict("mixture", tuple(zip(members, vote.tolist(), strict=True)))
    return None
