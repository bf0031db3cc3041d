"""What the benchmarks share: one server for ours and the rivals, fresh browsers, and reporting."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from playwright.sync_api import Page, Playwright

from browsing import ROOT, launch, serving
from hebblab.core.symbols import to_rows
from hebblab.export import export_file, export_folder

HERE = Path(__file__).parent
RIVALS = [
    "convnetjs/build/convnet-min.js",
    "@tensorflow/tfjs/dist/tf.min.js",
    "@tensorflow/tfjs-backend-wasm/dist/tf-backend-wasm.min.js",
    "@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm",
]


@dataclass
class Rig:
    playwright: Playwright
    server: Any
    folder: Path

    @contextmanager
    def page(self, profile: Path | None = None) -> Iterator[Page]:
        """In a new browser with a new profile."""
        browser = launch(self.playwright, profile)
        page = browser.new_page()
        page.set_viewport_size({"width": 1280, "height": 900})
        page.set_default_timeout(300_000)
        page.add_init_script(path=HERE / "pages" / "helpers.js")
        page.add_init_script("delete Navigator.prototype.serviceWorker")  # no background download
        page.wait_for_timeout(700)  # the browser's own start-up is no part of any timing
        yield page
        browser.close()

    @contextmanager
    def lab(self) -> Iterator[Page]:
        with self.page() as page:
            page.goto(self.server.url + "lab/")
            page.evaluate("lab().ready")
            yield page


@contextmanager
def open_rig(playwright: Playwright) -> Iterator[Rig]:
    with TemporaryDirectory() as name, serving(name) as server:
        folder = Path(name)
        export_folder(folder / "lab", None)
        export_file(folder / "lab.html", None)
        shutil.copytree(HERE / "pages", folder, dirs_exist_ok=True)
        shutil.copytree(ROOT / "node_modules" / "pyodide", folder / "pyodide")
        wheel = max((ROOT / "build").glob("wheels-*/numpy-*.whl"))
        shutil.copy(wheel, folder / "numpy-2-py3-none-any.whl")
        for rival in RIVALS:
            shutil.copy(HERE / "node_modules" / rival, folder)
        yield Rig(playwright, server, folder)


def snippet(name: str) -> str:
    return (HERE / "snippets" / f"{name}.py").read_text("utf-8")


def in_pyodide(page: Page, name: str, call: str) -> Any:
    """Evaluate a call of one of the snippets, in the page's own runtime."""
    code = f"{snippet('timing')}\n{snippet(name)}\nimport json\nprint(json.dumps({call}))"
    return page.evaluate("code => python(code)", code)


def in_cpython(name: str, call: str) -> Any:
    names: dict[str, Any] = {}
    exec(f"{snippet('timing')}\n{snippet(name)}", names)
    return eval(call, names)


def memory_lesson(model: str, side: int, count: int = 3, **settings: Any) -> dict[str, Any]:
    """New random patterns at every run, and the first of them with 20% noise."""
    rng = np.random.default_rng()
    P, Q = rng.choice([-1, 1], (2, count, side, side))
    cue = to_rows(np.where(rng.random((side, side)) < 0.2, -P[0], P[0]))
    if model == "bam":
        pairs = [{"a": to_rows(a), "b": to_rows(b)} for a, b in zip(P, Q, strict=True)]
        return {"hebblab": 1, "model": model, "bam": {"pairs": pairs, "a": cue, **settings}}
    patterns = [{"rows": to_rows(p)} for p in P]
    return {"hebblab": 1, "model": model, "patterns": patterns, "input": cue, "hopfield": settings}


def report(what: str, figure: str, goal: str = "", met: bool | None = None) -> None:
    verdict = "" if met is None else f" [goal {goal}: {'met' if met else 'MISSED'}]"
    print(f"{what}: {figure}{verdict}", flush=True)
