from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from driver import letters
from facts import FONT

RULE = """
@learning_rule
def doubled(P):
    return 2 * P.T @ P
"""


def test_the_first_screen_loads_none_of_it(lab, site):
    assert not [
        path for path in site.log if any(name in path for name in ("library", "editor", "models"))
    ]
    expect(lab.run()).to_contain_text("Associator")


def test_variables_helpers_and_the_whole_library(lab):
    console = lab.run(
        "import statistics, sqlite3, numpy.polynomial\n"
        "print(names, x.shape, net.weights[0, 0], 'Sum of' in np.sum.__doc__)\n"
        "show(net.recall(x))\nplot([3, 1, float('nan')])"
    )
    expect(console).to_contain_text("['T', 'R', 'X'] (7, 5) 3 True")
    assert lab.rows("Picture 1") == FONT["R"]
    expect(console.locator("hebb-plot canvas")).to_be_visible()
    lab.page.get_by_label("Console").fill("statistics.mean([1, 2])")
    lab.page.keyboard.press("Enter")
    expect(console).to_contain_text("1.5")


def test_errors_point_at_the_students_line(lab):
    expect(lab.run("a = 1\nnet.recall([a])")).to_contain_text(
        "Line 2: net.recall([a])\nValueError: The input has shape"
    )
    expect(lab.run("a = 1\n\nif a\n    pass")).to_contain_text("Line 3: if a\nSyntaxError")
    lab.click("Hopfield")
    lab.run("@learning_rule\ndef broken(P):\n    return 1 / 0")
    lab.set("Rule", "broken")
    lab.says("Line 3 of your code: ZeroDivisionError")


def test_an_endless_flood_can_be_stopped_and_nothing_is_lost(lab):
    lab.click("Copy X to the input")
    console = lab.run("while True: print('again')", wait=False)
    expect(console).to_contain_text("left out")
    lab.click("Stop")
    expect(console).to_contain_text("Stopped")
    expect(lab.page.get_by_label("Python code")).to_have_text("while True: print('again')")
    expect(lab.run("print(net.recall(x)[3])")).to_have_text("[-1 -1 1 -1 -1]")


def test_a_rule_that_never_returns_can_be_stopped(lab):
    lab.click("Hopfield")
    lab.run("@update_rule\ndef stuck(W, s, rng):\n    while True: pass")
    lab.set("Update", "stuck")
    lab.page.locator(".view").get_by_role("button", name="Stop").click()
    expect(lab.verdict).to_have_text("Stopped.")
    lab.set("Update", "random")
    lab.says("Recalled R.")


def test_a_rule_joins_the_menus_and_a_link_runs_nothing_unasked(lab, visit):
    lab.run(RULE + "print('ran')")
    lab.click("Experiments")
    lab.set("Rule", "doubled", nth=1)
    lab.says("Done")
    rows = [line.split(",") for line in lab.exported("Final overlap").splitlines()]
    assert (
        [r[1:] for r in rows if r[0] == "doubled"] == [r[1:] for r in rows if r[0] == "hebb"] != []
    )
    lab.click("Hopfield")
    lab.set("Rule", "doubled")
    student = visit(lab.share())
    student.says("Run the code first")
    student.click("Python")
    expect(student.page.get_by_label("Python code")).to_contain_text("def doubled")
    expect(student.button("Run")).to_be_enabled()
    expect(student.page.get_by_role("log")).to_be_empty()
    student.run()
    student.says("Recalled R.")


def test_code_cannot_reach_the_hosts_cookies_storage_or_dom(lab, site):
    lab.page.evaluate("document.cookie = 'session=secret'; localStorage.secret = 1")
    cookies = []
    site.faults["probe"] = lambda request: (
        cookies.append(request.headers["Cookie"]),
        request.send_error(404),
    )
    console = lab.run(f"""
import js
from pyodide.code import run_js
print(js.origin, [hasattr(js, name) for name in ("document", "localStorage", "parent")])
for attempt in ["indexedDB.open('hebblab')", "caches.keys()", "cookieStore.getAll()",
                "navigator.storage.getDirectory()",
                "fetch('{site.lab}probe')", "fetch('../index.html')"]:
    print(await run_js(f"(async () => {{attempt}})().then(() => 'reached', () => 'denied')"))
""")
    expect(console).to_have_text("null [False, False, False]" + " denied" * 6)
    assert cookies == [None]


def test_code_cannot_use_the_workers_ports_to_run_in_the_page(lab):
    console = lab.run('''
from pyodide.code import run_js
run_js("""
  const post = MessagePort.prototype.postMessage;
  MessagePort.prototype.postMessage = function (...sent) {
    MessagePort.prototype.postMessage = post;
    this.onmessage = ({ data }) => data.value?.postMessage?.({ type: "APPLY", path: [] });
    const argumentList = [{ type: "RAW", value: "window.escaped = true" }];
    this.postMessage({ id: "a", type: "CONSTRUCT", path: ["output", "constructor"], argumentList });
    this.postMessage(...sent);
  };
""")
print("sent")
import asyncio; await asyncio.sleep(0.5)
''')
    expect(console).to_have_text("sent")
    assert lab.page.evaluate("window.escaped") is None


def test_micropip_installs_a_wheel_from_beside_the_page(lab, site):
    with ZipFile(site.folder / "lab" / "course-1.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr("course.py", "ANSWER = 42")
        wheel.writestr(
            "course-1.0.dist-info/METADATA",
            "Metadata-Version: 2.1\nName: course\nVersion: 1.0\nRequires-Dist: numpy\n",
        )
        wheel.writestr(
            "course-1.0.dist-info/WHEEL",
            "Wheel-Version: 1.0\nTag: py3-none-any\n",
        )
    code = "import micropip\nawait micropip.install('course-1.0-py3-none-any.whl')\n"
    expect(lab.run(code + "import course\ncourse.ANSWER")).to_have_text("42")


def test_micropip_installs_by_name_from_an_index(lab, site):
    site.headers["Access-Control-Allow-Origin"] = "*"
    (index := site.folder / "simple" / "tiny").mkdir(parents=True)
    with ZipFile(index / "tiny-2.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr("tiny.py", "ANSWER = 7")
        wheel.writestr(
            "tiny-2.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny\nVersion: 2.0\n"
        )
    address = f"{site.url}course/simple"
    (index / "index.html").write_text(
        f'<a href="{address}/tiny/tiny-2.0-py3-none-any.whl">tiny-2.0-py3-none-any.whl</a>'
    )
    expect(
        lab.run(
            f"import micropip\nawait micropip.install('tiny', index_urls='{address}')\n"
            "import tiny\ntiny.ANSWER"
        )
    ).to_have_text("7")


@pytest.mark.parametrize(
    ("lesson", "source", "printed"),
    [
        ({"model": "applet"}, "class Associator", "[["),
        (
            {"model": "hopfield", "hopfield": {"rule": "storkey"}},
            "s[i] = sign(W[i] @ s",
            "pattern: T",
        ),
        ({"model": "bam"}, "Kosko", "pattern: a→A"),
        ({"model": "perceptron"}, "Backpropagation", "Test accuracy: 9"),
        ({"model": "experiments", "experiments": {"source": "own"}}, "def capacity", "storkey"),
        (
            {
                "model": "experiments",
                "experiments": {"kind": "census", "source": "pairs", "samples": 50},
            },
            "class Census",
            "Basin",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_show_the_code_gives_a_script_that_runs(lab, lesson, source, printed):
    lab.load(letters("TRX", **lesson))
    lab.click("Show the code")
    expect(lab.page.get_by_label("Source", exact=True)).to_contain_text(source)
    lab.click("Add it to my code")
    console = lab.run()
    expect(console).to_contain_text(printed)
    expect(console.locator(".problem")).to_have_count(0)


def test_the_page_claims_nothing_of_a_students_class_that_it_lacks(lab):
    lab.click("Hopfield", "Python")
    lab.page.get_by_label("Starters").select_option("Your own memory")
    lab.run()
    lab.set("Rule", "Cubic")
    expect(lab.verdict).to_have_text("Recalled R.")
    expect(lab.page.get_by_label("Update", exact=True)).to_have_count(0)
    expect(lab.button("Export Energy")).to_have_count(0)
