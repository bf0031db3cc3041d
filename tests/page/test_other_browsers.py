"""Firefox and WebKit. Each is skipped where it is not installed, except in CI.

HEBBLAB_OLD_FIREFOX names a Firefox 115, which is just above the floor. See .ci/run.
"""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from browsing import free_port
from hebblab import Hopfield
from hebblab.experiments import capacity
from hebblab.export import export_file
from hebblab.lessons import format as lesson

FLOWS = (Path(__file__).parent / "main-flows.js").read_text("utf-8")
BASICS = {
    "applet": "Recalled R.",
    "hopfield": "Recalled R.",
    "hamming": "Recalled R.",
    "bam": "Recalled a→",
    "perceptron": "Reached the",
}


@contextmanager
def firefox(program):
    marionette = pytest.importorskip("marionette_driver.marionette")
    driver = marionette.Marionette(
        bin=shutil.which(program), headless=True, port=free_port(), gecko_log=os.devnull
    )
    driver.start_session()
    driver.timeout.script = 200
    pointer = driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
    try:
        yield {
            "visit": driver.navigate,
            "enter_frame": lambda: driver.switch_to_frame(0),
            "run": lambda script: driver.execute_async_script(script, sandbox=None),
            "drag": lambda a, b: (
                pointer.pointer_move(*a).pointer_down().pointer_move(*b).pointer_up().perform()
            ),
        }
    finally:
        driver.cleanup()


@contextmanager
def webkit():
    from selenium import webdriver
    from selenium.webdriver.common.actions.action_builder import ActionBuilder

    def drag(a, b):
        actions = ActionBuilder(driver)
        actions.pointer_action.move_to_location(*a).pointer_down().move_to_location(*b).pointer_up()
        actions.perform()

    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24"],
        stdout=subprocess.PIPE,
        text=True,
    ) as screen:
        try:
            service = webdriver.WebKitGTKService(
                shutil.which("WebKitWebDriver"),
                env={"DISPLAY": f":{screen.stdout.readline().strip()}"},
            )
            with webdriver.WebKitGTK(service=service) as driver:
                driver.set_script_timeout(200)
                yield {
                    "visit": driver.get,
                    "enter_frame": lambda: driver.switch_to.frame(0),
                    "run": driver.execute_async_script,
                    "drag": drag,
                }
        finally:
            screen.terminate()


PROGRAMS = {
    "firefox": ["firefox-esr"],
    "old-firefox": [os.environ.get("HEBBLAB_OLD_FIREFOX", "firefox-115")],
    "webkit": ["WebKitWebDriver", "Xvfb"],
}


@pytest.fixture(scope="module", params=PROGRAMS)
def other(request):
    needs = PROGRAMS[request.param]
    if not all(map(shutil.which, needs)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"Not installed: {needs}")
    with webkit() if request.param == "webkit" else firefox(*needs) as driver:
        yield driver


def evaluate(other, expression):
    done = "arguments[arguments.length - 1]"
    return other["run"](
        f"{FLOWS}; (async () => {expression})().then({done}, e => {done}(String(e)))"
    )


@pytest.mark.parametrize("place", ["hosted", "single file", "sandboxed frame"])
def test_the_main_flows(other, site, place):
    export_file(site.folder / "lab.html", None)
    (site.folder / "index.html").write_text(
        '<iframe sandbox="allow-scripts" src="lab/" width=700 height=420></iframe>'
    )
    site.headers["Access-Control-Allow-Origin"] = "*"
    addresses = {"hosted": site.lab, "single file": (site.folder / "lab.html").as_uri()}
    other["visit"](addresses.get(place, site.url + "course/"))
    if place == "sandboxed frame":
        other["enter_frame"]()
    seen = evaluate(other, "mainFlows()")
    assert isinstance(seen, dict), seen
    assert lesson.parse_link(seen.pop("link")).input[:, 0].tolist() == [1] * 7
    overlap = capacity(Hopfield(), [30], flips=[9], trials=2).points[0].mean
    assert seen == BASICS | {
        "experiment": overlap,
        "imported": [1, -1, -1, -1, -1, 1],
        "printed": "1",
    }


def test_a_real_stroke_is_answered_and_survives_a_reload(other, site):
    lab = "document.querySelector('hebb-lab')"
    other["visit"](site.lab)
    box = evaluate(
        other,
        f"(await {lab}.ready, {lab}.shadowRoot"
        ".querySelector('hebb-cue canvas').getBoundingClientRect().toJSON())",
    )
    other["drag"](
        *((round(box["right"]) - 9, round(y)) for y in (box["top"] + 9, box["bottom"] + 9))
    )
    column = f"(await {lab}.ready, [...{lab}.lesson.input.data].filter((_, i) => i % 5 === 4))"
    assert evaluate(other, column) == [126] * 7
    other["visit"](site.lab + "index.html")
    assert evaluate(other, column) == [126] * 7
