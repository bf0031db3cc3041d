import shutil

import pytest
from playwright.sync_api import sync_playwright

from browsing import launch, serving
from driver import Lab
from hebblab.export import SITE

# Keeps each worker within a test's reach, so that it can be killed.
TRACK_WORKERS = """{
  const Real = Worker;
  globalThis.workers = [];
  globalThis.Worker = class extends Real { constructor(...a) { super(...a); workers.push(this); } };
}"""


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright, lean=True)


@pytest.fixture
def site(tmp_path):
    """A static host with the lab in a sub-path."""
    shutil.copytree(SITE, tmp_path / "site" / "course" / "lab")
    with serving(tmp_path / "site") as server:
        server.folder, server.lab = tmp_path / "site" / "course", server.url + "course/lab/"
        yield server


@pytest.fixture
def new_page(browser):
    """A test fails on an uncaught error, a request to another host, or the library pack."""
    contexts, faults = [], []

    def outside(request):
        if request.url.startswith("http") and not request.url.startswith(
            ("http://127.0.0.1:", "http://localhost:")
        ):
            faults.append(request.url)

    def missing_module(message):
        if "needs its library pack" in message.text:
            faults.append(f"{message.text} Have runtime/stages.py load it.")

    def new_page(**options):
        defaults = {
            "viewport": {"width": 1280, "height": 800},
            "permissions": ["clipboard-read", "clipboard-write"],
            "locale": "en-GB",
        }
        offline = options.pop("service_worker", False)
        library = options.pop("library_pack", False)
        context = browser.new_context(**defaults | options)
        context.add_init_script(
            TRACK_WORKERS + ("" if offline else "delete Navigator.prototype.serviceWorker")
        )
        context.on(
            "weberror", lambda error: faults.append(error.error.stack or error.error.message)
        )
        context.on("request", outside)
        if not library:
            context.on("console", missing_module)
        contexts.append(context)
        return context.new_page()

    yield new_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def visit(new_page, site):
    def visit(address=None, **options):
        page = new_page(**options)
        page.goto(address or site.lab)
        return Lab(page)

    return visit


@pytest.fixture
def lab(visit):
    return visit().ready()
