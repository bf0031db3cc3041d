"""Work is never lost, whatever is opened, undone or reloaded after it."""

import base64
import json
import re
import zlib
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from browsing import serving
from driver import BAR, Lab, as_file, letters, link_to
from facts import FONT
from hebblab import Perceptron

RULE = "@learning_rule\ndef mine(P):\n    return {} * P.T @ P"


def photo(name, seed, side):
    pixels = np.random.default_rng(seed).integers(0, 256, (side, side), np.uint8)
    Image.fromarray(pixels).save(file := BytesIO(), "ppm")
    return name, file.getvalue()


def epoch_of(lab):
    return int(re.search(r"(\d+) epoch|epoch (\d+)", lab.verdict.inner_text())[0].strip("epoch "))


def test_a_drawing_outlasts_twelve_files_and_can_be_renamed_copied_and_deleted(lab):
    lab.draw_bar()
    for n in range(12):
        lab.open(as_file(f"{n}.json", letters("AB", title=f"Week {n}")))
        expect(lab.page.locator(".title")).to_have_text(f"Week {n}")
        lab.click("Hopfield")
    lab.reload()
    expect(lab.page.locator(".title")).to_have_text("Week 11")
    assert lab.my_work() == [*map(str, range(11, -1, -1)), "Untitled"]
    lab.click("My work")
    lab.click("Rename, copy or delete Untitled")
    lab.set("Name", "<b>Bar")
    lab.click("Make a copy", "Delete…")
    expect(lab.button("Keep it")).to_be_focused()
    lab.click("Delete it")
    expect(lab.dialog.locator(".listing b", has_text="Bar")).to_have_text(["<b>Bar (copy)"])
    lab.reload()
    lab.go_to("<b>Bar (copy)")
    assert lab.rows("Input") == BAR
    lab.click("My work", "Rename, copy or delete <b>Bar (copy)", "Delete…", "Delete it")
    expect(lab.dialog).not_to_contain_text("Bar")
    lab.reload()
    lab.says("Recalled R.")


def test_hand_ins_are_all_listed_even_if_they_are_alike(lab):
    lab.open(*(as_file(f"{name}.json", letters("AB", id="w1")) for name in ("ann", "bob")))
    lab.page.wait_for_function("document.querySelector('hebb-lab').doc.card.name === 'bob'")
    assert lab.my_work() == ["bob", "ann"]


def test_each_link_keeps_its_own_work_through_back_and_bad_links(visit, site):
    a, b = link_to(site, letters("AB")), link_to(site, letters("XY"))
    lab = visit(a).ready()
    lab.draw_bar()
    lab.page.goto(b)
    lab.says("Recalled X.")
    expect(lab.button("Undo")).to_be_disabled()
    lab.click("Copy Y to the input")
    lab.page.go_back()
    expect(lab.canvas("Pattern A")).to_be_visible()
    assert lab.rows("Input") == BAR

    for cut in a[:-30], a[: a.index("#") + 5], a[: a.index("=") + 1]:
        for arrive in lambda cut=cut: lab.page.goto(cut), lab.reload:
            arrive()
            expect(lab.notice).to_contain_text("cut short")
            lab.click("Dismiss")
            assert lab.rows("Input") == BAR

    other = Lab(lab.page.context.new_page())
    other.page.goto(b[:-30])
    expect(other.notice).to_contain_text("cut short")
    other.click("Invert", "Reset")
    for address, name, rows in (b, "X", FONT["Y"]), (a.replace("=", "%3D"), "A", BAR):
        other.page.goto(address)
        expect(other.canvas(f"Pattern {name}")).to_be_visible()
        assert other.rows("Input") == rows
    other.click("Reset")
    other.says("Recalled A.")


def test_an_embed_finds_its_work_wherever_its_page_moves(lab, site):
    lab.load(letters("AZ"))
    embeds = f"<div id=one>{lab.share('element')}</div><div id=two>{lab.share('iframe')}</div>"
    assert lab.share("element") in embeds
    above = "<iframe></iframe><hebb-lab style='height: 9px; overflow: hidden'></hebb-lab>"
    for folder, text in ("7", embeds), ("8", above + embeds):
        (site.folder / folder).mkdir()
        (site.folder / folder / "index.html").write_text(text, "utf-8")

    def labs_at(path):
        page = lab.page.context.new_page()
        page.goto(f"{site.url}course/{path}")
        return Lab(page, page.locator("#one")), Lab(page, page.frame_locator("#two iframe"))

    element, frame = labs_at("7/")
    element.click("Copy Z to the input")
    frame.click("Invert")
    frame.says("Recalled the inverse of A.")
    for path in "7/index.html?forceview=1", "8/":
        element, frame = labs_at(path)
        element.says("Recalled Z.")
        frame.says("Recalled the inverse of A.")
        element.page.close()

    element, frame = labs_at("8/")
    element.says("Recalled Z.")
    element.page.locator("#two").evaluate("part => part.scrollIntoView()")
    frame.click("File")
    frame.dialog.locator(".choices button").first.click()
    frame.click("Back to this page's lesson")
    frame.says("Recalled the inverse of A.")


def test_students_are_told_when_the_lesson_changes_and_choose(lab, visit):
    lab.click("Share")
    lab.set("Title", "Week 1")
    student = visit(lab.share()).ready()
    student.draw_bar()
    lab.click("Copy T to the input")
    second = lab.share()
    student.page.goto(second)
    student.reload()
    expect(student.notice).to_contain_text("has changed")
    student.click("Keep my work")
    student.reload()
    assert student.rows("Input") == BAR
    expect(student.notice).to_have_count(0)

    lab.click("Copy X to the input")
    student.page.goto(lab.share())
    student.click("Use the new version")
    student.reload()
    student.says("Recalled X.")
    student.page.goto(second)
    expect(student.verdict).not_to_have_text("Recalled X.")
    assert student.rows("Input") == BAR

    student.click("Share")
    expect(student.dialog.get_by_label("A new version")).not_to_be_checked()
    student.click("Close")

    lab.click("Copy R to the input", "Share")
    lab.set("Title", "Week 2")
    student.page.goto(lab.share())
    expect(student.page.locator(".title")).to_have_text("Week 2")
    expect(student.notice).to_have_count(0)


def test_a_trial_a_starter_and_reset_can_be_taken_back_after_a_reload(lab):
    lab.draw_bar()
    lab.run("mine = 1")
    lab.page.get_by_label("Starters").select_option("Random weights")
    lab.click("Reset")
    lab.reload()
    lab.click("Undo", "Undo", "Experiments")
    lab.says("Done")
    lab.unfold("Table")
    lab.click("Open a trial")
    lab.says("Recalled 1.")
    lab.reload()
    lab.click("Back to the experiment", "Applet")
    assert lab.rows("Input") == BAR
    assert lab.saved()["code"] == "mine = 1"


def test_cancelled_images_and_undo_leave_the_training(lab):
    lab.load({"hebblab": 1, "model": "perceptron", "perceptron": {"data": "xor"}})
    lab.click("Reset weights")
    lab.stroke("Input", (0, 0))
    lab.click("Train")
    lab.says("Reached the goal")
    lab.click("Undo")
    lab.open(photo("cat_1.pgm", 1, 8), photo("dog_1.pgm", 2, 8))
    expect(lab.dialog).to_contain_text("2 images")
    lab.click("Close")
    lab.reload()
    lab.says("Reached the goal")
    assert lab.saved()["perceptron"]["data"] == "xor"


def test_code_typed_during_a_run_or_after_an_edit_stays(lab):
    lab.click("Invert")
    lab.run("import time\nend = time.time() + 1\nwhile time.time() < end: pass", wait=False)
    lab.page.get_by_label("Python code").fill("typed = True")
    expect(lab.button("Run")).to_be_enabled()
    lab.click("Undo")
    lab.says("Recalled R.")
    assert lab.saved()["code"] == "typed = True"


def test_slow_training_outlasts_a_reload_a_save_and_a_new_limit(lab):
    lab.load({"hebblab": 1, "model": "perceptron", "perceptron": {"data": "xor", "hidden": 64}})
    lab.unfold("More settings")
    lab.set("Rate", 1e-9)
    lab.set("Epoch limit", 9000)
    lab.open(*(photo(f"{'ab'[n % 2]}_{n}.pgm", n, 200) for n in range(30)))
    lab.click("Done", "Train")
    lab.says(re.compile(r"epoch ([5-9]|\d\d+)…"))
    for interrupt in lambda: lab.set("Epoch limit", 9999), lambda: None:
        reached = epoch_of(lab) - 1
        interrupt()
        assert Perceptron.load(lab.download("Save network")).progress.epoch >= reached
        lab.says("Training")
    reached = epoch_of(lab) - 1
    lab.reload()
    lab.settle()
    lab.says("Paused after")
    assert epoch_of(lab) >= reached


def test_a_network_survives_getting_its_images_and_a_test_list(lab, visit):
    photos = [photo(f"{'ab'[n % 2]}_{n}.pgm", n, 12) for n in range(12)]
    lab.click("Perceptron")
    lab.says("Reached the goal")
    lab.open(*photos)
    lab.click("Done")
    lab.says("Untrained")
    lab.click("Train")
    lab.says("Reached the goal")
    network = lab.download("Save network").read_bytes()

    other = visit().ready()
    other.open(("network.npz", network))
    other.says("other images")
    other.open(*photos, ("test.list", b"a_0.pgm\nb_1.pgm"))
    other.click("Done", "Images and labels…")
    other.set("test.list (2)", "test_lists")
    other.click("Done")
    other.settle()
    assert other.download("Save network").read_bytes() == network


def test_share_remembers_its_choices_and_its_preview_has_its_own_undo(lab):
    lab.click("Copy X to the input", "Share")
    limits = lab.dialog.locator("fieldset")
    limits.get_by_label("BAM").uncheck()
    limits.get_by_label("T", exact=True).check()
    preview = Lab(lab.page, lab.dialog.locator("hebb-lab"))
    preview.click("Copy R to the input")
    preview.says("Recalled R.")
    for _ in range(2):
        lab.page.keyboard.press("Control+Z")
    preview.says("Recalled X.")
    lab.reload()
    lab.says("Recalled X.")
    lab.click("Share")
    expect(limits.get_by_label("BAM")).not_to_be_checked()
    expect(limits.get_by_label("T", exact=True)).to_be_checked()


def test_undo_in_a_patterns_dialog_keeps_to_that_pattern(lab):
    lab.click("Edit X", "Move earlier", "Close", "Edit T", "Move later")
    for _ in range(3):
        lab.page.keyboard.press("Control+Z")
    lab.click("Remove")
    assert [pattern["name"] for pattern in lab.saved()["patterns"]] == ["X", "R"]


def test_rules_and_output_belong_to_their_document(lab):
    def lesson(factor, **more):
        code = RULE.format(factor) + f"\nprint('by', {factor})"
        return letters("T", model="hopfield", hopfield={"rule": "mine"}, code=code, **more)

    lab.open(as_file("one.json", lesson(1)))
    lab.click("Run the lesson's code")
    lab.says("Recalled T.")
    expect(lab.page.get_by_role("log")).to_have_text("by 1")
    lab.open(as_file("two.json", lesson(0)))
    lab.says("Run the code first")
    expect(lab.page.get_by_role("log")).to_be_empty()
    lab.open(as_file("three.json", lesson(2, hide=["python"])))
    expect(lab.page.locator("hebb-panel")).to_be_hidden()
    lab.click("Run the lesson's code")
    lab.says("Recalled T.")


def test_a_click_straight_after_typing_counts(lab):
    def type_then_click(label, text, name):
        lab.dialog.get_by_label(label, exact=True).fill(text)
        box = lab.button(name).bounding_box()
        lab.page.mouse.click(box["x"] + 9, box["y"] + 9, delay=80)

    lab.click("Share")
    type_then_click("Title", "Fresh", "Copy")
    expect(lab.dialog).to_contain_text("Copied.")
    fragment = lab.page.evaluate("navigator.clipboard.readText()").split("=")[1]
    assert b"Fresh" in zlib.decompress(base64.urlsafe_b64decode(fragment + "=="))
    lab.click("Close", "5×7")
    type_then_click("Width", "9999", "Resize")
    type_then_click("Width", "6", "Resize")
    expect(lab.button("6×7")).to_be_visible()
    lab.open(photo("a.pgm", 1, 8))
    expect(lab.dialog).to_contain_text("1 picture chosen")
    type_then_click("Width", "7", "Replace patterns")
    expect(lab.page.get_by_role("button", name="7×8")).to_be_visible()


def test_an_error_shows_in_the_open_dialog_or_on_screen(lab, site):
    site.faults["notices-"] = lambda request: request.send_error(404)
    lab.click("Share", "Download offline page")
    expect(lab.dialog.get_by_role("alert")).to_contain_text("404")
    lab.click("Close", "Perceptron")
    lab.says("Reached the goal")
    lab.button("Open network…").scroll_into_view_if_needed()
    bad = {"name": "bad.npz", "mimeType": "application/zip", "buffer": b"no"}
    lab.page.locator("input[accept='.npz']").set_input_files(bad)
    expect(lab.notice).to_contain_text("bad.npz")
    expect(lab.notice).to_be_in_viewport()


def test_hiding_has_no_leak_and_no_dead_end(lab):
    hide = ["hopfield", "perceptron", "patterns", "share"]
    lesson = letters("AB", id="w1", model="experiments", experiments={"trials": 1}, hide=hide)
    lab.open(as_file("week.json", lesson))
    lab.says("Done")
    lab.unfold("Table")
    expect(lab.page.locator(".table")).to_be_visible()
    expect(lab.button("Open a trial")).to_have_count(0)
    lab.open(("faces.zip", b"PK"))
    expect(lab.notice).to_contain_text("hides")
    lab.click("Applet")
    lab.paste("\n".join(FONT["X"]))
    expect(lab.button("Replace patterns")).to_have_count(0)
    lab.click("Close", "My work", "Rename, copy or delete week", "Revise as teacher", "Share")
    revised = json.loads(lab.download("Save as a file").read_bytes())
    assert (revised["id"], revised["hide"]) == ("w1", hide)


def test_two_tabs_each_keep_their_own_work(lab, site):
    lab.draw_bar()
    other = Lab(lab.page.context.new_page())
    other.page.goto(site.lab)
    assert other.ready().rows("Input") == BAR
    other.click("Copy T to the input")
    expect(other.notice).to_contain_text("go to a copy")
    for tab, rows in (lab, BAR), (other, FONT["T"]):
        tab.reload()
        assert tab.rows("Input") == rows
    lab.page.goto("about:blank")
    lab.page.goto(link_to(site, {"hebblab": 1}))
    lab.click("Go to the other")
    assert lab.rows("Input") == BAR


def test_a_script_gets_its_lesson_and_the_student_their_work(lab):
    lab.load(letters("AB"))
    lab.draw_bar()
    for name in "CDE":
        lab.load(letters(name))
    assert lab.load(letters("AB"))["summary"] == "Recalled A."
    lab.click("Go to my work")
    assert lab.rows("Input") == BAR
    lab.click("My work")
    expect(lab.dialog).to_contain_text("2 lessons opened")


def test_full_storage_is_shown_for_as_long_as_it_is_full(lab):
    lab.load(letters("AB", hide=["files"]))
    lab.page.evaluate(
        """() => {
          window.put = IDBObjectStore.prototype.put;
          IDBObjectStore.prototype.put = () => { throw new DOMException("Over quota"); };
        }"""
    )
    lab.draw_bar()
    expect(lab.page.locator(".not-kept")).to_contain_text("storage is full")
    assert '"#...."' in lab.download("Save").read_text("utf-8")
    lab.page.evaluate("() => { IDBObjectStore.prototype.put = put; }")
    lab.click("Hopfield")
    expect(lab.page.locator(".not-kept")).to_have_count(0)
    lab.reload()
    assert lab.rows("Input") == BAR


@pytest.mark.parametrize(
    ("script", "warning"),
    [
        ("IDBFactory.prototype.open = () => { throw new DOMException(''); }", "denies storage"),
        ("Object.defineProperty(navigator, 'vendor', {value: 'Apple Computer'})", "Safari forgets"),
    ],
)
def test_a_frame_says_when_work_may_not_last(new_page, site, script, warning):
    (site.folder / "index.html").write_text(f'<iframe src="{site.lab}" width=800 height=600>')
    page = new_page()
    page.add_init_script(script)
    with serving(site.folder) as platform:
        page.goto(platform.url)
    lab = Lab(page, page.frame_locator("iframe"))
    lab.click("Copy X to the input")
    lab.says("Recalled X.")
    expect(lab.scope.locator(".not-kept")).to_contain_text(warning)
