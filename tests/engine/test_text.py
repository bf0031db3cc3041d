"""Pictures as text. Every line is accounted for, and a file with two readings is not guessed at."""

import random
import re
from io import BytesIO

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook
from openpyxl.styles import PatternFill
from PIL import Image

import writing
from asking import ask
from facts import signs
from hebblab import read_patterns
from hebblab.files.readers.account import Account, Ambiguous
from hebblab.files.readers.patterns import pictures_in

SEEDS = range(600)


@pytest.fixture
def read(tmp_path):
    def read(data, *args, **options):
        (tmp_path / "mine.txt").write_bytes(data.encode() if isinstance(data, str) else data)
        return read_patterns(tmp_path / "mine.txt", *args, **options)

    return read


def drawn(pictures):
    """Such as "#./.# ##/..", for two pictures of two rows."""
    rows = [["".join(".?#"[int(np.sign(x)) + 1] for x in row) for row in p] for p in pictures]
    return " ".join(map("/".join, rows))


def readings(data, shape=None, **answers):
    """Every way that the questions can be answered."""
    try:
        return [pictures_in(data, Account(shape, answers))]
    except Ambiguous as error:
        argument, _, options = error.question
        return [r for x in options for r in readings(data, shape, **answers | {argument: x})]


def example(writer, seed):
    rng = random.Random(seed)
    pictures = writing.pictures(rng)[: 1 if writer is writing.data_frame else None]
    text, names = writer(rng, pictures, rng.choice(writing.NAMES))
    shape = pictures.shape[1:] if writer is writing.labelled_rows else None
    return rng, pictures, text, names and names[: len(pictures)], shape


@pytest.mark.parametrize("writer", writing.WRITERS)
def test_known_pictures_however_they_are_written(writer):
    asked = 0
    for seed in SEEDS:
        rng, pictures, text, names, shape = example(writer, seed)
        try:
            ways = readings(writing.saved(rng, text), shape)
        except ValueError as error:
            pytest.fail(f"{error}\n{text}")
        right = [way for way in ways if drawn(f.ink for f in way) == drawn(pictures)]
        assert right, text
        assert not names or [f.name for f in right[0]] == names, text
        asked += len(ways) > 1
    assert asked < len(SEEDS) / 8


@pytest.mark.parametrize("writer", [writing.drawing, writing.sheet])
def test_a_slip_in_a_row_is_named_and_never_dropped(writer):
    for seed in SEEDS:
        rng, _, text, _, _ = example(writer, seed)
        try:
            pictures_in(text.encode(), account := Account())
        except Ambiguous:
            continue
        lines = text.split("\n")
        rows = [n for n, role in account.roles.items() if role == "pixels"]
        number = rng.choice(rows)
        pixels = list(
            re.finditer(
                r'"[^"]*"|[^\s,;]+' if writer is writing.sheet else r"[^\s,]", lines[number - 1]
            )
        )
        if len(pixels) < 4:
            continue  # on spaces, what is left could as well be a name
        start, end = rng.choice(pixels).span()
        lines[number - 1] = lines[number - 1][:start] + "q" + lines[number - 1][end:]
        with pytest.raises(ValueError, match=rf"[Ll]ine {number}\b"):
            readings("\n".join(lines).encode())
            pytest.fail("\n".join(lines))


LONG = np.array([1, -1, -1] * 12)
MATLAB = "x =\n\n  Columns 1 through 2\n\n  1  0\n  0  1\n\n  Column 3\n\n  1\n  0\n"


@pytest.mark.parametrize(
    ("text", "expected", "names"),
    [
        ("###\n_#_\n_#_", "###/.#./.#.", ["mine"]),
        ("A: 0110\n1001\nB: 1111\n1000", ".##./#..# ####/#...", ["A", "B"]),
        ("A  .##.\n   #..#", ".##./#..#", ["A"]),
        ('t = [".##.",\n"#..#"]', ".##./#..#", ["t"]),
        ('t = """\n.##.\n#..#\n"""', ".##./#..#", ["t"]),
        ("1,,\n,1,\n,,1", "#../.#./..#", None),
        ("1\t\t\n\t1\t\n\t\t1", "#../.#./..#", None),
        ("x,,\n,x,\n,,x", "#../.#./..#", None),
        ("1,,1\n,,\n1,1,1", "#.#/.../###", None),
        ("#\n #\n  #", "#../.#./..#", None),
        (" 1 \n   \n111\n\n1  \n1  \n11 \n", ".#./.../### #../#../##.", ["1", "2"]),
        ('"1,0","-1,0"\n"-1,0","1,0"', "#./.#", None),
        ('"1,0,0"\n"0,1,1"', "#../.##", None),
        (",0,1\n0,1,0\n1,0,1", "#./.#", None),
        ("     [,1] [,2]\n[1,]    1    0\n[2,]    0    1", "#./.#", None),
        ("#.\r\r\n.#\r\r\n\r\r\n##\r\r\n..\r\r\n", "#./.# ##/..", None),
        ("#.\n\n.#\n\n\n##\n\n..", "#./.# ##/..", None),
        ("[1 0 0; 1 1 0]'", "##/.#/..", None),
        (MATLAB, "#.#/.#.", ["x"]),
        (str(LONG), "#.." * 12, None),
        (str(LONG.reshape(2, 18).repeat(2, 1)), "##...." * 6 + "/" + "##...." * 6, None),
        ("P1\n0 1 1\n1 0 0", ".##/#..", ["P1"]),
        ("P1\n110\n100", "##./#..", ["P1"]),
        ("P2\n#..\n.##", "#../.##", ["P2"]),
        ("0.1 0.9\n0.8 0.5", ".#/#.", None),
        ("A\n#.\n.#\nA\n##\n..", "#./.# ##/..", ["A", "A (2)"]),
        ("A    B\n#..  .##\n##.  ..#", "#../##. .##/..#", ["A", "B"]),
        ("A,1,0\n,0,1\nB,1,1\n,0,0", "#./.# ##/..", ["A", "B"]),
        (",,\n,1,0\n,0,1\n,,\n,1,1\n,0,0", "#./.# ##/..", None),
        ("3 2\n1 0 0\n1 1 0\n0 1 1\n0 0 1", "#../##. .##/..#", None),
        ("X\nX X\n X\nX X\n\nL\nX\nX\nXXX", "#.#/.#./#.# #../#../###", ["X", "L"]),
        ("int a[2][2] = {{1, 0}, {0, 1}};", "#./.#", None),
        ("a <- c(1, -1, -1, 1)", "#..#", ["a"]),
        ("{0: [[1, 0], [0, 1]], 1: [[1, 1], [0, 0]]}", "#./.# ##/..", ["0", "1"]),
        ('[{"name": "T", "rows": ["##", ".#"]}]', "##/.#", ["T"]),
        ("# T\n[[1, 1], [0, 1]]\n# L\n[[1, 0], [1, 1]]", "##/.# #./##", ["T", "L"]),
        ("Letter (0, 1)\n1 0 0\n1 1 0", "#../##.", None),
        ("1,0\n\n0,1\n1,1", "#./.#/##", None),
        ('A = "#..#" \\\n    ".##."', "#..#/.##.", ["A"]),
        ("0011\n0110\n 0\n1100\n0100\n 7", "..##/.##. ##../.#..", ["0", "7"]),
        ("0 16 3\n0 0 12\n0 0 0", ".#./..#/...", None),
        ("| 1 | 0 |\n| 0 | 1 |", "#./.#", None),
    ],
)
def test_what_people_type(read, text, expected, names):
    pictures = read(text)
    assert drawn(pictures) == expected
    assert not names or pictures.names == names


@pytest.mark.parametrize(
    ("text", "shape", "argument", "ways"),
    [
        ("ab\nbb", None, "on", {"a": "#./..", "b": ".#/##"}),
        ("0 255\n200 255", None, "on", {"high": ".#/##", "low": "#./.."}),
        (",,\n,1,\n,1,1", None, "margins", {"keep": ".../.#./.##", "trim": "#./##"}),
        ("# #\n  #", None, "spaced", {True: "##/.#", False: "#.#/..#"}),
        (
            "1,\n,1\n,\n1,1\n1,",
            None,
            "blank_lines",
            {"split": "#./.# ##/#.", "join": "#./.#/../##/#."},
        ),
        ("[1, 0]\n[1, 1]", None, "layout", {"picture": "#./##", "rows": "#. ##"}),
        (
            "1 0\n1 1\n0 0\n0 1",
            (2, 2),
            "layout",
            {"stacked": "#./## ../.#", "columns": "##/.. .#/.#"},
        ),
        ("1,1,0,0,0\n0,0,1,1,1", (2, 2), "labels", {"first": "#./.. .#/##", "last": "##/.. ../##"}),
        ("2 3\n1 0 0 1 1 0", None, "size_starts", {"width": "#./.#/#.", "height": "#../##."}),
    ],
)
def test_two_readings_are_a_question(read, text, shape, argument, ways):
    with pytest.raises(Ambiguous, match=f"^mine.txt: .* Pass {argument}="):
        read(text, shape)
    assert {way: drawn(read(text, shape, **{argument: way})) for way in ways} == ways


@pytest.mark.parametrize(
    "rows", ["1,1,1\n0,1,0\n0,1,0", "###\n.#.\n.#.", "111\n010\n010", "[[1,1,1],[0,1,0],[0,1,0]]"]
)
def test_a_title_with_numbers_in_it_is_no_row(read, rows):
    titles = (
        "Saved 2027-01-04 10:01|label: 1|A (noisy, 10%)|1 = on, 0 = off|Pattern 1, take 2|***|(1)"
    )
    for title in titles.split("|"):
        assert drawn(read(f"{title}\n{rows}")) == drawn(read(f"{rows}\n{title}")) == "###/.#./.#."


def test_names_on_both_sides_are_a_question(read):
    text = "A\n#.\n.#\nB\n##\n..\nC"
    assert [read(text, names=side).names for side in ("above", "below")] == [["A", "B"], ["B", "C"]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0110\n1OO1\n0110", "Line 2 has 'O'"),
        ("OOOO\n1001\n0110", "Line 1 has 'O'"),
        ("1 0 1\nO O 1\n1 1 1", "Line 2 has 'O'"),
        ("1 0 1\n2 0 1\n1 1 1", "Line 2 has 2 "),
        ("A\n1 0\n0 1\nB\n1 1\n0 0\n1 1\n0 0", "Picture 2, from line 5, is 2×4"),
        ("[[1, 0], [0, 1]]\n1 0 1", "Line 2 looks like a row"),
        ("#..#\n#..# extra\n#..#", "Line 2 has 'e'"),
        ("A,NaN,0,1\nB,1,0,1\nC,1,1,0", "Line 1 has 'NaN'"),
        ("n/a,,1\n,1,\n1,1,1", "Line 1 has 'n/a'"),
        ("x = [1, 1] * 5 + [-1, 1]", "Line 1 works its list out"),
        ('print("#..#")\n.##.\n#..#', "Line 1 has 'p'"),
        ("#?\n?#", "greys=True"),
    ],
)
def test_a_slip_is_named(read, text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text)


def test_greys_and_unknown_pixels_are_kept_on_request(read):
    assert read("0 0.25\n0.75 1", greys=True).tolist() == [[[-1, -0.5], [0.5, 1]]]
    assert read("#?\n?#", greys=True).tolist() == [[[1, 0], [0, 1]]]
    assert read("1,?\n0,1", greys=True).tolist() == [[[1, 0], [-1, 1]]]


def test_a_shape_picks_the_pictures_out_of_a_program(read):
    code = "import os\nos.abort()\nbias = [0, 0, 0, 0, 1]\nT = [1, 1, 1, 0, 1, 0]"
    assert drawn(read(code, (2, 3))) == "###/.#."


@pytest.mark.parametrize("heading", ["", "label," + ",".join(f"{n}x1" for n in range(784)) + "\n"])
def test_mnist_as_csv(read, heading):
    images = np.zeros((1200, 28, 28), int)
    images[:, 4:24, 10:15] = np.random.default_rng(0).integers(0, 256, (1200, 20, 5))
    text = heading + "\n".join(
        ",".join(map(str, [n * 7 % 10, *x.ravel()])) for n, x in enumerate(images)
    )
    with pytest.raises(Ambiguous, match=r"1,200 patterns.*first=1000"):
        read(text)
    pictures = read(text, first=3)
    assert np.array_equal(pictures > 0, images[:3] > 127) and pictures.names == ["0", "7", "4"]


def previewed(data, **options):
    plain = {"shape": None, "fit": "contain", "threshold": 0.5, "answers": {}, "one_size": True}
    flags = dict.fromkeys(["invert", "transpose", "greys"], False)
    return ask("files.preview", files=[["mine", data]], **plain | flags | options)


@given(
    st.tuples(st.integers(1, 4), st.integers(1, 5)),
    st.lists(st.sampled_from([-126, -42, 0, 42, 126]), min_size=1, max_size=4),
    st.sampled_from(["csv", "text", "python", "matlab", "npy", "rows"]),
    st.booleans(),
    st.integers(0, 99),
)
def test_what_is_exported_comes_back_the_same(shape, inks, form, levels, seed):
    picture = np.random.default_rng(seed).choice(inks, shape).astype(np.int8)
    file = ask("exports.picture", picture=picture, form=form, levels=levels)
    (found,) = previewed(file if form == "npy" else file.encode())["pictures"]
    assert found["rows"].tolist() == picture.tolist()


def test_an_exported_png_comes_back_the_same(read):
    picture = np.int8([[126, 0, -42], [42, -126, 7]])
    Image.new("L", (30, 20)).save(drawing := BytesIO(), "png")
    png = ask("exports.png", drawing=drawing.getvalue(), picture=picture)
    assert previewed(png)["pictures"][0]["rows"].tolist() == picture.tolist()
    assert Image.open(BytesIO(png)).convert("L").size == (30, 20)
    assert read(png, (4, 6)).tolist() == [[[1] * 6] * 4]


def test_an_ordinary_export_has_no_comment():
    picture = (126 * signs(["#.", ".#"])).astype(np.int8)
    assert ask("exports.picture", picture=picture, form="csv", levels=False) == "1,-1\n-1,1\n"


def test_the_preview_says_what_became_of_each_line():
    (account,) = previewed(b"2x2\n\nT\n##\n.#\n% the end")["accounts"]
    roles = [(line["number"], line["role"]) for line in account["lines"]]
    assert roles == [(1, "aside"), (3, "name"), (4, "pixels"), (5, "pixels"), (6, "aside")]
    (account,) = previewed(b"1 0 1\n1 q 1")["accounts"]
    assert [line["role"] for line in account["lines"]] == ["unread", "wrong"]


def test_the_preview_shows_each_reading_until_one_is_chosen():
    seen = previewed(b"ab\nbb")
    (question,) = seen["questions"]
    ways = {way["answer"]: drawn(way["pictures"]) for way in question["readings"]}
    assert ways == {"a": "#./..", "b": ".#/##"} and not seen["pictures"]
    seen = previewed(b"ab\nbb", answers={"on": "a"})
    assert drawn(p["rows"] for p in seen["pictures"]) == "#./.." and seen["questions"]


@pytest.mark.parametrize(
    ("text", "expected", "names"),
    [
        ("1 1 1\n. 1 .\n. 1 .", "###/.#./.#.", None),
        ("1 - -\n1 - -\n1 1 1", "#../#../###", None),
        ("###\n---\n###", "###/.../###", None),
        ("###\n___\n###", "###/.../###", None),
        ("+---+\n|###|\n| # |\n| # |\n+---+", "###/.#./.#.", None),
        ("1 1 1    1 0 0\n0 1 0    1 0 0", "###/.#. #../#..", None),
        ('T = """\n    ###\n     #\n     #\n    """', "###/.#./.#.", ["T"]),
        ("a = np.array([1,1,0,1,0,0]).reshape(3,2).T", "#../##.", ["a"]),
        ("np.array([1,1,0,1,0,0]).reshape(-1,2)", "##/.#/..", None),
        ("np.reshape([1,1,0,1,0,0], (3, 2))", "##/.#/..", None),
        ("np.array([[1,1],[0,1]]).reshape(-1,1)", "##/.#", None),
        ("m <- matrix(c(1,1,1,0,0,1), nrow=3)", "#./#./##", ["m"]),
        ("m <- matrix(c(1,1,1,0,0,1), 3, 2)", "#./#./##", ["m"]),
        ("m <- matrix(c(1,1,\n1,0,\n0,1), ncol=2, byrow=TRUE)", "##/#./.#", ["m"]),
        ("A = reshape([1 1 1 0 0 1],3,2)", "#./#./##", ["A"]),
        ("np.transpose([[1,1,1],[0,0,1]])", "#./#./##", None),
        ("transpose([1 1 1;0 0 1])", "#./#./##", None),
        ("a = 2 * np.array([[1,0],[0,0]]) - 1", "#./..", ["a"]),
        ("int T[2][3]={{1,1,1},{0,1,0}};", "###/.#.", ["T"]),
        ("A =\n\n  2×3 logical array\n\n  1  1  1\n  0  1  0", "###/.#.", ["A"]),
        ("# name: A\n# type: matrix\n# rows: 2\n# columns: 3\n 1 1 1\n 0 1 0", "###/.#.", ["A"]),
        ("[1] 1 1 1 0\n[5] 1 0", "###.#.", None),
        (",0,1,2,label\n0,1,1,0,3\n1,0,1,1,7", "##. .##", ["3", "7"]),
        ("F 111010\nJ 001011", "###.#. ..#.##", ["F", "J"]),
    ],
)
def test_what_other_tools_write(read, text, expected, names):
    pictures = read(text)
    assert drawn(pictures) == expected
    assert not names or pictures.names == names


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("1,1,1\nNA,1,NA\nNA,1,NA", 2),
        ("nan,1,nan\n1,1,1\n1,0,1", 1),
        ("a=[[1,1,1],\n[_,1,_],\n[_,1,_]]", 2),
        ("X,X,X\n,x,\n,X,", 2),
        ("A=[1 1 1;0 0 1];\nA=A';", 2),
        ("a=1-np.array([[1,0],[0,0]])", 1),
        ("a=np.array([\n[1,-1],\n[-1,-1]\n])*-1", 4),
        ("a=np.flipud([[1,0],[0,0]])", 1),
    ],
)
def test_what_would_be_misread_is_refused_by_its_line(read, text, line):
    with pytest.raises(ValueError, match=f"Line {line} "):
        read(text)


@pytest.mark.parametrize(
    ("off", "on"), [("DDDDDD", "000000"), ("FFFF00", "0000AA"), ("", "FFFF00")]
)
def test_a_sheet_that_is_drawn_in_colours_under_a_title(read, off, on):
    book = Workbook()
    book.active["A1"] = "My letter"
    for (y, x), pixel in np.ndenumerate(signs(["###", "#..", "##."])):
        if colour := on if pixel > 0 else off:
            book.active.cell(y + 3, x + 2).fill = PatternFill("solid", fgColor=colour)
    book.save(file := BytesIO())
    assert drawn(read(file.getvalue())) == "###/#../##."
