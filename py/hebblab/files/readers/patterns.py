"""The named pictures in a file of text or numbers."""

from typing import NamedTuple

from hebblab.core.arrays import Array, size_text
from hebblab.files.readers import formats, layout
from hebblab.files.readers.account import Account
from hebblab.files.readers.scale import scale_of, to_ink


class Found(NamedTuple):
    name: str  # empty if the file gives none
    ink: Array
    line: int  # where it starts, or 0 in a file without lines


def pictures_in(data: bytes, account: Account, transpose: bool = False) -> list[Found]:
    """They may differ in size, unless the account has a shape."""
    if account.shape:
        layout.check_shape(account.shape)
        account.shape = account.shape[::-1] if transpose else account.shape  # as it is stored
    blocks, shape = formats.blocks(data, account), account.shape
    if shape and account.among_code and any(layout.fits(block, shape) for block in blocks):
        for block in blocks:
            if not layout.fits(block, shape):
                account.note(block.spread or block.lines, "aside")
        blocks = [block for block in blocks if layout.fits(block, shape)]
    stacks = [
        layout.cut(block, shape or block.shape or layout.own_shape(block, account), account)
        for block in blocks
    ]
    room = how_many(stacks, account)
    off, on = scale_of(blocks, account)
    found: list[Found] = []
    for block, (pictures, names) in zip(blocks, stacks, strict=True):
        inks = pictures[: room - len(found)]
        inks = inks if account.is_drawn else to_ink(inks, off, on)
        line = block.lines[0] if block.lines else 0
        found += [
            Found(name, ink.T if transpose else ink, line)
            for name, ink in zip(names, inks, strict=False)
        ]
    return found


def how_many(stacks: list[layout.Stack], account: Account) -> int:
    count = sum(len(stack.pictures) for stack in stacks)
    shape = min({stack.pictures.shape[1:] for stack in stacks}, key=layout.most_patterns)
    most = layout.most_patterns(shape)
    first = int(account.answers.get("first") or 0)
    if count <= most:
        return first or count
    text = f"There are {count:,} patterns, and at {size_text(shape)} {most:,} fit."
    counts = sorted({min(10, most), min(100, most), most, min(first or most, most)})
    return account.ask("first", text, {n: f"The first {n:,}" for n in counts})
