import gzip
import struct
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pytest

from asking import ask, opened
from facts import course_file
from hebblab import Associator, datasets, limits
from hebblab.core.attachment import Attachment, check_size
from hebblab.experiments import census
from hebblab.files import readers
from hebblab.files.entries import entries_of
from hebblab.files.imageset import ImageSet
from hebblab.lessons import format as lesson
from hebblab.models.perceptron import training
from hebblab.models.perceptron.handlers import Space


def pgm(width, height, grey=0):
    return b"P5 %d %d 255\n" % (width, height) + bytes([grey]) * (width * height)


def zipped(files):
    with ZipFile(archive := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as writing:
        for name, data in files.items():
            writing.writestr(name, data)
    return archive.getvalue()


def gathered(files, side=None, fit=None, network=None):
    """The perceptron's settings for some files, as the dialog would leave them."""
    archive = zipped(files) if isinstance(files, dict) else files
    found = ask("images.gather", files=[["set.zip", archive]], side=side, fit=fit, network=network)
    return {key: found[key] for key in found if key != "done"} | {"data": "files"}


def gather(files, side=500):
    return Attachment.of(gathered(files, side)["images"])


def with_images(section):
    plain = opened(model="perceptron")
    return plain | {"perceptron": plain["perceptron"] | section}


def settings(images, **more):
    return {"hebblab": 1, "perceptron": {"data": "files", "images": images, **more}}


def test_mixed_sizes_are_fitted_and_strays_are_listed():
    files = {"cat/a.pgm": pgm(4, 3), "cat/b.pgm": pgm(4, 3), "dog/a.PGM": pgm(9, 9, 200)}
    strays = {"dog/cut.pgm": pgm(4, 3)[:-1], "notes.txt": "Hello"}
    litter = {"__MACOSX/cat/._a.pgm": "x", "cat/.DS_Store": "x"}
    found = ImageSet.load(gather(files | strays | litter).open())
    assert found.images.reshape(3, 12).tolist() == [[0] * 12, [0] * 12, [200] * 12]
    assert found.labels(0) == ["cat", "cat", "dog"]
    assert {line.split(":")[0] for line in found.index.skipped} == set(strays)


def shapes_in(section):
    return ask("images.describe", images=section["images"])["shape"]


def test_the_commonest_size_is_counted_over_every_image():
    sampled = set(np.linspace(0, 44, 9).astype(int))
    files = {f"{n:02}.pgm": pgm(9, 9) if n in sampled else pgm(4, 3) for n in range(45)}
    assert shapes_in(gathered(files)) == [3, 4]
    assert shapes_in(gathered({f"{n}.pgm": pgm(n, 2 * n) for n in range(1, 10)})) == [10, 5]


@pytest.mark.parametrize("path", ["set/{role}/{label}/{n}.pgm", "{role}_set/{label}_{n}.pgm"])
def test_train_and_test_folders_are_honoured(path):
    files = {
        path.format(role=role, label=label, n=n): pgm(2, 2, n)
        for role, count in [("Train", 5), ("test", 2), ("val", 1)]
        for label in ("cat", "train")
        for n in range(count)
    }
    page = with_images(gathered(files))
    assert ask("images.split", lesson=page) == {"train": 10, "test": 4, "learned": 0}
    assert ask("training.report", lesson=page)["classes"] == ["cat", "train"]


@pytest.mark.parametrize("path", ["set/{label}/{n}.pgm", "set/{label}_{n}.pgm"])
def test_a_stray_file_is_no_class(path):
    files = {path.format(label=c, n=n): pgm(2, 2) for c in "ab" for n in range(4)}
    section = gathered(files | {"set/cover.pgm": pgm(2, 2)})
    choice = ask("images.describe", images=section["images"])["labels"][section["label_part"]]
    assert (choice["first"], choice["unlabelled"]) == ([["a", 4], ["b", 4]], ["set/cover.pgm"])


def test_names_in_a_zip_from_a_mac():
    decomposed = "cafe\u0301".encode()
    archive = zipped({"XXXXXX/1.pgm": pgm(1, 1)}).replace(b"XXXXXX", decomposed)
    assert ImageSet.load(gather(archive).open()).labels(0) == ["café"]


def stripe(width, grey):
    """12 high, with a dark stripe down the middle of a grey ground."""
    image = np.full((12, width), grey, np.uint8)
    image[:, width // 2 - 2 : width // 2 + 2] = 0
    return b"P5 %d 12 255\n" % width + image.tobytes()


@pytest.mark.parametrize("fit", ["crop", "contain", "stretch"])
def test_an_input_is_prepared_as_the_training_images_were(fit):
    files = {
        f"{c}/{n}.pgm": stripe(12, grey + n)
        for c, grey in [("a", 60), ("b", 200)]
        for n in range(3)
    }
    files["a/wide.pgm"] = stripe(36, 60)
    section = gathered(files, fit=fit)
    network = ask("training.train", lesson=with_images(section), until=None)["network"]
    wide = np.frombuffer(files["a/wide.pgm"][-12 * 36 :], np.uint8).reshape(12, 36)
    ink = np.rint(126 * (1 - wide / 127.5)).astype(np.int8)
    reopened = with_images({"network": network, "input": ink})  # with the digits, not its images
    seen = ask("example.look", lesson=reopened, label=None, explain=False)["input"]
    learned = ImageSet.load(BytesIO(section["images"])).images[3]
    np.testing.assert_allclose(127.5 * (1 - seen / 126), learned, atol=2)
    more = gathered({"new/x_a.pgm": files["a/wide.pgm"]}, network=network)
    assert more["label_part"] == 2
    assert np.array_equal(ImageSet.load(BytesIO(more["images"])).images, [learned])
    assert shapes_in(gathered({"cat/1.pgm": files["a/wide.pgm"]}, network=network)) == [12, 36]


def test_a_set_can_shrink_and_its_images_are_still_known():
    files = {f"{c}/{n}.pgm": stripe(12, 9 * n + 99 * (c == "a")) for c in "ab" for n in range(8)}
    small = gathered(files, side=5) | {"test_share": 0}
    network = ask("training.train", lesson=with_images(small), until=1)["network"]
    again = gathered(files, side=7) | {"network": network}
    again["images"] = ask("images.shrink", images=again["images"], side=5)
    assert shapes_in(again) == [5, 5]
    assert ask("images.split", lesson=with_images(again)) == {"train": 12, "test": 0, "learned": 4}


@pytest.mark.parametrize("form", ["idx", "csv"])
def test_mnist_as_a_set(form):
    images, labels = np.zeros((30, 28, 28), np.uint8), np.arange(30, dtype=np.uint8) * 7 % 3
    images[:, 5:20, 5:20] = np.random.default_rng(0).integers(0, 256, (30, 15, 15))
    files = {}
    for name, rows in ("train", slice(6, 30)), ("t10k", slice(6)):
        x, y = images[rows], labels[rows]
        if form == "csv":
            files[f"mnist_{name}.csv"] = "\n".join(
                ",".join(map(str, [b, *a.ravel()])) for a, b in zip(x, y, strict=True)
            )
            continue
        files[f"{name}-images-idx3-ubyte.gz"] = gzip.compress(
            struct.pack(">4I", 0x803, *x.shape) + x.tobytes()
        )
        files[f"{name}-labels-idx1-ubyte"] = struct.pack(">2I", 0x801, len(y)) + y.tobytes()
    section = gathered(files)
    found = ImageSet.load(BytesIO(section["images"]))
    assert np.array_equal(found.images, 255 - images)
    assert found.labels(section["label_part"]) == list(map(str, labels))
    assert ask("images.split", lesson=with_images(section))["test"] == 6


def test_the_full_size_sample():
    found = ImageSet.load(gather(course_file("cmu-faces-full-size-sample.zip").read_bytes()).open())
    assert [line.split(":")[0][-4:] for line in found.index.skipped] == [".bad"] * 2
    assert set(found.labels(2)) <= {"left", "right", "straight", "up"}


def test_list_files_may_use_other_folders_and_never_leak_test_images():
    files = {f"{c}/{n}.pgm": pgm(2, 2) for c in "ab" for n in range(3)}
    lists = {
        "learn.list": "/home/a/0.pgm\r\nC:\\b\\0.pgm\r\na/1.pgm",
        "try.list": "a/1.pgm\nb/2.pgm",
    }
    chosen = settings(gather(files | lists), train_lists=["learn.list"], test_lists=["try.list"])
    data = Space(lesson.convert(chosen)).data
    assert (data.train.tolist(), data.test.tolist()) == ([0, 3], [1, 5])


def test_test_images_have_no_say_in_training():
    def trained(test_grey):
        files = {f"{c}/{n}.pgm": pgm(2, 2, n + 99 * (c == "a")) for c in "ab" for n in range(3)}
        images = gather(files | {"a/t.pgm": pgm(2, 2, test_grey), "t.list": "a/t.pgm"})
        *_, last = training.train(lesson.convert(settings(images, test_lists=["t.list"])), None)
        return {
            k: v.tolist() for k, v in np.load(BytesIO(last["network"])).items() if k != "progress"
        }

    assert trained(0) == trained(255)


def test_too_many_pixels_are_refused_with_the_size_that_fits():
    files = {f"{n % 2}/{n}.pgm": pgm(500, 500) for n in range(105)}
    with pytest.raises(ValueError, match="would fit at 497×497"):
        gather(files)
    assert len(ImageSet.load(gather(files, 497).open()).images) == 105


def check_classes(count):
    labels, rows = np.arange(count), np.arange(count)
    datasets.Dataset(np.zeros((count, 1, 1)), labels, rows, rows).check_fits(1)


def check_weights(hidden):
    datasets.Dataset(np.zeros((2, 500, 500)), *[np.arange(2)] * 3).check_fits(hidden)


def check_entries(count, size):
    entries_of([("a.pgm", Attachment(0, size, BytesIO))] * count)


@pytest.mark.parametrize(
    ("check", "limit"),
    [
        (check_classes, limits.CLASSES),
        (check_weights, limits.PERCEPTRON_WEIGHTS // 500**2),
        (lambda n: check_entries(n, 1), limits.IMAGE_FILES),
        (lambda n: check_entries(1, n * 10**6), limits.UNPACKED_BYTES // 10**6),
        (readers.formats.check_file_size, limits.FILE_BYTES),
        (check_size, limits.ARCHIVE_BYTES),
        (lambda n: readers.photo.check_pixels(n, 1), limits.PHOTO_PIXELS),
    ],
)
def test_limits_from_both_sides(check, limit):
    check(limit)
    with pytest.raises(ValueError, match=f"{limit:,}"):
        check(limit + 1)


def test_a_census_is_exhaustive_up_to_its_limit():
    sizes = limits.EXHAUSTIVE_NEURONS, limits.EXHAUSTIVE_NEURONS + 1
    assert [census(Associator(), neurons=N).basins.total() for N in sizes] == [65_536, 2000]
