"""Serving folders and starting Chromium, for the browser tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Error

ROOT = Path(__file__).parents[1]


class Handler(SimpleHTTPRequestHandler):
    """A plain static host that keeps a log, and can be given headers and faults."""

    def do_GET(self):
        self.server.log.append(self.path)
        fault = next((f for part, f in self.server.faults.items() if part in self.path), None)
        if fault:
            fault(self)
        else:
            super().do_GET()

    def end_headers(self):
        for name, value in self.server.headers.items():
            self.send_header(name, value)
        super().end_headers()

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    def handle_error(self, *_):
        pass  # a page that closes drops its connections


@contextmanager
def serving(folder, headers=None, handler=Handler):
    with Server(("127.0.0.1", 0), partial(handler, directory=str(folder))) as server:
        server.log, server.faults, server.headers = [], {}, headers or {}
        server.url = f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def launch(playwright, profile=None, lean=False):
    """An installed Chromium, Chrome or Edge. Failing that, Playwright fetches its own.

    A lean one opens a page with much less work: no emulated GPU and, if it can, no browser window.
    """
    chromium = playwright.chromium
    start = partial(chromium.launch_persistent_context, profile) if profile else chromium.launch
    names = ["chromium", "chromium-browser", "google-chrome"]
    if lean:
        start = partial(start, args=["--disable-gpu", "--disable-software-rasterizer"])
        names.insert(0, "chromium-headless-shell")
    names.insert(0, os.environ.get("HEBBLAB_CHROMIUM", ""))
    if path := next(filter(None, map(shutil.which, names)), None):
        return start(executable_path=path)
    for channel in "chrome", "msedge":
        try:
            return start(channel=channel)
        except Error:
            continue
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    return start()
