"""One line of a table: its cells, and the number in each."""

import csv
import math
import re

from hebblab.files.readers.rows import BLANK

UNKNOWN = math.inf  # a "?", until the scale is known
WORDS = {"": BLANK, "?": UNKNOWN, "true": 1.0, "false": 0.0}
COMMENT = re.compile(r"(#(?![A-Z/0]{3}[^a-z ]*$|[A-Z/0!?]{3,}[,;\t]|#*[,;\t])|%|//).*")  # not #N/A
DECIMAL_COMMAS = re.compile(r"\s*(-?\d+,\d+ +)+-?\d+,\d+\s*")
PIXEL_LIKE = re.compile(r"\s*[-+]?[01OolI]([.,]0*)?\"?\s*")
SIDE_BY_SIDE = re.compile(r"(-?[01]( {1,2}-?[01])+ {4,})+-?[01]( {1,2}-?[01])+")
MIXED = re.compile(r"\d +[-+]?\d")


class Numbers(dict[str, float | None]):
    """The number in a cell, or None for a word. A file has few different cells, so it remembers."""

    def __missing__(self, cell: str) -> float | None:
        text = cell.strip().lstrip("=").strip("\"'").lower()
        try:
            number = float(text.replace(",", "."))
            value = number if math.isfinite(number) and "_" not in text else None
        except ValueError:
            value = WORDS.get(text)
        if len(self) < 10_000:
            self[cell] = value
        return value


def cells_of(line: str) -> list[str]:
    """A tab or a semicolon outranks a comma, which is then a decimal comma."""
    if "#" in line or "%" in line or "//" in line:
        line = COMMENT.sub("", line)
    line = line.strip(" ")
    if line.count(";") == 1 and line.endswith(";") and re.search("[ ,\t]", line):
        line = line[:-1]
    separator = next((mark for mark in "\t;|," if mark in line), " ")
    if '"' in line:
        if separator == "," and "," not in re.sub('"[^"]*"', "", line):
            separator = " "
        return quoted_cells(line, separator)
    if "    " in line and SIDE_BY_SIDE.fullmatch(line):
        return re.split(" +|,", re.sub(" {4,}", ",,", line))
    if separator == " " or (" " in line and DECIMAL_COMMAS.fullmatch(line)):
        return line.split()
    if " " in line and MIXED.search(line) and not re.search("[a-df-z]", line, re.I):
        return re.findall(r"[^\s,;|]+", line)
    return (line.strip("|") if separator == "|" else line).split(separator)


def quoted_cells(line: str, separator: str) -> list[str]:
    try:
        (cells,) = csv.reader([line], delimiter=separator, skipinitialspace=True)
    except csv.Error:
        return [line]
    # A spreadsheet that took a whole row for one cell puts the row in quotes.
    whole = len(cells) == 1 and not re.fullmatch(r'-?\d,\d+|.*".*', cells[0])
    return cells_of(cells[0]) if whole else cells
