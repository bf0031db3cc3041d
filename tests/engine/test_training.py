"""The perceptron's tab: what it says of a network, and going on from a lesson's copy of one."""

import base64
import json
from io import BytesIO

import numpy as np
import pytest

from asking import ask, opened
from hebblab import Perceptron, load_lesson
from hebblab.core.words import percent
from hebblab.files.imageset import ImageSet, Index


def changed(lesson, **settings):
    return lesson | {"perceptron": lesson["perceptron"] | settings}


def trained(lesson, until=None):
    return changed(lesson, network=ask("training.train", lesson=lesson, until=until)["network"])


def said(lesson):
    return ask("training.report", lesson=lesson)["sentence"]


def loaded(lesson, folder):
    section = {
        key: base64.b64encode(value).decode() if isinstance(value, bytes) else value
        for key, value in lesson["perceptron"].items()
    }
    (folder / "l.json").write_text(
        json.dumps({"hebblab": 1, "model": "perceptron", "perceptron": section})
    )
    return load_lesson(folder / "l.json")


def test_the_goal_is_reached_when_the_network_is_that_good_and_only_then():
    lesson = opened(perceptron={"accuracy": 0.9})
    assert said(lesson).startswith("Untrained: ")
    lesson = trained(lesson)
    first = said(lesson)
    assert first.startswith("Reached the goal after ")
    assert said(changed(lesson, accuracy=1)).startswith("Paused after ")
    assert said(changed(lesson, accuracy=1, epochs=1)).startswith("Stopped at the limit after ")
    assert said(lesson) == first
    assert ": 100% of training images right" in said(trained(changed(lesson, accuracy=1)))


def test_a_goal_reached_on_other_images_is_not_reached_on_these():
    lesson = trained(opened(perceptron={"test_share": 0.9}))
    assert said(lesson).startswith("Reached the goal")
    more = changed(lesson, test_share=0.1)
    assert said(more).startswith("Paused")
    assert said(trained(more)).startswith("Reached the goal")
    assert "learned other images" in said(changed(lesson, data="xor"))


def test_nearly_all_is_not_all():
    assert [percent(share) for share in (0.9999, 1, 0.25, 2 / 3)] == [
        "99.9%",
        "100%",
        "25%",
        "66.7%",
    ]


@pytest.mark.parametrize("copy_at", [None, 2, 4])
def test_a_loaded_lesson_trains_on_to_the_epoch_that_it_reached(copy_at, tmp_path):
    lesson = opened()
    wanted = Perceptron.load(BytesIO(trained(lesson, 4)["perceptron"]["network"]))
    behind = changed(trained(lesson, copy_at) if copy_at else lesson, reached_epoch=4)
    caught_up = Perceptron.load(BytesIO(trained(behind, 4)["perceptron"]["network"]))
    for net in loaded(behind, tmp_path).net, caught_up:
        assert net.progress == wanted.progress
        assert np.array_equal(net.layers[0].W, wanted.layers[0].W)


def image_set(names, pixels):
    return ImageSet(pixels, Index(names, {}, [])).to_bytes()


def test_a_network_is_never_tested_on_images_that_it_learned_from(tmp_path):
    pixels = np.random.default_rng(0).integers(0, 256, (40, 4, 4), np.uint8)
    names = [f"{'ab'[n % 2]}/{n}.pgm" for n in range(40)]
    lesson = trained(changed(opened(), data="files", images=image_set(names, pixels)))
    before = ask("training.report", lesson=lesson)
    assert len(before["test"]["cases"]) == 10
    learned = pixels[before["train"]["cases"][:, 0].astype(int)]

    renamed = image_set([name.replace("/", "/new") for name in names[::-1]], pixels[::-1])
    reopened = changed(lesson, images=renamed, test_share=0.5, seed=3)
    after = ask("training.report", lesson=reopened)
    tested = pixels[::-1][after["test"]["cases"][:, 0].astype(int)]
    assert not {image.tobytes() for image in tested} & {image.tobytes() for image in learned}
    assert f"leaves out {20 - len(tested)} images that this network learned" in after["sentence"]
    assert len(loaded(reopened, tmp_path).data.test) == len(tested)

    again = changed(trained(reopened), images=image_set(names, pixels), test_share=0.25, seed=0)
    assert len(ask("training.report", lesson=again)["test"]["cases"]) < 10


def test_one_image_on_its_way_through():
    lesson = trained(opened(), 3)
    net = Perceptron.load(BytesIO(lesson["perceptron"]["network"]))
    (image,) = ask("training.images", lesson=lesson, rows=[5], side=8)
    example = ask(
        "example.look", lesson=changed(lesson, input=image["picture"]), label="2", explain=True
    )
    assert example["scores"] == pytest.approx(
        net.scores((1 - image["picture"] / 126) / 2), abs=1e-5
    )
    assert example["step"]["lossAfter"] < example["step"]["loss"]
    settings = ask("training.settings_of", file=lesson["perceptron"]["network"], name="n.npz")
    assert settings == Perceptron().get_params() | {"reached_epoch": 0}
