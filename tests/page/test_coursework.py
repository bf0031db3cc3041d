"""Twenty tasks from real courses, each done with the page's own controls. See docs/teaching.md."""

import csv
import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from facts import FONT, WORKED, course_file, pict, rows_of, signs
from hebblab.core import letters as examples

HAGAN = WORKED["applet_occluded_digits"]


def store(lab, text):
    lab.paste(text)
    lab.click("Replace patterns")


def store_letters(lab, names):
    store(lab, "\n\n".join("\n".join(FONT[name]) for name in names))


def settings(lab, **values):
    for label, value in values.items():
        lab.set(label.replace("__", "-").replace("_", " "), value)


def experiment(lab, kind, source="random", **values):
    lab.click("Experiments")
    lab.unfold("More settings")
    settings(lab, Experiment=kind, Patterns=source, **values)


def curves(lab, name):
    found = {}
    for curve, x, y, *_ in list(csv.reader(lab.exported(name).splitlines()))[1:]:
        found.setdefault(curve, {})[float(x)] = float(y)
    return found


def with_and_without_self_connections(lab):
    lab.set("Rule", "hebb", nth=1)
    lab.set("Self-connections", True, nth=1)


def import_pict(lab, numbers, use):
    lab.open(course_file("pict.dat"))
    expect(lab.dialog).to_contain_text("Give the shape")
    settings(lab, Width=32, Height=32, Transpose=True)
    lab.click("Choose none")
    for number in numbers:
        lab.set(str(number), True)
    lab.click(use)


def starter(lab, name):
    lab.click("Python")
    lab.set("Starters", name)
    return lab.run()


def test_01_hidden_digits_weights_and_orthogonality(lab):
    store(lab, "\n\n".join(map("\n".join, HAGAN["patterns"])))
    lab.click("Copy 3 to the input")
    lab.set("Hide a part", "lower")
    assert lab.rows("Response") == HAGAN["patterns"][2]
    lab.click("Hopfield")
    lab.unfold("Weights and overlaps")
    P = np.array([signs(rows).ravel() for rows in HAGAN["patterns"]])
    np.testing.assert_allclose(lab.numbers("Overlaps between patterns"), P @ P.T / 30)
    np.testing.assert_allclose(lab.numbers("Weights W"), (P.T @ P - 3 * np.eye(30)) / 30, atol=1e-9)


def test_02_errors_against_digits_stored(lab):
    store_letters(lab, "0123456")
    experiment(
        lab, "capacity", "own", Measure="errors", Patterns_stored="2:7", Pixels_flipped="2, 4, 6"
    )
    lab.set("Rule", "projection", nth=1)
    errors = curves(lab, "Share not recalled")
    assert len(errors) == 6
    assert errors["hebb, 2 flipped"][2] == 0
    assert errors["projection, 2 flipped"][7] < 0.1 < 0.5 < errors["hebb, 2 flipped"][7]


def test_03_every_attractor_of_eight_bits(lab):
    store(
        lab,
        "\n".join(f"x{n} = {p};" for n, p in enumerate(WORKED["hopfield_eight_bits"]["patterns"])),
    )
    experiment(lab, "census", "own")
    lab.click("Remove network 2")
    settings(lab, Update="synchronous", A_tie="on", Self__connections=True)
    lab.says("14 fixed points")
    assert (
        lab.exported("Census, hebb, synchronous, tie on, self-connections").count("\npattern,") == 3
    )


def test_04_kth_pictures(lab):
    lab.click("Hopfield")
    import_pict(lab, [1, 2, 3], "Replace patterns")
    import_pict(lab, [10], "Use as input")
    lab.says("Recalled 1.")
    lab.click("Back to the input", "Step neuron")
    expect(lab.page.locator(".moment")).to_contain_text("feels a field")
    assert np.diff(list(curves(lab, "Energy")["Energy"].values())).max() <= 0
    import_pict(lab, [11], "Use as input")
    lab.unfold("More settings")
    settings(lab, Update="synchronous", A_tie="on", Self__connections=True)
    assert (lab.numbers("State") != pict()[2]).sum() == 121


def test_05_noise_and_more_pictures(lab):
    import_pict(lab, range(1, 8), "Replace patterns")
    experiment(
        lab,
        "noise",
        "own",
        Patterns_stored=3,
        A_curve_for_each_pattern=True,
        Networks_for_each_point=1,
    )
    lab.click("Remove network 2")
    for curve in curves(lab, "Final overlap").values():
        assert (curve[0], curve[min(x for x in curve if x > 9)], curve[100]) == (1, 1, -1)
    settings(lab, Experiment="capacity", Measure="stable")
    stable = curves(lab, "Share of patterns stable")["hebb"]
    assert (stable[3], stable[4], stable[7]) == (1, 0, 0)


def test_06_stable_patterns_up_to_300(lab):
    experiment(lab, "capacity", Measure="stable", Patterns_stored="5, 10:300:10")
    with_and_without_self_connections(lab)
    plain, own = curves(lab, "Share of patterns stable").values()
    assert (plain[5], plain[300]) == (1, 0)
    assert own[300] > 0.25 > own[100]
    lab.set("Share of pixels on", 0.7)
    assert curves(lab, "Share of patterns stable")["hebb"][10] < plain[10] / 2


def test_07_random_weights(lab):
    console = starter(lab, "Random weights")
    expect(console).to_contain_text("random_weights never settles")
    expect(console).to_contain_text("symmetric_weights settles")


def test_08_sparse_patterns(lab):
    threshold, most = re.search(
        r"threshold: (\S+) with (\d+)", starter(lab, "Sparse patterns").inner_text()
    ).groups()
    assert 0 < float(threshold) < 7.3  # the field that a stored pattern's active neurons feel
    assert int(most) > 14


def test_09_a_checkerboard(lab):
    lab.click("Hopfield", "5×7")
    settings(lab, Width=4, Height=4)
    lab.click("Resize", "Edit T", "Remove", "Edit R", "Remove", "Edit X", "Checkerboard", "Close")
    for flips, ending in (6, "Recalled Checkerboard"), (10, "inverse of Checkerboard"):
        lab.click("Copy Checkerboard to the input")
        lab.set("Pixels to flip", flips)
        lab.click("Add noise")
        lab.says(ending)
        assert curves(lab, "Overlap with each pattern")["Checkerboard"][0] == 1 - flips / 8
    lab.unfold("Weights and overlaps")
    assert lab.numbers("Weights W")[0, :3].tolist() == [0, -1 / 16, 1 / 16]


def test_10_one_letter_too_many(lab):
    lab.click("Hopfield", "5×7")
    settings(lab, Width=10, Height=10)
    lab.click("Resize", "Edit X", "P", "Close")
    expect(lab.page.get_by_text("✓ stable")).to_have_count(3)
    lab.click("Add a pattern", "F", "Done")
    expect(lab.page.get_by_text("✗ not stable").first).to_be_visible()
    lab.unfold("Weights and overlaps")
    assert lab.numbers("Overlaps between patterns")[2, 3] > 0.7


def test_11_an_update_rule_of_ones_own(lab):
    starter(lab, "An update rule")
    lab.click("Hopfield")
    lab.set("Update", "unhappiest_first")
    wrong = (signs(FONT["R"]) != np.sign(examples.NOISY_LETTER)).sum()
    lab.says(f"Recalled R. Sweep {wrong + 1} changed nothing.")


def test_12_eighty_patterns_in_a_thousand_neurons(lab):
    experiment(
        lab,
        "capacity",
        Patterns_stored=80,
        Pixels_flipped=200,
        Neurons=1000,
        Networks_for_each_point=2,
    )
    lab.click("Add a network", "Add a network")
    lab.set("Rule", "hebb", nth=2)
    for n in 2, 3:
        lab.set("Update", "synchronous", nth=n)
    overlaps = {name: curve[80] for name, curve in curves(lab, "Final overlap").items()}
    assert overlaps["storkey"] == overlaps["storkey, synchronous"] == 1
    assert min(overlaps["hebb"], overlaps["hebb, synchronous"]) > 0.99


def test_13_one_step_error(lab):
    case = WORKED["one_step_error"]
    experiment(lab, "one_step", Neurons=120, Patterns_stored=str(case["patterns"])[1:-1])
    with_and_without_self_connections(lab)
    found = curves(lab, "Chance of a wrong update").values()
    for curve, key in zip(
        found, ["without_self_connections", "with_self_connections"], strict=True
    ):
        assert list(curve.values()) == pytest.approx(case[key], rel=0.06, abs=3e-4)


def test_14_pasted_digits_in_row_order(lab):
    case = WORKED["hopfield_chalmers_digits"]
    lab.click("Hopfield")
    store(lab, "\n".join(f"x{n}={signs(d).tolist()};" for n, d in enumerate(case["digits_0_to_4"])))
    lab.unfold("More settings")
    settings(lab, Update="sequential", A_tie="on")
    for probe, digit in zip(case["probes"], case["recalled_digit"], strict=True):
        lab.paste(str(signs(probe).tolist()))
        lab.click("Use as input")
        lab.says(f"Recalled x{digit}.")
        assert rows_of(json.loads(lab.exported("State", "python"))) == case["digits_0_to_4"][digit]


def test_15_a_stochastic_network(lab):
    lab.click("Experiments", "Remove network 2")
    experiment(
        lab,
        "temperature",
        Neurons=200,
        Patterns_stored="7, 45",
        Temperatures=0.5,
        Sweeps_to_average_over=1000,
    )
    few, many = (curve[0.5] for curve in curves(lab, "Mean overlap").values())
    assert 0.8 < few < 0.95
    assert abs(many) < 0.35


def test_16_wrong_pixels_against_unknown_ones(lab):
    lab.click("BAM")
    lab.set("Start from", "b")
    lab.click("Copy c→C to the input")
    lab.set("Pixels to flip", 200)
    lab.set("Hide a part", "random")
    assert lab.rows("Recalled a") == rows_of(examples.LOWER_CASE[2])
    lab.click("Undo", "Add noise")
    lab.says("inverse of c→C")
    lab.set("Start from", "a")
    assert lab.rows("Recalled b") == rows_of(examples.UPPER_CASE[2])


def test_17_both_layers_settle(lab):
    lab.click("BAM")
    expect(lab.page.get_by_text("✓ stable")).to_have_count(3)
    expect(lab.page.locator(".film b")).to_have_text(
        [re.compile(k) for k in ("Cue", "Forward", "Feedback", "Forward")]
    )
    assert lab.numbers("Layer a, step 0").tolist() != examples.LOWER_CASE[0].tolist()
    assert lab.numbers("Layer a, step 3").tolist() == examples.LOWER_CASE[0].tolist()
    assert lab.numbers("Layer b, step 3").tolist() == examples.UPPER_CASE[0].tolist()


def accuracy_on_test(lab):
    lab.click("Train")
    lab.settle()
    return float(re.search(r"([\d.]+)% of test", lab.verdict.inner_text())[1])


def test_18_ten_similar_letters(lab):
    store_letters(lab, "BCDEFGOPQR")
    lab.click("Copy 1 to the input")
    assert lab.rows("Response") != FONT["B"] == lab.rows("Input")
    lab.click("Perceptron")
    lab.unfold("More settings")
    settings(lab, Data="patterns", Hidden_units=12, Rate=0.05, Seed=3)
    assert accuracy_on_test(lab) >= 85
    lab.set("Hidden units", 1)
    assert accuracy_on_test(lab) < 70


def test_19_and_20_faces(lab):
    def use(part, lists, hidden):
        lab.set("Label", str(part))
        for menu in lab.dialog.get_by_label(".list").all():
            name = menu.get_attribute("aria-label")
            menu.select_option(
                ("train_lists" if "train" in name else "test_lists") * name.startswith(lists)
            )
        lab.click("Done")
        lab.set("Hidden units", hidden)
        return accuracy_on_test(lab)

    lab.open(course_file("cmu-faces.zip"))
    expect(lab.dialog).to_contain_text("624 images at 32×30")
    assert use(4, "straightrnd", 4) >= 85
    lab.click("Images and labels…")
    assert use(1, "straighteven", 20) >= 85
    lab.click("Images and labels…")
    pose = use(2, "all", 3)
    assert pose >= 90

    network = lab.download("Save network").read_bytes()
    lab.click("Reset weights")
    lab.says("Untrained")
    lab.open(("pose.npz", network))
    lab.says(f"{pose:g}% of test")
    expect(lab.page.locator("canvas[aria-label^='Hidden unit']")).to_have_count(3)
    lab.page.get_by_role("button", name=re.compile("See .* mistakes")).click()
    expect(lab.dialog.locator("canvas")).to_have_count(round((1 - pose / 100) * 347))
