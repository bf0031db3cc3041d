import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import Error, expect

from driver import letters
from facts import FONT, WORKED, levels, rows_of, signs


def dense_answer(lab, names):
    P = np.array([signs(lab.rows(f"Pattern {name}")).ravel() for name in names]).T
    I = levels(lab.rows("Input"))
    return (P @ P.T @ I.ravel()).reshape(I.shape)


def test_it_opens_on_a_noisy_letter_that_is_recalled(lab):
    assert (
        lab.canvas("Response").evaluate("c => c.getContext('2d').getImageData(9, 9, 1, 1).data[0]")
        == 28
    )
    assert set("".join(lab.rows("Input"))) == set(".-+#")
    assert lab.rows("Response") == FONT["R"] != lab.rows("Input")
    lab.says("Recalled R.")
    expect(lab.page.get_by_role("img", name="Overlap with R: 1")).to_be_visible()
    lab.click("Invert")
    lab.says("Recalled the inverse of R.")


def test_the_worked_examples_through_load(lab):
    digits = WORKED["applet_occluded_digits"]
    lesson = {
        "hebblab": 1,
        "model": "applet",
        "patterns": [{"name": "d", "rows": r} for r in digits["patterns"]],
    }
    lab.page.evaluate("heard = []; addEventListener('result', e => heard.push(e.detail.output))")
    for case in digits["cases"]:
        result = lab.load(lesson | {"input": case["input_plus_minus_one"]})
        assert result["output"] == case["output"] == lab.rows("Response")
        assert result["ties"] == case["zero_responses"]
    lab.says("5 pixels are ties")
    assert lab.page.evaluate("heard") == [case["output"] for case in digits["cases"]]
    lab.load(lesson | {"input": WORKED["applet_grey_input"]["input"]})
    lab.unfold("How it works")
    assert lab.numbers("A, as a picture").tolist() == WORKED["applet_grey_input"]["response"]


def test_a_bad_lesson_rejects_with_the_message_on_screen(lab):
    with pytest.raises(Error, match="Row 2 has 1 pixels") as refusal:
        lab.load({"hebblab": 1, "patterns": [{"rows": ["##", "#"]}]})
    assert lab.notice.locator("p").inner_text() in refusal.value.message
    assert lab.rows("Response") == FONT["R"]


def test_strokes_have_no_gaps_end_outside_and_undo_whole(lab):
    lab.click("Clear", "−1, Light grey pen")
    lab.stroke("Input", (0, 0), (6, 0), (6, 9))
    lab.page.mouse.move(*lab.point("Input", 3, 3))
    drawn = ["-...."] * 6 + ["-----"]
    assert lab.rows("Input") == drawn
    lab.stroke("Pattern T", (6, 0), (6, 4))
    assert lab.rows("Response") == rows_of(dense_answer(lab, "TRX"))
    lab.click("Undo", "Undo")
    assert (lab.rows("Input"), lab.rows("Pattern T")) == (["....."] * 7, FONT["T"])
    lab.page.keyboard.press("ControlOrMeta+Shift+Z")
    assert lab.rows("Input") == drawn


def test_a_finger_on_a_dense_phone_screen(visit):
    lab = visit(
        viewport={"width": 390, "height": 844}, has_touch=True, device_scale_factor=3
    ).ready()
    lab.click("Clear")
    touch = lab.page.context.new_cdp_session(lab.page)
    for kind, cells in ("touchStart", [(0, 2)]), ("touchMove", [(6, 2)]), ("touchEnd", []):
        points = [dict(zip("xy", lab.point("Input", *cell), strict=True)) for cell in cells]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert lab.rows("Input") == ["..#.."] * 7
    assert lab.canvas("Input").evaluate("c => c.width / c.clientWidth") == pytest.approx(
        3, abs=0.02
    )


def test_the_keyboard_alone(lab):
    lab.click("Clear")
    lab.canvas("Input").focus()
    for key in [
        "Space",
        "ArrowRight",
        "2",
        "ArrowDown",
        "Shift+ArrowRight",
        "Shift+ArrowRight",
        "End",
        "3",
    ]:
        lab.page.keyboard.press(key)
    assert lab.rows("Input")[:2] == ["#-...", ".###+"]
    expect(lab.page.locator("hebb-cue [aria-live]")).to_have_text("row 2, column 5: dark grey")
    lab.page.keyboard.press("Tab")
    expect(lab.button("−3, White pen")).to_be_focused()


def test_one_neuron_is_spelled_out(lab):
    lab.unfold("How it works")
    lab.page.mouse.move(*lab.point("Response", 2, 3))
    total = str(dense_answer(lab, "TRX")[2, 3]).replace("-", "−")
    expect(lab.page.locator(".sum b")).to_have_text(total)
    terms = lab.page.locator(".sum").inner_text().split("=")[0].replace("−", "-").replace("·", "*")
    assert eval(terms) == dense_answer(lab, "TRX")[2, 3]
    P = np.array([signs(FONT[c]).ravel() for c in "TRX"]).T
    assert np.array_equal(lab.numbers("Neuron 14's synapses").ravel(), (P @ P.T)[13])
    assert np.array_equal(lab.numbers("W"), P @ P.T)


def test_arranging_patterns(lab):
    lab.click("Add a pattern", "7", "Done", "Edit 7")
    lab.set("Name", "<b>seven")
    lab.click("Move earlier", "Close", "Edit T", "Remove")
    expect(lab.page.locator(".name > span")).to_have_text(["R", "<b>seven", "X"])
    lab.click("Copy <b>seven to the input", "5×7")
    lab.set("Width", 513)
    lab.set("Width", 10)
    lab.set("Height", 14)
    lab.click("Resize")
    lab.says("Recalled <b>seven.")
    assert lab.rows("Response") == rows_of(signs(FONT["7"]).repeat(2, 0).repeat(2, 1))


def test_input_tools(lab):
    lab.load(letters("TRX"))
    lab.set("Pixels to flip", 6)
    lab.click("Add noise")
    assert (signs(lab.rows("Input")) != signs(FONT["T"])).sum() == 6
    lab.click("Undo", "Shift right", "Shift down")
    assert lab.rows("Input") == rows_of(np.roll(signs(FONT["T"]), (1, 1), (0, 1)))
    lab.set("Hide a part", "upper")
    assert lab.rows("Input")[:3] == ["....."] * 3


def test_a_grid_as_png_and_npy(lab):
    lab.click("Export Response")
    picture = np.asarray(Image.open(lab.download("Download .png")).convert("L").resize((5, 7), 0))
    assert rows_of(picture < 128) == FONT["R"]
    assert np.array_equal(np.load(lab.download("Download .npy")), signs(FONT["R"]))


def test_the_largest_grid(lab):
    P = np.random.default_rng(0).choice([-1, 1], (3, 512, 512))
    cue = rows_of(np.where(np.arange(512) < 100, -P[2], P[2]))
    lab.unfold("How it works")
    result = lab.load({"hebblab": 1, "patterns": [{"rows": rows_of(p)} for p in P], "input": cue})
    assert result["output"] == rows_of(P[2])
    lab.unfold("How it works")
    expect(lab.page.get_by_text("1 row in 512")).to_be_visible()
