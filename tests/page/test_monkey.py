"""Seeded random use of one long-lived page. HEBBLAB_ACTIONS=5000 makes it the long run."""

import json
import os
import random

import numpy as np
from playwright.sync_api import expect

from driver import as_file, letters, link_to
from facts import FONT, rows_of
from hebblab import load_lesson

ACTIONS = int(os.environ.get("HEBBLAB_ACTIONS", "200"))
LEAVE_ALONE = "Download|Save|Copy$|Choose files|Open…|Open net|Files or|folder|Delete it"
PICK = """(lab, [choice, leaveAlone]) => {
  const root = lab.shadowRoot.querySelector("dialog[open]") ?? lab.shadowRoot;
  const controls = root.querySelectorAll("button, select, input, summary, [role=application]");
  const all = [...controls].filter(
    e => !e.disabled && e.checkVisibility() && !new RegExp(leaveAlone).test(e.textContent));
  const kinds = Object.values(Object.groupBy(all, e => e.closest(".header") ? 0 : e.tagName));
  const kind = kinds[Math.floor(choice[0] * kinds.length)];
  return kind[Math.floor(choice[1] * kind.length)];
}"""
NUMBERS = ["0", "1", "2", "3", "7", "12", "0.3", "-1", "", "1e99"]

# From storage, as a new visit would read it. For each document: its edits, what it now holds, and
# the code that Undo and Redo can bring back.
STORED = """async lab => {
  const { library } = lab.documents;
  await library.saved();
  const visit = new library.constructor(library.opening);
  const brief = ({ model, perceptron, ...rest }) => JSON.stringify(
    [rest, { ...perceptron, network: 0, reached_epoch: 0 }],
    (_, value) => value instanceof Int8Array ? value.join("") : value?.size ?? value);
  const all = {};
  for (const { key, edits } of await visit.list()) {
    const { lesson, past, future } = (await visit.open(key)).contents;
    const codes = [lesson, ...[...past, ...future].map(step => step.values)].map(one => one.code);
    all[key] = { edits, holds: brief(lesson), codes };
  }
  const { card, lesson } = lab.doc;
  return { all, open: { key: card.key, edits: card.edits, holds: brief(lesson) } };
}"""


class Monkey:
    def __init__(self, lab, site, rng):
        self.lab, self.site, self.rng = lab, site, rng
        self.stored = self.lab.element.evaluate(STORED)
        self.typed = {}  # by document: the last line of code that was typed into it

    def act(self):
        big = [self.open_file, self.open_link, self.go_back, self.reload, self.type_code]
        self.rng.choices([self.use_a_control, *big], [40, 2, 2, 1, 1, 2])[0]()

    def lesson(self):
        """There are few, so that each is met again, and sometimes in a new version."""
        names = self.rng.choice(["AB", "CD", "EFG"])
        return letters(names, id=names, title=names + self.rng.choice(["", "", " again"]))

    def open_file(self):
        self.leave_dialog()
        picture = "bar.txt", "\n".join(FONT["I"]).encode()
        self.lab.open(self.rng.choice([as_file("week.json", self.lesson()), picture]))

    def open_link(self):
        self.lab.page.goto(link_to(self.site, self.lesson())[: self.rng.choice([None, None, -9])])

    def go_back(self):
        self.lab.page.evaluate("navigation.canGoBack && navigation.back().finished.then(() => {})")

    def reload(self):
        self.lab.reload()

    def type_code(self):
        self.leave_dialog()
        if not self.lab.page.get_by_label("Python code").is_visible():
            self.lab.element.evaluate("lab => lab.openPanel('editor')")
        code = f"mine = {self.rng.random()}"
        self.lab.page.get_by_label("Python code").fill(code)
        self.lab.page.wait_for_function(
            "code => document.querySelector('hebb-lab').lesson.code === code", arg=code
        )
        self.lab.page.get_by_label("Python code").blur()  # or Ctrl+Z would be the editor's
        self.typed[self.lab.element.evaluate("lab => lab.doc.card.key")] = code

    def leave_dialog(self):
        if self.lab.dialog.count():
            self.lab.click("Close")
        expect(self.lab.dialog).to_have_count(0)

    def use_a_control(self):
        lab, rng = self.lab, self.rng
        target = lab.element.evaluate_handle(PICK, [[rng.random(), rng.random()], LEAVE_ALONE])
        kind, box = target.evaluate(
            "e => (e.scrollIntoView({block: 'center'}),"
            " [e.type ?? e.tagName, e.getBoundingClientRect().toJSON()])"
        )
        if kind == "CANVAS":
            for press in lab.page.mouse.down, lab.page.mouse.up:
                lab.page.mouse.move(
                    box["x"] + rng.random() * box["width"], box["y"] + rng.random() * box["height"]
                )
                press()
        else:
            target.evaluate(
                """(e, [share, text]) => {
                  if (e.tagName === "SELECT") {
                    const shown = [...e.options].filter(o => !o.hidden);
                    e.value = shown[Math.floor(share * shown.length)].value;
                  } else if (e.type === "range") e.value = share * e.max;
                  else if (e.type === "number" || e.type === "text") e.value = text;
                  else return e.click();
                  for (const type of ["input", "change"]) e.dispatchEvent(new Event(type));
                }""",
                [rng.random(), rng.choice(NUMBERS)],
            )
        target.dispose()
        if rng.random() < 0.2:
            lab.page.keyboard.press(rng.choice(["Escape", "Escape", "Control+Z"]))

    def check_that_nothing_is_lost(self):
        before, now = self.stored, self.lab.element.evaluate(STORED)
        for key, was in before["all"].items():
            if was["edits"]:
                assert now["all"][key]["edits"] >= was["edits"]
                if key not in (before["open"]["key"], now["open"]["key"]):
                    assert now["all"][key]["holds"] == was["holds"]
        on_screen = now["open"]
        if on_screen["edits"] == now["all"].get(on_screen["key"], {}).get("edits"):
            assert now["all"][on_screen["key"]]["holds"] == on_screen["holds"]
        for key, code in self.typed.items():
            assert any(code in (kept or "") for kept in now["all"][key]["codes"])
        self.stored = now

    def check_against_cpython(self):
        """The tab must show what CPython makes of the lesson as it is saved."""
        lab = self.lab
        self.leave_dialog()
        model = lab.element.evaluate("lab => lab.lesson.model")
        if model in ("perceptron", "experiments"):
            return False
        lab.settle()
        lab.click("File")
        path = lab.download("Save")
        drawn = lab.page.locator(".view").evaluate("view => view.announcement()?.output")
        recall = json.loads(path.read_bytes())["hopfield"]
        built_in = recall["rule"] in ("hebb", "storkey", "projection") and recall["update"] in (
            "random",
            "sequential",
            "synchronous",
        )
        if not drawn or not built_in:
            return False
        lesson = load_lesson(path)
        answer = lesson.net.recall(**lesson.x)[1] if model == "bam" else lesson.net.recall(lesson.x)
        assert [row.replace("?", ".") for row in drawn] == rows_of(answer)
        return True


def memory(lab):
    session = lab.page.context.new_cdp_session(lab.page)
    session.send("HeapProfiler.collectGarbage")
    page = session.send("Runtime.getHeapUsage")["usedSize"]
    return page / 1e6, lab.element.evaluate("lab => lab.python.heapBytes()") / 1e6


def test_random_use_loses_no_work_and_leaves_no_error_stale_answer_or_leak(lab, site):
    rng = random.Random(int(os.environ.get("HEBBLAB_SEED", "1")))
    monkey, faults, checked, sizes = Monkey(lab, site, rng), [], 0, []
    lab.page.on(
        "console", lambda message: "Traceback" in message.text and faults.append(message.text)
    )
    for n in range(1, ACTIONS + 1):
        monkey.act()
        lab.element.evaluate("lab => lab.documents.turn")  # a lesson may still be opening
        monkey.check_that_nothing_is_lost()
        if n % 20 == 0:
            checked += monkey.check_against_cpython()
            lab.click(rng.choice(["Applet", "Hopfield", "BAM", "Perceptron", "Experiments"]))
        if n % (ACTIONS // 10) == 0:
            sizes.append(memory(lab))
    print("Megabytes in the page and in Python:", np.round(sizes).T.tolist())
    assert not faults
    assert checked >= ACTIONS // 100
    assert len(monkey.stored["all"]) > 3
    assert np.min(sizes[-3:], axis=0)[0] < sizes[3][0] + 10
    assert sizes[-1][1] < sizes[3][1] + 100
