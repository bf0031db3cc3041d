"""Naming a state, and the words for it: a stored pattern, an inverse, a mixture, and so on."""

from collections.abc import Sequence
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from hebblab.core.arrays import Array, dot
from hebblab.core.words import listed

MOST_NAMED = 5  # more parts than this are only counted

SENTENCES = {
    "pattern": "Recalled {what}.",
    "inverse": "Recalled {what}.",
    "mixture": "None of the stored {things} came back: this is {what}.",
    "spurious": "None of the stored {things} came back: this is a spurious state.",
    "tie": "There is no winner: this is {what}.",
    "blank": "There is nothing to go on: every pixel is unknown.",
    "cycle": "It never settles: this is {what}, going round {length} states.",
    "limit": "It stopped at the step limit without settling.",
    "near": "At this temperature it hovers near {what}, with a mean overlap of {overlap:.2f}.",
    "lost": "At this temperature it holds no pattern: the best mean overlap is {overlap:.2f}.",
}


class Verdict(NamedTuple):
    """`kind` is a key of SENTENCES. `parts` lists (a pattern's index, +1 or −1 if inverse)."""

    kind: str
    parts: tuple[tuple[int, int], ...] = ()
    length: int = 0  # of a cycle
    overlap: float = 0.0  # of a run that a temperature keeps moving

    def describe(self, names: Sequence[str], things: str = "patterns") -> str:
        # Inverses go last, so that "the inverse of" can't be read as covering the others.
        parts = [names[k] for k, sign in self.parts if sign > 0]
        parts += [f"the inverse of {names[k]}" for k, sign in self.parts if sign < 0]
        if self.kind == "cycle":
            return f"a {self.length}-cycle"
        if not parts:
            return f"none of the stored {things}"
        all_parts = listed(parts) if len(parts) <= MOST_NAMED else f"{len(parts):,} {things}"
        several = "a tie between " if self.kind == "tie" else "a mixture of "
        return several + all_parts if len(parts) > 1 else all_parts

    def sentence(self, names: Sequence[str], things: str = "patterns") -> str:
        what = self.describe(names, things)
        return SENTENCES[self.kind].format(what=what, things=things, **self._asdict())


def overlaps(S: Array, P: Array) -> Array:
    """m for each row of S and each pattern: 1 is the same picture, −1 its inverse."""
    return dot(S.astype(np.float32), P.astype(np.float32).T).astype(float) / P.shape[1]


def identify(s: Array, P: Array) -> Verdict:
    if not s.any():
        return Verdict("blank")
    for kind, sign in ("pattern", 1), ("inverse", -1):
        (matches,) = np.nonzero((sign * s == P).all(axis=1))
        if len(matches):
            return Verdict(kind, ((int(matches[0]), sign),))
    return find_mixture(s, P) or Verdict("spurious")


def hovering(S: Array, P: Array) -> Verdict:
    """For states that never come to rest: is a pattern, or a mixture, still more there than not?"""
    m = overlaps(S, P).mean(axis=0)
    closest, signs = np.argsort(-np.abs(m), kind="stable"), np.where(m > 0, 1, -1)
    groups = [np.sort(closest[:count]) for count in (1, 3, 5) if count <= len(P)]
    votes = np.stack([np.sign(signs[group] @ P[group]) for group in groups])
    nearness = overlaps(S, votes).mean(axis=0)
    if nearness.max() < 0.5:
        return Verdict("lost", overlap=float(nearness[0]))
    parts = tuple((int(k), int(signs[k])) for k in groups[nearness.argmax()])
    return Verdict("near", parts, overlap=float(nearness.max()))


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
