import gzip
import struct
import subprocess
import sys
from contextlib import suppress
from io import BytesIO

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook
from openpyxl.styles import PatternFill
from PIL import Image

from facts import FIXTURES, course_file, pict
from hebblab import Perceptron, read_image, read_patterns
from hebblab.files import readers, writers
from hebblab.files.fitting import fit, resize
from hebblab.files.readers import formats
from hebblab.files.readers.account import Account
from hebblab.files.readers.patterns import pictures_in
from hebblab.lessons import format as lesson

L = [[1, -1, -1], [1, 1, -1]]
INVERSE = (-np.array(L)).tolist()


def saved(save, *args, **options):
    save(file := BytesIO(), *args, **options)
    return file.getvalue()


def photo(pixels, kind="png", **options):
    return saved(Image.fromarray(np.array(pixels)).save, kind, **options)


def workbook(values, filled=()):
    book = Workbook()
    for place, value in values.items():
        book.active[place] = value
    for place in filled:
        book.active[place].fill = PatternFill("solid", fgColor="202020")
    return saved(book.save)


GREY = np.uint8([[0, 255, 255], [0, 0, 255]])
SPELLINGS = [
    b"1,-1,-1\n1,1,-1\n",
    b"1;0;0\r\n1;1;0\r\n;;\r\n",
    b"1,0;-1,0;-1,0\n1,0;1,0;-1,0",
    b'\xef\xbb\xbfMy letter\na,b,c\n"1","-1","-1"\n\n"1","1","-1"',
    "1\t−1\t−1\n1\t1\t−1".encode("utf-16"),
    b"# saved by numpy\n 1.0e+00 -1.0e+00 -1.0e+00\n 1.0e+00 1.0e+00 -1.0e+00",
    b"100\n110",
    b"# ...\n# -----\n1 0 0\n1 1 0",
    b"```csv\n1,0,0\n1,1,0\n```",
    b"x1 = [[1, -1, -1],  # top\n [1, 1,\n -1]];",
    b"np.array([[ 1 -1 -1]\n [ 1  1 -1]], dtype=int)",
    b"L = [1 -1 ...\n -1; 1 1 -1]; % a letter",
    b"[1 0 0\n 1 1 0]",
    b"[[True, False, False], [True, True, False]]",
    b"Letter L\n#..\n##.\n",
    b'["#..", "##."]',
    b"P1\n# comment\n3 2\n1 0 0\n110",
    b"P4 3 2\n\x80\xc0",
    b"P2 3 # wide\n2 9\n0 9 9 # top\n1 2 8",
    b"P5 3 2 40\n\n#(\x09\x00 ",
    b"P5\r\n3 2\r\n255\r\n\x00\xff\xff\x00\x00\xff",
    b"P5 3 2 1000\n" + struct.pack(">6H", 255, 1000, 768, 0, 499, 501),
    b"P3 3 2 1\n0 0 1 1 1 0 1 1 1 1 0 0 0 0 0 0 1 1",
    b"P6 3 2 255\n" + GREY.repeat(3).tobytes(),
    saved(np.save, np.array(L)),
    saved(np.save, np.asfortranarray(np.array([L]) > 0)),
    photo(GREY),
    photo(GREY.astype(np.uint16) * 200 + 300),
    photo(np.dstack([0 * GREY] * 3 + [255 - GREY])),
    photo(GREY, "jpeg", quality=100),
    *(photo(GREY, kind) for kind in ("bmp", "gif", "tiff")),
    photo(GREY, "webp", lossless=True),
    photo(GREY, "webp", quality=100),
    photo(np.dstack([0 * GREY] * 3 + [255 - GREY]), "webp"),
    b"P5\n# one\n\n# two\n3#wide\n2 255#most\n" + GREY.tobytes(),
    saved(np.savez_compressed, L=np.array(L)),
    gzip.compress(struct.pack(">4I", 0x803, 1, 2, 3) + (255 - GREY).tobytes()),
    workbook({"B2": "L", "B3": 1, "C3": 0, "D3": 0, "B4": 1, "C4": 1, "D4": 0}),
]


@pytest.fixture
def read(tmp_path):
    def read(data, *args, **options):
        (tmp_path / "mine.dat").write_bytes(data)
        return read_patterns(tmp_path / "mine.dat", *args, **options).tolist()

    return read


@pytest.mark.parametrize("data", SPELLINGS, ids=range(len(SPELLINGS)))
def test_one_picture_however_it_is_written(read, data):
    assert read(data) == [L]


@pytest.mark.parametrize(
    ("data", "shape"),
    [
        (b"#..\n##.\n\n.##\n..#", None),
        (f"a={L}\nb={INVERSE}".encode(), None),
        (str([L, INVERSE]).encode(), None),
        (b"1 0 0 1 1 0 0 1 1 0 0 1", (2, 3)),
        (b"1 0 0 1 1 0\n0 1 1 0 0 1", (2, 3)),
        (b"1 0 0\n1 1 0\n0 1 1\n0 0 1", (2, 3)),
        (b"1 0\n0 1\n0 1\n1 0\n1 0\n0 1", (2, 3)),
    ],
)
def test_several_pictures(read, data, shape):
    assert read(data, shape) == [L, INVERSE]


def test_a_sheet_may_be_drawn_with_blanks_or_with_colour(read):
    diagonal = [[[1, -1], [-1, 1]]]
    assert read(workbook({"C3": "x", "D4": "x"})) == diagonal
    assert read(workbook({}, filled=["C3", "D4"])) == diagonal


def test_an_npz_names_its_pictures(tmp_path):
    np.savez(tmp_path / "each.npz", L=L, J=INVERSE)
    np.savez(tmp_path / "stack.npz", images=[L, INVERSE], names=["L", "J"])
    for file in "each.npz", "stack.npz":
        pictures = read_patterns(tmp_path / file)
        assert (pictures.tolist(), pictures.names) == ([L, INVERSE], ["L", "J"])


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")
@pytest.mark.parametrize("kind", ["jpeg", "png", "ppm"])
def test_a_48_megapixel_photo_takes_under_300_mb(tmp_path, kind):
    image = Image.new("L" if kind == "ppm" else "RGB", (8000, 6000), "white")
    image.paste("black", (0, 0, 4000, 6000))
    image.save(tmp_path / "big", kind, compress_level=1)
    code = f"""import hebblab
print(hebblab.read_patterns({str(tmp_path / "big")!r}, (32, 32)).sum())
print(open("/proc/self/status").read())"""
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert int(said.split()[0]) == 2 * 16 * 24 - 32 * 32
    assert int(said.split("VmHWM:")[1].split()[0]) * 1024 < 300e6


def test_pict_dat():
    path = course_file("pict.dat")
    assert np.array_equal(read_patterns(path, (32, 32), transpose=True), pict())
    with pytest.raises(ValueError, match="Give the shape"):
        read_patterns(path)


def test_transposing_keeps_the_shape_asked_for(read):
    assert read(b"1 1 0 1 0 0", (2, 3), transpose=True) == [L]


def test_a_phone_photo_is_turned_upright_and_scaled_down(read, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    data = photo(np.rot90(GREY).repeat(600, 0).repeat(600, 1), "jpeg", exif=exif)
    assert read(data, (2, 3)) == [L]
    assert np.shape(read(data)) == (1, 341, 512)
    assert read_image(tmp_path / "mine.dat").shape == (1200, 1800)


def test_greys_run_from_black_to_white(tmp_path):
    (tmp_path / "a.pgm").write_bytes(b"P2 3 1 4 0 1 4")
    assert read_image(tmp_path / "a.pgm").tolist() == [[0, 0.25, 1]]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\x7fELF\x01\x00\x01\x00", "Unknown kind"),
        (b"\0\0\0\x18ftypheic", "Export it as JPEG"),
        (b"MATLAB 5.0 MAT-file\0", "writematrix"),
        (workbook({"A1": 1})[:-30], "cut short"),
        (b"P1 2 2\n1 0 0\n1 1 0", "says 2×2, but the file has more"),
        (b"P1 2 3\n1 0 0\n1 1 0", "the rows make 3×2"),
        (b"P5 2 2 255\nabcdef", "has more pixels"),
        (b"Dear reader", "no numbers"),
        (b"1,0\n1", "line 2 has 1, but line 1 has 2"),
        (b"1,0,1\n1,x,1", "Line 2 has 'x'"),
        (b"l,0,1\n1,0,1", "line 1 has 2 beside 'l'"),
        (b"1,,1\n1,0,1", "empty cell"),
        (b",0,1\n1,0,1\n", "Line 1 has an empty cell"),
        (b"1,0,-1", "only ±1"),
        (b"[[1, 0], [0", "never closed"),
        (b"#.#\n#o#\n###", "Line 2 has 'o'"),
        (b"1 0\n0 1\n\n1 0\n0 1\n1 1", "blank_lines="),
        (b"[[1 0 ... 1]\n ...\n [0 1 ... 1]]", "Line 1 has '...'"),
        (b"1,0\n" * 4_300_000, "more than 8,388,608 numbers"),
        (b"#N/A,0\n1,0", "'#N/A'"),
        (b"P5 3 2 255\nabc", "too few pixels"),
        (b"P2 2 1 9 1 -3 4", "'-3'"),
        (b"P2 2 1 9 1 10", "above the maximum"),
        (b"P5 3", "header"),
        (b"P5 99999 99999 255\n", "header says 99999×99999"),
        (photo(GREY)[:16] + struct.pack(">II", 10**5, 10**5), "header says 100000×100000"),
        (photo(GREY)[:-20], "cut short"),
        (photo(GREY, "jpeg")[:-9], "cut short"),
        (saved(np.save, np.array(L)).replace(b"(2, 3), }      ", b"(99999,99999),}"), "too few"),
        (saved(np.save, np.array([print])), "pickled"),
        (b"1 " * 513, "more than 512"),
        (b"1 0\n0 1\n\n" * 1001, "1,001 patterns"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_cause(read, data, cause):
    with pytest.raises(ValueError, match=f"^mine.dat: .*{cause}"):
        read(data)


def test_names_stay_text_in_a_spreadsheet():
    assert writers.table_to_csv([["=1+1", "@a", 'b,"', -1]]) == '\'=1+1,\'@a,"b,""",-1\n'


@given(st.tuples(*[st.integers(1, 7)] * 4))
def test_resizing_takes_the_mean_of_each_area(sizes):
    a, b, c, d = sizes
    picture = np.random.default_rng(0).random((a, b))
    fine = picture.repeat(c, 0).repeat(d, 1).reshape(c, a, d, b)
    np.testing.assert_allclose(resize(picture, (c, d)), fine.mean(axis=(1, 3)))


def test_fitting():
    assert fit(np.zeros((2, 2)), (1, 3)).tolist() == [[1, 0, 1]]
    assert fit(np.array([[0, 0.5, 1]]), (1, 1), "crop").tolist() == [[0.5]]


def read_any(data):
    if formats.is_image(data):
        assert np.abs(readers.decode_image(data)).max() <= 1
    else:
        assert all(np.abs(found.ink).max() <= 1 for found in pictures_in(data, Account()))


SAMPLES = [
    *((read_any, data) for data in SPELLINGS),
    *[(lesson.parse, (FIXTURES / "v1" / "typed.json").read_bytes())] * 4,
    *[(lambda data: Perceptron.load(BytesIO(data)), (FIXTURES / "v1" / "xor.npz").read_bytes())]
    * 2,
    (
        lambda data: lesson.parse_link(data.decode("latin-1")),
        (FIXTURES / "v1" / "link.txt").read_bytes(),
    ),
]


@pytest.mark.filterwarnings("ignore::UserWarning:PIL")
@settings(max_examples=3000)
@given(
    st.sampled_from(SAMPLES),
    st.lists(
        st.tuples(
            st.floats(0, 1),
            st.integers(0, 3),
            st.binary(max_size=2) | st.sampled_from([bytes([c]) for c in b'[]{},;"#\n 019-.e']),
        ),
        max_size=4,
    ),
)
def test_a_mangled_file_is_read_or_refused_but_never_crashes(sample, edits):
    parse, data = sample
    for place, length, insert in edits:
        at = int(place * len(data))
        data = data[:at] + insert + data[at + length :]
    with suppress(ValueError):
        parse(data)
