import json

import pytest
from playwright.sync_api import expect

from driver import Lab, letters
from facts import FIXTURES, FONT, ROOT, random_patterns, rows_of

HOSTILE = '</script><img src=x onerror="window.ran=1"><!--<script>'


def test_a_link_reproduces_a_random_run(lab, visit):
    lab.load(letters("TRX", model="hopfield", hopfield={"temperature": 0.9, "seed": 5}))
    lab.click("Add noise")
    other = visit(lab.share()).ready()
    assert other.rows("State") == lab.rows("State")
    assert other.exported("Energy") == lab.exported("Energy")


def holds(whole, part):
    """Keys may have been added, and nothing else may differ."""
    if isinstance(part, dict):
        return all(holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def test_version_1_files_and_links_open_whole(lab, site):
    saved = FIXTURES / "v1" / "saved.json"
    for open_it in (
        lambda: lab.open(saved),
        lambda: lab.page.goto(f"{site.lab}#lesson={(FIXTURES / 'v1' / 'link.txt').read_text()}"),
    ):
        lab.load(letters("A"))
        open_it()
        lab.says("Recalled Grey.")
        lab.click("File")
        assert holds(json.loads(lab.download("Save").read_bytes()), json.loads(saved.read_bytes()))


def test_version_1_work_in_the_browser_opens(lab):
    draft = (FIXTURES / "v1" / "draft.txt").read_text()
    lab.page.evaluate(
        """async text => {
          const draft = JSON.parse(text, (key, value) =>
            key === "data" && Array.isArray(value) ? Int8Array.from(value) : value);
          const request = indexedDB.open("hebblab");
          await new Promise(done => request.onsuccess = done);
          const work = request.result.transaction("drafts", "readwrite");
          work.objectStore("drafts").put(draft, ["/course/lab/  0", draft.id]);
          await new Promise(done => work.oncomplete = done);
        }""",
        draft,
    )
    lab.page.reload()
    lab.says("Recalled Kept.")


def test_a_lesson_too_large_for_a_link_offers_the_file(lab):
    lab.load(
        {"hebblab": 1, "patterns": [{"rows": rows_of(p)} for p in random_patterns(0, 2, 300, 300)]}
    )
    lab.click("Share")
    expect(lab.dialog.get_by_role("alert")).to_contain_text("too large")
    assert len(json.loads(lab.download("Save as a file").read_bytes())["input"]) == 300


def test_the_lesson_parameter_stays_on_the_site(visit, site):
    visit(site.lab + "?lesson=lessons/4-false-memories.json").says("mixture of T, R and X")
    expect(visit(site.lab + "?lesson=//example.org/a.json").notice).to_contain_text(
        "only files on this site"
    )
    expect(visit(site.lab + "?lesson=none.json").notice).to_contain_text("404")


def test_a_dropped_file(lab):
    transfer = lab.page.evaluate_handle(
        "text => { const t = new DataTransfer();"
        " t.items.add(new File([text], 'a.json')); return t; }",
        json.dumps(letters("QZ")),
    )
    lab.element.dispatch_event("drop", {"dataTransfer": transfer})
    lab.says("Recalled Q.")


def test_the_share_dialog_hides_and_locks_for_students_only(lab, visit):
    lab.click("Share")
    for label in "BAM", "Input tools", "Share":
        lab.dialog.locator("fieldset").get_by_label(label, exact=True).uncheck()
    lab.dialog.locator("fieldset").get_by_label("T", exact=True).check()
    preview = lab.dialog.locator("hebb-lab")
    expect(preview.locator(".verdict")).to_have_text("Recalled R.")
    expect(preview.get_by_role("button", name="BAM")).to_have_count(0)
    student = visit(lab.share()).ready()
    for name in "BAM", "Add noise", "Share":
        expect(student.button(name)).to_have_count(0)
        expect(lab.button(name)).to_be_visible()
    student.stroke("Pattern T", (6, 0))
    assert student.rows("Pattern T") == FONT["T"]


def test_names_stay_text_and_the_offline_page_copies_itself(lab, new_page, tmp_path):
    lesson = {"hebblab": 1, "title": HOSTILE, "instructions": HOSTILE, "model": "hopfield"}
    lab.load(lesson | {"patterns": [{"name": "=1+1", "rows": FONT["A"]}]})
    assert "\n'=1+1,0" in lab.exported("Overlap with each pattern")
    for generation in range(2):
        lab.click("File")
        path = tmp_path / f"{generation}.html"
        path.write_bytes(lab.download("Download offline page").read_bytes())
        lab = Lab(new_page(offline=True))
        lab.page.goto(path.as_uri())
        lab.says("Recalled =1+1.")
        expect(lab.page.locator(".title")).to_have_text(HOSTILE)
        assert lab.page.evaluate("window.ran") is None
    expect(lab.run("import fractions; print(fractions.Fraction(2, 4))")).to_have_text("1/2")


@pytest.mark.parametrize(
    "path", sorted((ROOT / "static" / "lessons").iterdir()), ids=lambda p: p.stem
)
def test_a_guided_lesson_opens_from_the_menu(lab, path):
    title = json.loads(path.read_bytes())["title"]
    lab.click("File", title)
    expect(lab.page.locator(".title")).to_have_text(title)
    lab.settle()
    expect(lab.page.locator(".verdict:not(.problem)")).to_contain_text(".")
