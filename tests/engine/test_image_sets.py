from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pytest

from facts import course_file
from hebblab import Associator, datasets, limits
from hebblab.bridge import images as gathering
from hebblab.core.attachment import Attachment, check_size
from hebblab.experiments import census
from hebblab.files import readers
from hebblab.files.imageset import ImageSet
from hebblab.lessons import format as lesson
from hebblab.models.perceptron import training
from hebblab.models.perceptron.handlers import Space


def pgm(width, height, grey=0):
    return b"P5 %d %d 255\n" % (width, height) + bytes([grey]) * (width * height)


def gather(files, side=500):
    if isinstance(files, dict):
        with ZipFile(archive := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as writing:
            for name, data in files.items():
                writing.writestr(name, data)
        files = archive.getvalue()
    *_, last = gathering.gather([("set.zip", Attachment.of(files))], side)
    return Attachment.of(last["images"])


def settings(images, **more):
    return {"hebblab": 1, "perceptron": {"data": "files", "images": images, **more}}


def test_mixed_sizes_are_fitted_and_strays_are_listed():
    files = {"cat/a.pgm": pgm(4, 3), "cat/b.pgm": pgm(4, 3), "dog/a.PGM": pgm(9, 9, 200)}
    strays = {"dog/cut.pgm": pgm(4, 3)[:-1], "notes.txt": "Hello", "__MACOSX/cat/._a.pgm": "x"}
    found = ImageSet.load(gather(files | strays).open())
    assert found.images.reshape(3, 12).tolist() == [[0] * 12, [0] * 12, [200] * 12]
    assert found.labels(0) == ["cat", "cat", "dog"]
    assert {line.split(":")[0] for line in found.index.skipped} == set(strays)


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
    gathering.entries_of([("a.pgm", Attachment(0, size, BytesIO))] * count)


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
