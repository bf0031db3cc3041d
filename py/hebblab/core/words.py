"""Numbers and lists, as they read in a sentence."""

from collections.abc import Sequence


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def listed(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0]


def percent(share: float) -> str:
    """To one decimal, but never rounded up to 100%."""
    return f"{min(round(100 * share, 1), 100 if share >= 1 else 99.9):g}%"
