"""Drawings in code: lists of strings such as ["#.", ".#"], and lists of lists of single marks."""

from hebblab.files.readers import art
from hebblab.files.readers.account import Account, Block, stray
from hebblab.files.readers.brackets import Bracket
from hebblab.files.readers.marks import fits, marks_in
from hebblab.files.readers.rows import matrix


def drawings_in(brackets: list[Bracket], account: Account) -> list[Block]:
    lists = [found for top in brackets for found in strings_in(top)]
    marks = marks_in(d.text for drawn in lists for d in drawn)

    def is_picture(drawn: list[art.Drawn]) -> bool:
        text = "".join(d.text for d in drawn)
        return len(text) > 1 and sum(mark in marks + " " for mark in text) > 0.7 * len(text)

    lists = [drawn for drawn in lists if is_picture(drawn)]
    every = [d for drawn in lists for d in drawn]
    if not marks or not every:
        return []
    for d in every:
        if not fits(d.text, marks):
            raise stray(d.line, d.text.strip(marks + " ")[0])
    rows = iter(art.to_rows(every, marks, account))
    return [matrix([next(rows) for _ in drawn]) for drawn in lists]


def strings_in(bracket: Bracket) -> list[list[art.Drawn]]:
    if bracket.inner:
        found = [drawn for inner in bracket.inner for drawn in strings_in(inner)]
        if found and all(len(drawn) == 1 and not drawn[0].label for drawn in found):
            found = [[drawn[0] for drawn in found]]
    elif bracket.strings and not bracket.is_call:
        found = [[art.Drawn(line, text) for line, text in bracket.strings]]
        if all(len(text) == 1 for _, text in bracket.strings):
            found = [[art.Drawn(bracket.line, "".join(text for _, text in bracket.strings))]]
    else:
        return []
    if len(found) == 1:
        found[0][0] = found[0][0]._replace(label=bracket.name_for(found[0][0].label))
    return found
