"""The Hopfield, BAM, perceptron and experiment tabs, beyond what the coursework covers."""

import json
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from driver import letters
from facts import FONT, random_patterns, rows_of, signs
from hebblab import Hopfield, Perceptron, datasets, load_lesson
from hebblab.experiments import capacity


def test_a_seed_gives_the_same_run_in_the_page_and_under_cpython(lab):
    P, x = random_patterns(0, 30, 10, 12), random_patterns(1, 10, 12)
    for settings in {}, {"rule": "storkey", "cut": 0.2}, {"rule": "projection", "temperature": 0.4}:
        settings = settings | {"seed": 11, "max_sweeps": 20}
        lesson = {"hebblab": 1, "model": "hopfield", "patterns": [{"rows": rows_of(p)} for p in P]}
        result = lab.load(lesson | {"input": rows_of(x), "hopfield": settings})
        run = Hopfield(**settings).fit(P).run(x)
        assert (result["output"], result["ending"]) == (rows_of(run.state), run.ending)
        assert result["energy"] == pytest.approx(run.energies[-1])


def test_the_timeline(lab):
    cue = ["?" * 5] * 2 + FONT["X"][2:]
    lab.load(letters("TRX", model="hopfield", input=cue, hopfield={"update": "sequential"}))
    lab.click("Back to the input")
    assert lab.rows("State") == cue
    lab.click("Step neuron", "Step neuron")
    s = signs(cue).ravel()
    s[0] = 1
    P = np.array([signs(FONT[c]).ravel() for c in "TRX"])
    field = f"{P[:, 1] @ P @ s / 35:.3f}".replace("-", "−")
    expect(lab.page.locator(".moment")).to_contain_text(
        f"column 2 feels a field of {field} and turns off"
    )
    lab.click("Step sweep")
    expect(lab.page.locator(".moment")).to_contain_text("row 7, column 5")
    lab.page.get_by_label("Timeline").fill("3")
    expect(lab.page.locator(".moment")).to_contain_text("row 1, column 3")
    lab.click("Play")
    expect(lab.page.locator(".moment")).to_contain_text("Sweep 2")
    lab.click("Pause")
    lab.unfold("Energy landscape")
    expect(lab.button("Export Energy slice")).to_be_visible()
    assert lab.numbers("Energy slice")[0, 0] == pytest.approx(Hopfield().fit(P).energy(P[2]))


def test_a_cycle_and_a_dense_limit_are_named(lab):
    lesson = {"hebblab": 1, "model": "hopfield", "hopfield": {"update": "synchronous"}}
    lab.load(lesson | {"patterns": [{"rows": ["#."]}], "input": ["##"]})
    lab.says("2-cycle")
    lab.load(lesson | {"patterns": [{"rows": ["#" * 51] * 50}]})
    lab.unfold("More settings")
    lab.set("Share of synapses cut", 0.5)
    lab.says("up to 2,500 neurons")


def encoded(pixels, kind, **options):
    Image.fromarray(pixels).save(file := BytesIO(), kind, **options)
    return file.getvalue()


def test_photographs_come_in_upright_on_paper(lab):
    dark = (signs(FONT["F"]) > 0).repeat(400, 0).repeat(400, 1)
    exif = Image.Exif()
    exif[0x0112] = 6
    turned = encoded(np.rot90(np.uint8(~dark) * 255), "jpeg", exif=exif)
    clear = encoded(np.dstack([np.uint8(dark) * n for n in (0, 0, 0, 255)]), "png")
    lab.open(("turned.jpg", turned), ("clear.png", clear))
    expect(lab.dialog.get_by_label("Height")).to_have_value("512")
    lab.click("Fit to 5×7", "Add to patterns")
    expect(lab.dialog).to_have_count(0)
    assert lab.rows("Pattern turned") == lab.rows("Pattern clear") == FONT["F"]
    lab.open(("cut.png", clear[:-99]))
    expect(lab.dialog.get_by_role("alert")).to_have_text("cut.png: The file is cut short.")


def test_the_modern_network_recalls_a_grey_photograph(lab):
    photos = np.random.default_rng(0).integers(40, 216, (3, 30, 30), dtype=np.uint8)
    lab.click("Hopfield")
    lab.set("Rule", "modern")
    lab.open(*((f"{n}.png", encoded(photo, "png")) for n, photo in zip("abc", photos, strict=True)))
    lab.click("Replace patterns", "Copy b to the input")
    lab.set("Hide a part", "lower")
    lab.says("Recalled b.")
    np.testing.assert_allclose(lab.numbers("State"), 1 - photos[1] / 127.5, atol=0.013)


def test_digits_train_and_the_network_travels(lab, tmp_path):
    result = lab.load({"hebblab": 1, "model": "perceptron"})
    assert result["testAccuracy"] >= 0.96
    net, data = Perceptron.load(lab.download("Save network")), datasets.digits()
    truths, guesses = (
        data.labels[data.test].astype(int),
        net.predict(data.grey(data.test)).astype(int),
    )
    assert np.array_equal(
        lab.numbers("Confusion on test images"), np.histogram2d(truths, guesses, 10)[0]
    )
    lab.click("Clear")
    lab.stroke("Input", (0, 4), (7, 4), (7, 3), (0, 3))
    expect(lab.page.locator(".guess")).to_have_text("1")
    lab.unfold("How it works")
    lab.set("The right answer", "7")
    expect(lab.page.locator(".steps")).to_contain_text("The target is 1 for 7")
    lab.click("File")
    carried = load_lesson(lab.download("Save"))
    assert carried.net.predict(carried.x) == "1"
    assert np.array_equal(carried.net.layers[0].W, net.layers[0].W)


def test_pause_step_and_reset_lead_to_the_same_network(lab):
    lab.load(
        {
            "hebblab": 1,
            "model": "perceptron",
            "perceptron": {"batch_size": 1, "rate": 0.01, "epochs": 60, "hidden": 3},
        }
    )
    whole = np.load(lab.download("Save network"))["W1"]
    lab.click("Reset weights")
    lab.says("Untrained")
    lab.click("One epoch")
    lab.says("after 1 epoch:")
    lab.click("Train", "Pause")
    lab.says("Paused")
    lab.click("Train")
    lab.says("after 60 epochs")
    assert np.array_equal(np.load(lab.download("Save network"))["W1"], whole)


def test_xor_and_divergence(lab):
    lab.load({"hebblab": 1, "model": "perceptron", "perceptron": {"data": "xor", "hidden": 0}})
    lab.says("Stopped at the limit")
    lab.set("Hidden units", 4)
    lab.click("Train")
    lab.says("100% of training")
    lab.unfold("More settings")
    lab.set("Rate", 1e6)
    lab.click("Train")
    lab.says("Try a rate")
    assert "NaN" not in lab.page.locator(".view").inner_text()


def test_a_folder_of_images(lab, tmp_path):
    for name, n in np.ndindex(2, 6):
        (folder := tmp_path / "pets" / ["cat", "dog"][name]).mkdir(parents=True, exist_ok=True)
        (folder / f"{n}.png").write_bytes(
            encoded(np.full((20 + (n == 5), 20), 150 * name + n, np.uint8), "png")
        )
    (folder / "broken.jpg").write_bytes(b"no")
    lab.click("Perceptron", "Use my images…")
    lab.dialog.locator("input[webkitdirectory]").set_input_files(tmp_path / "pets")
    expect(lab.dialog).to_contain_text("2 classes: cat (6), dog (6)")
    expect(lab.dialog).to_contain_text("1 file skipped")
    lab.click("Done", "Train")
    lab.says("100% of test images")
    lab.page.reload()
    lab.says("100% of test images")


def test_an_experiment_matches_cpython_and_a_point_opens_its_trial(lab):
    settings = {
        "series": [{"model": "bam"}, {}],
        "stored": [5, 30],
        "flips": [9],
        "trials": 3,
        "seed": 4,
    }
    table = lab.load({"hebblab": 1, "model": "experiments", "experiments": settings})["table"]
    study = capacity(Hopfield(), [5, 30], flips=[9], trials=3, seed=4)
    assert [row[2] for row in table[3:]] == [point.mean for point in study.points]
    lab.click("Export Final overlap")
    assert Image.open(lab.download("Download .png")).width > 500
    lab.click("Close")
    place = lab.page.locator("hebb-plot").evaluate(
        "({ plot }, y) => ({ x: plot.valToPos(30, 'x') - 2, y: plot.valToPos(y, 'y') })",
        table[4][2],
    )
    lab.page.locator(".u-over").click(position=place)
    trial = study.trial(study.points[1], 0)
    assert lab.rows("State") == rows_of(trial.memory.recall(trial.probes[0]).reshape(10, 10))
    lab.page.go_back()
    lab.says("Done")
    lab.unfold("Table")
    lab.click("Open a trial")
    lab.says("Recalled 1.")


def test_stop_keeps_what_was_measured(lab):
    lesson = {"hebblab": 1, "model": "experiments", "experiments": {"trials": 1000}}
    lab.element.evaluate("(lab, text) => void lab.load(text)", json.dumps(lesson))
    expect(lab.page.locator("hebb-plot")).to_be_visible()
    lab.click("Stop")
    lab.says("Stopped at")
    assert lab.exported("Final overlap").splitlines()[1].startswith("hebb,2,1")


def test_the_hamming_network_has_a_tab_a_link_and_experiments(lab, visit):
    lab.click("Copy T to the input")
    lab.set("More models", "hamming")
    lab.set("Inhibition", 0.9)
    other = visit(lab.share())
    other.says("Recalled T.")
    y = np.array([(signs(FONT[name]) == signs(FONT["T"])).sum() for name in "TRX"], float)
    other.click("Back to the input")
    for _ in range(2):
        expect(other.page.locator(".scores .value")).to_have_text([f"{v:.4g}" for v in y.round(2)])
        y = np.maximum(0, y - 0.9 / 3 * (y.sum() - y))
        other.click("Step")
    other.click("Show the code")
    expect(other.page.get_by_label("Source", exact=True)).to_contain_text("Hamming")
    series = [{"model": "hamming"}]
    result = lab.load({"hebblab": 1, "model": "experiments", "experiments": {"series": series}})
    assert {row[2] for row in result["table"][1:]} == {1}


def test_stop_ends_all_of_a_tabs_work(lab):
    patterns = [{"rows": rows_of(p)} for p in random_patterns(0, 1000, 50, 50)]
    lesson = {"hebblab": 1, "model": "hopfield", "patterns": patterns}
    text = json.dumps(lesson | {"hopfield": {"rule": "storkey"}})
    lab.element.evaluate("(lab, text) => void lab.load(text)", text)
    lab.page.locator(".late button").click()
    lab.says("Stopped.")
    assert not lab.page.locator(".view").evaluate("view => view.main.anyBusy")
    lab.page.wait_for_function("document.querySelector('hebb-lab').python.waiting === 0")
