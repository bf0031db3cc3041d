"""The exported folder and the wheel, on real hosts and in real course sites."""

import json
import re
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from browsing import free_port, serving
from driver import Lab, letters
from facts import ROOT
from hebblab.export import export_folder


@contextmanager
def running(command, port, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            for _ in range(200):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}/"
        finally:
            process.terminate()


def python(*arguments, **options):
    subprocess.run([sys.executable, *map(str, arguments)], check=True, **options)


@pytest.mark.parametrize("server", ["http.server", "nginx"])
def test_an_export_in_a_sub_path(server, tmp_path, visit):
    (tmp_path / "lesson.json").write_text(json.dumps(letters("KQ", model="hopfield")))
    python("-m", "hebblab", "export", "www/week 3/lab", "--lesson", "lesson.json", cwd=tmp_path)
    port = free_port()
    command = [sys.executable, "-m", "http.server", "-b", "127.0.0.1", "-d", "www", str(port)]
    if server == "nginx":
        if not shutil.which("nginx"):
            pytest.skip("nginx is not installed")
        (tmp_path / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {}"
            "http { access_log off; gzip on;"
            "include /etc/nginx/mime.types; default_type application/octet-stream;"
            f"server {{ listen 127.0.0.1:{port}; root www; }} }}"
        )
        command = ["nginx", "-p", str(tmp_path), "-c", "nginx.conf", "-e", "stderr"]
    with running(command, port, cwd=tmp_path) as address:
        visit(address + "week 3/lab/").says("Recalled K.")


def recipe(name):
    guide = (ROOT / "docs" / "teaching.md").read_text("utf-8")
    return re.search(rf"### {name}.*?```\w+\n(.*?)```", guide, re.S)[1]


@pytest.mark.parametrize("tool", ["Sphinx", "MkDocs", "Plain HTML"])
def test_the_guides_recipes(tool, tmp_path, new_page):
    export_folder(
        tmp_path / {"Sphinx": "_static/lab", "MkDocs": "docs/lab", "Plain HTML": "out/lab"}[tool],
        None,
    )
    if tool == "Sphinx":
        (tmp_path / "conf.py").write_text("html_static_path = ['_static']")
        (tmp_path / "index.rst").write_text(f"Week 3\n======\n\n{recipe(tool)}")
        python("-m", "sphinx", "-q", ".", "out", cwd=tmp_path)
    elif tool == "MkDocs":
        (tmp_path / "mkdocs.yml").write_text(
            "site_name: Course\ntheme: {name: mkdocs, highlightjs: false}"
        )
        (tmp_path / "docs" / "index.md").write_text(f"# Week 3\n\n{recipe(tool)}")
        python("-m", "mkdocs", "build", "-q", "-d", "out", cwd=tmp_path)
    else:
        (tmp_path / "out" / "index.html").write_text(recipe(tool))
    with serving(tmp_path / "out") as server:
        page = new_page()
        page.goto(server.url)
        lab = Lab(page, page.frame_locator("iframe") if tool == "Plain HTML" else None)
        lab.click("Copy X to the input")
        lab.says("Recalled X.")


def until(page, promise):
    deadline = time.monotonic() + 30
    while not page.evaluate(promise):
        assert time.monotonic() < deadline, promise
        page.wait_for_timeout(50)


@pytest.fixture
def kept(visit, site):
    """A lab that has kept itself and its lesson for offline use."""
    lab = visit(site.lab + "?lesson=lessons/1-three-letters.json", service_worker=True).ready()
    lab.page.wait_for_function("navigator.serviceWorker.controller")
    until(lab.page, "caches.match('lessons/1-three-letters.json').then(Boolean)")
    return lab


def test_the_kept_copy_opens_when_the_server_is_in_trouble(kept, site):
    over = threading.Event()

    def stall_halfway(request):
        request.send_response(200)
        request.end_headers()
        request.wfile.write(b"<!doctype")
        over.wait(60)

    for fault in lambda request: request.send_error(503), lambda _: over.wait(60), stall_halfway:
        site.faults["/"] = fault
        kept.page.context.new_cdp_session(kept.page).send("Network.clearBrowserCache")
        kept.page.reload()
        expect(kept.ready().page.locator(".title")).to_have_text("Three letters")
        over.set()
        over.clear()

    site.faults["/"] = lambda request: request.send_error(404)  # the teacher took it down
    assert kept.page.reload().status == 404


def test_offline_after_one_visit_and_then_a_new_release(kept, site):
    lab = kept

    def reload_offline():
        site.faults["/"] = lambda request: request.connection.close()
        lab.page.context.new_cdp_session(lab.page).send("Network.clearBrowserCache")
        lab.page.reload()
        lab.click("Hopfield")
        lab.says("Sweep 2 changed nothing")
        site.faults.clear()

    reload_offline()
    expect(lab.page.locator(".title")).to_have_text("Three letters")

    # A new release: another script, and a runtime file under another name.
    folder = site.folder / "lab"
    (old,) = folder.glob("assets/core-*")
    old.rename(old.with_name("core-000000000000.bin"))
    for name in "index.html", "hebb-lab.js", "offline.js":
        text = (folder / name).read_text("utf-8").replace(old.name, "core-000000000000.bin")
        (folder / name).write_text(
            text.replace("hebb-lab.js?v=", "hebb-lab.js?v=2").replace("draw here", "new"), "utf-8"
        )
    time.sleep(1.1)  # the host dates its files to the second
    for path in folder.iterdir():
        path.touch()
    lab.page.reload()
    expect(lab.ready().page.locator("hebb-cue em")).to_have_text("new")
    until(
        lab.page,
        "navigator.serviceWorker.ready.then(async r => !r.installing && !r.waiting"
        " && (await caches.keys()).some(k => k.includes('v=2')) && r.active.state === 'activated')",
    )
    reload_offline()
    expect(lab.page.locator("hebb-cue em")).to_have_text("new")


def test_the_wheel_serves_the_page_from_outside_the_checkout(tmp_path, visit):
    python(
        "-m",
        "build",
        "--wheel",
        "--no-isolation",
        "--outdir",
        tmp_path,
        ROOT,
        stdout=subprocess.DEVNULL,
    )
    (wheel,) = tmp_path.glob("*.whl")
    ZipFile(wheel).extractall(tmp_path / "installed")
    port = free_port()
    command = [sys.executable, "-m", "hebblab", "--no-browser", "--port", str(port)]
    (tmp_path / "installed" / "hebblab" / "site" / "from-wheel.json").write_text(
        json.dumps(letters("W"))
    )
    with running(command, port, cwd=tmp_path / "installed") as address:
        visit(address + "?lesson=from-wheel.json").says("Recalled W.")
