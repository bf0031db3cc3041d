"""The names that a text gives its pictures, on a line above or below each."""

import re
from collections.abc import Iterable
from itertools import pairwise

from hebblab.files.readers.account import Account, Block

SIZE = re.compile(r"\W*(?:[a-z]+\W+)?(?:\d+[ ,;\t]+)?(\d{1,3}) *[x×, ;\t] *(\d{1,3})\W*", re.I)
NO_NAME = re.compile(
    r"```.*|\W*(Columns? \d.*|Scale: .*|ans\W*|sep=.)|(import|from) .*"
    r"|\W*(\d+[x×]\d+ .*(array|matrix)|(type|rows|columns|ndims): .*)"
)
DECORATION = " \t#%/*=-_~:;,.<>[]{}|\\\"'`"
LONGEST = 40


def name_in(line: str) -> str:
    """ "# A", ":A=" and "--- A ---" all say A. A size or a long remark is no name."""
    if not line:
        return ""
    name = " ".join(line.strip(DECORATION).replace("\t", " ").split()).removeprefix("name: ")
    is_name = len(name) <= LONGEST and any(map(str.isalnum, name))
    return name if is_name and not SIZE.fullmatch(line) and not NO_NAME.fullmatch(line) else ""


def give_names(blocks: list[Block], account: Account, taken: Iterable[int] = ()) -> None:
    """Name the blocks that have no name yet. The `taken` lines are known to be something else."""
    skipped = {*account.roles, *taken}
    names = {n: name_in(line) for n, line in enumerate(account.lines, 1) if n not in skipped}
    edges = [(0, 0), *((b.lines[0], b.lines[-1]) for b in blocks), (len(account.lines) + 1, 0)]
    gaps = [
        [n for n in range(end + 1, start) if names.get(n)]
        for (_, end), (start, _) in pairwise(edges)
    ]
    above = [gap[-1] if gap else 0 for gap in gaps[:-1]]
    below = [gap[0] if gap else 0 for gap in gaps[1:]]
    if all(block.name for block in blocks):
        return
    lines = above if are_above(blocks, above, below, account) else below
    if len(lines) > 1 and not any(lines[1:]) and lines[0] < blocks[0].lines[0] - 1:
        return  # it is the title of them all
    for block, line in zip(blocks, lines, strict=True):
        if line and not block.name:
            block.name = names[line]
            account.note([line], "name")


def are_above(blocks: list[Block], above: list[int], below: list[int], account: Account) -> bool:
    """The side that names more pictures wins, and then the side whose names touch them."""

    def evidence(lines: list[int], edges: list[int]) -> tuple[int, int]:
        return sum(map(bool, lines)), sum(n == edge for n, edge in zip(lines, edges, strict=True))

    up = evidence(above, [block.lines[0] - 1 for block in blocks])
    down = evidence(below, [block.lines[-1] + 1 for block in blocks])
    if len(blocks) == 1:
        return up[0] >= down[0]
    if up != down or up[0] < len(blocks):
        return up >= down
    sides = {"above": "Each name is above its picture", "below": "Each name is below its picture"}
    return account.ask("names", "There is text above and below every picture.", sides) == "above"


def unique(names: Iterable[str]) -> list[str]:
    """A second "A" becomes "A (2)"."""
    given: dict[str, None] = {}
    copies: dict[str, int] = {}
    for name in names:
        candidate = name = name[:90]
        while candidate in given:
            copies[name] = copies.get(name, 1) + 1
            candidate = f"{name} ({copies[name]})"
        given[candidate] = None
    return list(given)
