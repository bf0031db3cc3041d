"""An export is the whole, exact thing, or says in its name that it is not."""

import re

import numpy as np
from playwright.sync_api import expect

from facts import random_patterns, rows_of
from hebblab import ModernHopfield


def with_patterns(P, **more):
    return {"hebblab": 1, "patterns": [{"rows": rows_of(p)} for p in P], **more}


def test_a_sampled_w_reads_out_true_rows_and_exports_whole(lab):
    P = random_patterns(0, 2, 33, 32)
    lab.load(with_patterns(P, model="hopfield"))
    lab.unfold("Weights and overlaps")
    lab.page.mouse.move(*lab.point("Weights W", 266, 200))
    expect(lab.page.locator(".readout").first).to_contain_text(re.compile(r"^row (79\d|80\d),"))
    lab.click("Export Weights W")
    flat = P.reshape(2, -1)
    W = (flat.T @ flat - 2 * np.eye(flat.shape[1])) / flat.shape[1]
    assert np.array_equal(np.load(lab.download("Download .npy")), W)


def test_a_sample_that_cannot_be_whole_says_so(lab):
    lab.load(with_patterns(random_patterns(0, 2, 60, 60)))
    lab.unfold("How it works")
    for name in "WP":
        lab.click(f"Export {name}")
        expect(lab.dialog).to_contain_text("This is a sample")
        with lab.page.expect_download() as started:
            lab.click("Download .npy")
        assert "-in-8" in started.value.suggested_filename
        lab.click("Close")


def test_a_shown_matrix_keeps_its_numbers(lab):
    console = lab.run("show(np.array([[3, 1], [1e-12, -3]]))")
    console.get_by_role("button", name="Export Picture 1").click()
    assert np.load(lab.download("Download .npy")).tolist() == [[3, 1], [1e-12, -3]]


def test_an_export_opened_during_a_run_is_marked_and_then_completed(lab):
    lesson = {"hebblab": 1, "model": "experiments", "experiments": {"trials": 60}}
    lab.element.evaluate("(lab, lesson) => void lab.load(lesson)", lesson)
    lab.click("Export Final overlap")
    expect(lab.dialog.locator("h2")).to_have_text("Export: Final overlap, unfinished")
    expect(lab.dialog.locator("h2")).to_have_text("Export: Final overlap", timeout=90_000)
    during = lab.download("Download .csv").read_text("utf-8")
    lab.click("Close")
    assert during.split() == lab.exported("Final overlap").split()


def test_greys_export_unrounded_and_thinned_curves_say_so(lab):
    P = random_patterns(0, 3, 12, 12)
    lab.load(with_patterns(P, model="hopfield", hopfield={"rule": "modern", "beta": 0.03}))
    exact = ModernHopfield(beta=0.03).fit(P).recall(P[0])
    assert np.allclose(lab.numbers("State"), exact, rtol=0, atol=1e-9)
    lab.set("Rule", "hebb")
    lab.settle()
    lab.click("Export Energy")
    expect(lab.dialog.locator("h2")).to_have_text("Export: Energy, at 128 moments a sweep")
