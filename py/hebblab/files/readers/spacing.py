"""What the spaces in a drawing mean: pixels that are off, or only room between the marks."""

import re

from hebblab.files.readers.account import Account


def width_of(text: str) -> int:
    return len(text) - text.count(" ")


def closed_up(text: str) -> str:
    """Spaces between single marks go. A wider gap, or one between words, parts two pictures."""
    if " " not in text:
        return text
    words = text.split()
    if len(words) > 1 and max(map(len, words)) == 1:
        groups = [group.replace(" ", "") for group in re.split("  +", text.strip())]
        return " ".join(groups) if min(map(len, groups)) > 1 else "".join(groups)
    return " ".join(words)


def padded(texts: list[str], account: Account) -> list[str]:
    """Editors trim the spaces from the ends of lines, so they are put back."""
    columns = {n % 2 for text in texts for n, mark in enumerate(text) if mark != " "}
    if len(columns) == 1 and max(len(text.rstrip()) for text in texts) > 2:
        is_clear = len(set(texts)) > 2 and sum(map(width_of, texts)) > 20
        ways = {True: "A space follows each pixel", False: "Every space is a pixel"}
        asked = not is_clear or account.answers.get("spaced") is not None
        if not asked or account.ask("spaced", "Only every other column has marks.", ways):
            start = columns.pop()
            texts = [text[start::2] for text in texts]
    longest = max(len(text.rstrip()) for text in texts)
    width = max(longest, min(map(len, texts)))
    if account.shape and longest <= account.shape[1]:
        width = account.shape[1]
    return [text[:width].ljust(width) for text in texts]
