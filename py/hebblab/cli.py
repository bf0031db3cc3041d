"""The `hebblab` command."""

import argparse
import errno
import json
import sys
import webbrowser
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from .export import SITE, export_file, export_folder

# The browser files saved work under the address, so the port stays the same when it can.
USUAL_PORT = 8357


class Handler(SimpleHTTPRequestHandler):
    extensions_map = {".js": "text/javascript"}

    def end_headers(self) -> None:
        self.send_header("Access-Control-Allow-Origin", "*")  # for trying out embeds
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Server(ThreadingHTTPServer):
    def server_bind(self) -> None:
        # On Windows this option would let it bind a port that another program is listening on.
        self.allow_reuse_address = sys.platform != "win32"
        super().server_bind()


def listen(port: int | None) -> ThreadingHTTPServer:
    handler = partial(Handler, directory=str(SITE))
    for candidate in range(USUAL_PORT, USUAL_PORT + 20) if port is None else [port]:
        try:
            return Server(("127.0.0.1", candidate), handler)
        except OSError as error:
            # Windows says "no access" of a port that is reserved, or held exclusively.
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise
    raise ValueError(f"Port {port or USUAL_PORT} is in use or reserved. Try another --port.")


def serve(port: int | None, open_browser: bool) -> None:
    with listen(port) as server, suppress(KeyboardInterrupt):
        address = f"http://localhost:{server.server_port}/"
        print(f"Hebb Lab is at {address} (Ctrl+C stops it)", flush=True)
        if open_browser:
            webbrowser.open(address)
        server.serve_forever()


def export(target: Path, lesson_file: Path | None) -> None:
    lesson = None
    if lesson_file:
        from hebblab.lessons.loading import load_lesson

        load_lesson(lesson_file)  # a mistake is reported now, not to the students
        lesson = json.dumps(json.loads(lesson_file.read_bytes()))
    write = export_file if target.suffix.lower() in (".html", ".htm") else export_folder
    write(target, lesson)
    print(f"Wrote {target}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="hebblab", description="Serve Hebb Lab on localhost.")
    parser.add_argument("--port", type=int, help=f"default {USUAL_PORT}, or the next free one")
    parser.add_argument("--no-browser", action="store_true", help="don't open the page")
    exporter = parser.add_subparsers(dest="command").add_parser(
        "export", help="write a folder for a static host, or one .html file"
    )
    exporter.add_argument("target", type=Path, metavar="DIR|FILE.html")
    exporter.add_argument("--lesson", type=Path, metavar="FILE", help="the lesson to open on")
    options = parser.parse_args()
    try:
        if not SITE.is_dir():
            raise ValueError("The page is not built. In a checkout, use `python run.py`.")
        if options.command == "export":
            export(options.target, options.lesson)
        else:
            serve(options.port, not options.no_browser)
    except (ValueError, OSError, OverflowError) as error:
        sys.exit(f"hebblab: {error}")
