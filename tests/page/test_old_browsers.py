"""What the page does about a browser's age, and about the page around it."""

import gzip

import pytest
from playwright.sync_api import expect

from driver import Lab
from hebblab.export import export_file

ELEMENT = '<script src="lab/hebb-lab.js"></script><hebb-lab></hebb-lab>'
WEBKIT = "Mozilla/5.0 ({}) AppleWebKit/605.1.15 (KHTML, like Gecko) {} Safari/605.1.15"
MAC = "Macintosh; Intel Mac OS X 10_15_7"
IPHONE = "iPhone; CPU iPhone OS 18_6 like Mac OS X"


@pytest.mark.parametrize(
    ("lacking", "says"),
    [("DecompressionStream", "This browser is too old"), ("WebAssembly", "turned off")],
)
def test_a_browser_that_cannot_run_it_is_told_so(new_page, site, lacking, says):
    (site.folder / "index.html").write_text(ELEMENT)
    export_file(site.folder / "lab.html", None)
    page = new_page()
    page.add_init_script(f"delete globalThis.{lacking}")
    for address in site.lab, site.url + "course/", (site.folder / "lab.html").as_uri():
        page.goto(address)
        expect(page.get_by_role("alert")).to_contain_text(says)
        assert says in page.evaluate("document.querySelector('hebb-lab').ready.catch(String)")
    assert not [path for path in site.log if "assets" in path]


# Notes each module that is run, without going through the functions that the page replaces.
WATCH_WASM = """
  globalThis.running = [];
  const note = (module) => running.push(WebAssembly.Module.exports(module)[0]?.name);
  const { instantiate, Instance } = WebAssembly;
  WebAssembly.instantiate = (module, ...rest) => (note(module), instantiate(module, ...rest));
  WebAssembly.Instance = new Proxy(Instance, {
    construct: (_, [module, imports]) => (note(module), new Instance(module, imports)),
  });
"""


@pytest.mark.parametrize(
    ("agent", "uses_gc"),
    [
        pytest.param(WEBKIT.format(MAC, "Version/18.3"), False, id="iPad"),
        pytest.param(WEBKIT.format(IPHONE, "CriOS/133.0"), False, id="Chrome on iOS"),
        pytest.param(WEBKIT.format(IPHONE, "Version/26.0"), True, id="iOS 26"),
    ],
)
def test_old_webkit_runs_no_wasm_gc(new_page, site, agent, uses_gc):
    (worker,) = site.folder.glob("lab/assets/worker-*")
    worker.write_bytes(gzip.compress(WATCH_WASM.encode() + gzip.decompress(worker.read_bytes()), 1))
    page = new_page(user_agent=agent)
    page.goto(site.lab)
    Lab(page).says("Recalled R.")
    running = set(page.workers[-1].evaluate("running"))
    with_gc = {"trampoline_call", "Jsv_GetError_import"}
    assert running & with_gc == (with_gc if uses_gc else set())


def test_the_element_reads_right_on_a_page_that_is_not_utf8(visit, site):
    (site.folder / "latin.html").write_text(f'<meta charset="windows-1252">{ELEMENT}')
    (site.folder / "utf8.html").write_text(f'<meta charset="utf-8">{ELEMENT}')
    texts = []
    for name in "latin", "utf8":
        lab = visit(f"{site.url}course/{name}.html").ready()
        texts.append(lab.element.evaluate("lab => lab.shadowRoot.textContent"))
    assert texts[0] == texts[1] and not texts[0].isascii()
    assert (site.folder / "lab" / "hebb-lab.js").read_bytes().isascii()


@pytest.mark.parametrize(
    ("system", "query", "dark"),
    [("dark", "", True), ("dark", "?theme=light", False), ("light", "?theme=dark", True)],
)
def test_the_compiled_colours_follow_the_theme(visit, site, system, query, dark):
    lab = visit(site.lab + query, color_scheme=system)
    for part in "body", ".root":
        colour = "rgb(22, 24, 28)" if dark else "rgb(255, 255, 255)"
        expect(lab.page.locator(part)).to_have_css("background-color", colour)
