"""The ways that people write pictures down. Each writer is given pictures that the test knows."""

import json

import numpy as np

NAMES = [list("ABX"), ["x1", "x2", "x3"], ["cat", "dog", "hen"], ["P1", "P2", "P3"], list("012")]
MARKS = ["#.", "X.", "XO", "*.", "o.", "@-", "█░", "#*", "#_", "10", "x-", "■□", "# ", "1 ", "* "]
CAPTIONS = ["{}", "{}:", "# {}", "% {}", "--- {} ---", ":{}=", "// {}"]
NUMBERS = [
    ("1", "0"),
    ("1", "-1"),
    ("+1", "−1"),
    ("1.0", "-1.0"),
    ("1.000e+00", "0.000e+00"),
    ("TRUE", "FALSE"),
    ("255", "0"),
]


def pictures(rng):
    """Ink reaches every row and both sides, or a drawing on spaces would not show its size."""
    count, rows, columns = rng.randint(1, 3), rng.randint(3, 7), rng.randint(4, 7)
    found = np.random.default_rng(rng.getrandbits(32)).choice([-1, 1], (count, rows, columns))
    for picture in found:
        picture[0, :3], picture[1, :3], picture[-1, -1] = (1, 1, -1), (-1, 1, 1), 1
        picture[(picture < 0).all(axis=1), 1] = 1
    return found


def spelled(picture, on, off):
    return [[on if x > 0 else off for x in row] for row in picture]


def captioned(rng, blocks, names):
    """Blocks of lines, with or without names. Gives the text, and the names if it has them."""
    caption, side = rng.choice(CAPTIONS), rng.choice(["above", "below", None])
    gap = "\n\n" if side in (None, "below") else rng.choice(["\n", "\n\n", "\n\n\n"])
    for block, name in zip(blocks, names, strict=False):
        if side:
            block.insert(0 if side == "above" else len(block), caption.format(name))
    return gap.join("\n".join(block) for block in blocks), names if side else None


def drawing(rng, found, names):
    (on, off), between = rng.choice(MARKS), rng.choice(["", "", " ", ",", "\t"])
    trim = str.rstrip if off == " " and between in ("", " ") and rng.random() < 0.5 else str
    blocks = [[trim(between.join(row)) for row in spelled(p, on, off)] for p in found]
    return captioned(rng, blocks, rng.choice(NAMES[1:4]) if off == " " else names)


def sheet(rng, found, names):
    (on, off), between = rng.choice([*NUMBERS, ("1", "")]), rng.choice([",", ";", "\t", " ", ", "])
    if not off:
        between = rng.choice(",;\t")
    elif "." in on and "e" not in on and rng.random() < 0.5:
        quotes = '"' * ("," in between)
        on, off = (quotes + x.replace(".", ",") + quotes for x in (on, off))
    blocks = [[between.join(row) for row in spelled(p, on, off)] for p in found]
    text, names = captioned(rng, blocks, names if off else NAMES[2])
    size = rng.choice(["", "", "{1}x{0}\n\n", "{0} {1}\n\n"]).format(*found.shape[1:])
    return size + text, names


def data_frame(rng, found, names):
    """As pandas and R save or print one matrix."""
    rows = spelled(found[0], *rng.choice(NUMBERS[:2]))
    columns = range(len(rows[0]))
    heading, index, between = rng.choice(
        [
            (["", *map(str, columns)], "{0}", ","),
            (list(map(str, columns)), None, ","),
            (list(map(str, columns)), "{0}", "  "),
            (['""', *(f'"V{n + 1}"' for n in columns)], '"{1}"', ","),
            ([f'"V{n + 1}"' for n in columns], '"{1}"', " "),
            (None, "{0}", ","),
        ]
    )
    rows = [[index.format(n, n + 1), *row] if index else row for n, row in enumerate(rows)]
    return "\n".join(between.join(row) for row in [heading, *rows] if row), None


def labelled_rows(rng, found, names):
    """A picture on each line, as in MNIST's CSV."""
    on, off = rng.choice(NUMBERS[:2])
    heading = ["label", *(f"p{n}" for n in range(found[0].size))]
    rows = [[n, *spelled([p.ravel()], on, off)[0]] for n, p in zip(names, found, strict=False)]
    rows = [heading, *rows] if rng.random() < 0.5 or names[0] == "0" else rows
    turn = rng.random() < 0.5
    return "\n".join(",".join(row[turn:] + row[:turn]) for row in rows), names


def source_code(rng, found, _):
    names = rng.choice(NAMES[:4])
    named = dict(zip(names, found, strict=False))

    def matlab(picture):
        return (
            "["
            + rng.choice(["; ", "\n ", ";\n "]).join(map(" ".join, spelled(picture, "1", "-1")))
            + "]"
        )

    def strings(picture):
        return ["".join(row) for row in spelled(picture, "#", ".")]

    literal = rng.choice(
        [
            lambda p: str(p.tolist()),
            lambda p: str(tuple(map(tuple, p.tolist()))),
            lambda p: str([list(row) for row in p]),  # np.int64(1)
            lambda p: str((p > 0).tolist()),
            lambda p: json.dumps(p.tolist(), indent=2),
            lambda p: "np." + repr(p),
            lambda p: f"np.array({p.ravel().tolist()}).reshape{p.shape}",
            lambda p: f"np.array({p.T.tolist()}).T",
            lambda p: "[\n" + "".join(f"    {str(row)[1:-1]},\n" for row in p.tolist()) + "]",
            lambda p: str(strings(p)),
            lambda p: json.dumps(strings(p), indent=1).replace("[\n ", "["),
            lambda p: str(spelled(p, "X", "_")),
            matlab,
            lambda p: matlab(p.T) + "'",
        ]
    )
    text = rng.choice(
        [
            "\n".join(f"{name} = {literal(p)}" for name, p in named.items()),
            "{" + ",\n ".join(f'"{name}": {literal(p)}' for name, p in named.items()) + "}",
            "all = [" + ",\n ".join(f"('{name}', {literal(p)})" for name, p in named.items()) + "]",
        ]
    )
    before = "import numpy as np  # it's [fast]\nrates = [0.1, 0.25, 2.5]\nsize = (50, 70)\n"
    after = "\nfor i in range(10):\n    s[0] = np.random.choice([-1, 1])\nprint('Done', f(0, 1))"
    return rng.choice([text, before + text + after]), names


def saved(rng, text):
    """As an editor on some system would save it."""
    text = (text + rng.choice(["", "\n", "\n\n"])).replace(
        "\n", rng.choice(["\n", "\r\n", "\r\r\n", "\r"])
    )
    return text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))


WRITERS = drawing, sheet, data_frame, labelled_rows, source_code
