"""Which few of many patterns are nearest to orthogonal, and which are most alike."""

import math
from itertools import chain, combinations

import numpy as np

from hebblab.core.arrays import Array

EVERY_SET = 2_000_000  # pairs that may be added up, in all the sets together


def likeness(P: Array) -> Array:
    """|overlap| between each two patterns: 0 if they are orthogonal, 1 if equal or inverse."""
    rows = P.astype(np.float32)
    L = np.abs(np.einsum("in,jn->ij", rows, rows)).astype(float) / P.shape[1]
    np.fill_diagonal(L, 0)
    return L


def mean_likeness(L: Array, chosen: list[int]) -> float:
    pairs = len(chosen) * (len(chosen) - 1)
    return float(L[np.ix_(chosen, chosen)].sum() / max(1, pairs))


def can_try_all(K: int, count: int) -> bool:
    return math.comb(K, count) * math.comb(count, 2) <= EVERY_SET


def cheapest(cost: Array, count: int) -> list[int]:
    """The set whose pairs cost least. Of too many sets to try, a good one."""
    K = len(cost)
    if not can_try_all(K, count):
        return grown(cost, count)
    sets = np.fromiter(chain.from_iterable(combinations(range(K), count)), int).reshape(-1, count)
    totals = np.zeros(len(sets))
    for i, j in combinations(range(count), 2):
        totals += cost[sets[:, i], sets[:, j]]
    return sets[totals.round(9).argmin()].tolist()


def grown(cost: Array, count: int) -> list[int]:
    """From each of some first patterns, keep adding the one that costs least."""
    found = []
    for first in np.argsort(cost.sum(axis=1))[:20].tolist():
        chosen, added = [first], cost[first].copy()
        while len(chosen) < count:
            added[chosen[-1]] = np.inf
            chosen.append(int(added.argmin()))
            added += cost[chosen[-1]]
        found.append(sorted(chosen))
    return min(found, key=lambda chosen: mean_likeness(cost, chosen))
