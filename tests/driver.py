"""Using the page as a person would: real pointer and key events, and the canvases' own pixels."""

import base64
import json
import zlib

import numpy as np
from playwright.sync_api import expect

from facts import FONT, ROOT

expect.set_options(timeout=20_000)

BAR = ["#...."] * 7
READ_CANVAS = """canvas => {
  const [rows, columns] = canvas.parentElement.grid.shape;
  const { width, height } = canvas;
  const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
  const middle = (n, count, size) => Math.floor((n + 0.85) * size / count);
  return Array.from({ length: rows }, (_, y) => Array.from({ length: columns }, (_, x) => {
    const at = 4 * (middle(y, rows, height) * width + middle(x, columns, width));
    const [red, , blue] = data.subarray(at, at + 3);
    return red - blue > 40 ? "?" : "#+-."[Math.round((red - 28) / 73)];
  }).join(""));
}"""


def letters(names, **more):
    return {"hebblab": 1, "patterns": [{"name": c, "rows": FONT[c]} for c in names], **more}


def link_to(site, lesson):
    packed = base64.urlsafe_b64encode(zlib.compress(json.dumps(lesson).encode()))
    return f"{site.lab}#lesson={packed.decode().rstrip('=')}"


def as_file(name, lesson):
    return name, json.dumps(lesson).encode()


class Lab:
    """`scope` is a page, a frame or one element."""

    def __init__(self, page, scope=None):
        self.page, self.scope = page, scope or page
        self.element = self.scope.locator("hebb-lab").first
        self.verdict = self.scope.locator(".verdict").first
        self.notice = self.scope.locator(".notice")
        self.dialog = self.scope.locator("dialog[open]")

    def ready(self):
        self.element.evaluate("lab => lab.ready")
        return self

    def load(self, lesson):
        return self.element.evaluate("(lab, text) => lab.load(text)", json.dumps(lesson))

    def settle(self):
        """Wait until the tab shows the answer to the lesson as it now is."""
        self.element.evaluate(
            """async lab => {
              for (let calm = 0; calm < 3; ) {
                await new Promise(requestAnimationFrame);
                const view = lab.shadowRoot.querySelector(".view");
                calm = view.main.busy || view.trainer?.live ? 0 : calm + 1;
              }
            }"""
        )

    def within(self):
        return self.dialog if self.dialog.count() else self.scope

    def button(self, name):
        return self.within().get_by_role("button", name=name, exact=True).first

    def click(self, *names):
        for name in names:
            self.button(name).click()

    def unfold(self, title):
        self.scope.locator("summary", has_text=title).first.click()

    def set(self, label, value, nth=0):
        field = self.within().get_by_label(label, exact=True).nth(nth)
        if isinstance(value, bool):
            field.set_checked(value)
        elif field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(value)
        else:
            field.fill(str(value))
            field.blur()

    def says(self, text):
        expect(self.verdict).to_contain_text(text)

    def canvas(self, label):
        return self.within().locator(f'canvas[aria-label="{label}"]').first

    def rows(self, label):
        self.settle()
        return self.canvas(label).evaluate(READ_CANVAS)

    def point(self, label, y, x):
        canvas = self.canvas(label)
        canvas.scroll_into_view_if_needed()
        box, (rows, columns) = (
            canvas.bounding_box(),
            canvas.evaluate("c => c.parentElement.grid.shape"),
        )
        return box["x"] + (x + 0.5) * box["width"] / columns, box["y"] + (y + 0.5) * box[
            "height"
        ] / rows

    def stroke(self, label, *cells):
        self.page.mouse.move(*self.point(label, *cells[0]))
        self.page.mouse.down()
        for cell in cells[1:]:
            self.page.mouse.move(*self.point(label, *cell))
        self.page.mouse.up()

    def draw_bar(self):
        self.click("Clear")
        self.stroke("Input", (0, 0), (6, 0))

    def reload(self):
        self.page.reload()
        expect(self.button("Reset")).to_be_visible()

    def my_work(self):
        """The names of the documents that were worked on, and of the open one."""
        self.click("My work")
        expect(self.button("New")).to_be_visible()
        names = self.dialog.locator(".listing b").all_inner_texts()
        self.click("Close")
        return names

    def go_to(self, name):
        self.click("My work")
        self.dialog.locator(".listing").get_by_text(name, exact=True).first.click()
        expect(self.dialog).to_have_count(0)

    def saved(self):
        self.click("File")
        return json.loads(self.download("Save").read_bytes())

    def open(self, *files):
        """Paths, or (name, contents) pairs."""
        self.click("File")
        self.dialog.locator("input[type=file]").set_input_files(
            [
                {"name": f[0], "mimeType": "application/octet-stream", "buffer": f[1]}
                if isinstance(f, tuple)
                else f
                for f in files
            ]
        )

    def paste(self, text):
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("ControlOrMeta+V")
        expect(self.dialog).to_contain_text("chosen")

    def download(self, name):
        with self.page.expect_download() as started:
            self.click(name)
        return started.value.path()

    def exported(self, name, form=None):
        self.settle()
        self.click(f"Export {name}")
        if form:
            self.set("Form", form)
        expect(self.button("Copy")).to_be_enabled()
        text = self.dialog.locator("textarea").input_value()
        self.click("Close")
        return text

    def numbers(self, name):
        return np.loadtxt(self.exported(name).splitlines(), delimiter=",")

    def share(self, form="link"):
        if not self.dialog.count():
            self.click("Share")
        self.set("Share as", form)
        self.click("Copy")
        expect(self.dialog).to_contain_text("Copied.")
        text = self.dialog.get_by_label("Text to copy").input_value()
        self.click("Close")
        return text

    def run(self, code=None, wait=True):
        """Type code into the Python panel and run it. Returns the console."""
        if not self.scope.locator("hebb-panel").is_visible():
            self.click("Python")
        if code is not None:
            self.scope.get_by_label("Python code").fill(code)
        self.click("Run")
        if wait:
            expect(self.button("Run")).to_be_enabled()
        return self.scope.get_by_role("log")

    def accessibility_problems(self):
        self.page.evaluate((ROOT / "node_modules" / "axe-core" / "axe.min.js").read_text("utf-8"))
        found = self.page.evaluate("axe.run()")["violations"]
        return [(v["id"], [node["html"][:150] for node in v["nodes"][:3]]) for v in found]
