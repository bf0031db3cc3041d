"""The built site as a folder for any static host, or as one HTML file."""

import base64
import hashlib
import json
import os
import re
from pathlib import Path

SITE = Path(__file__).parent / "site"
RECORD = "hebblab-export.json"  # what an export wrote, so that the next replaces only that
# The <wbr> after a block tells the page that the browser has read all of it.
BLOCK = '<script type="application/octet-stream" id="{}">{}</script><wbr>'


def built_files() -> list[str]:
    """As the build lists them, so that no stray .DS_Store is passed on."""
    return json.loads((SITE / "files.json").read_text("utf-8"))


def with_lesson(page: str, lesson: str | None) -> str:
    if lesson is None:
        return page
    # In JSON a < can only be inside a string, where \u003c means the same and ends no tag.
    inert = lesson.replace("<", "\\u003c")
    return page.replace(
        "</hebb-lab>", f'<script type="application/json">{inert}</script></hebb-lab>'
    )


def single_file(page: str, script: str, assets: dict[str, bytes], lesson: str | None) -> bytes:
    """The script comes first, so Python starts while the browser is still reading the file."""
    blocks = (BLOCK.format(name, base64.b64encode(data).decode()) for name, data in assets.items())
    before, after = re.split(r'<script src="hebb-lab.js[^"]*"></script>', page)
    inside = f"<script>{script}</script>" + "".join(blocks)
    return (with_lesson(before, lesson) + inside + after).encode()


def export_file(target: Path, lesson: str | None) -> None:
    if target.exists() and not (target.is_file() and is_untouched(target.read_bytes())):
        raise ValueError(f"{target} exists and is not an unchanged export. Choose another name.")
    names = [name for name in built_files() if name.startswith("assets/")]
    page = single_file(
        (SITE / "index.html").read_text("utf-8"),
        (SITE / "hebb-lab.js").read_text("utf-8"),
        {name: (SITE / name).read_bytes() for name in names},
        lesson,
    )
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(page + seal(page))


def seal(page: bytes) -> bytes:
    return f"<!-- {digest(page)} -->\n".encode()


def is_untouched(data: bytes) -> bool:
    length = len(seal(b""))
    return data[-length:] == seal(data[:-length])


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def export_folder(target: Path, lesson: str | None) -> None:
    files = {name: (SITE / name).read_bytes() for name in built_files()}
    files["index.html"] = with_lesson(files["index.html"].decode(), lesson).encode()
    record = target / RECORD
    written: dict[str, str] = json.loads(record.read_text("utf-8")) if record.exists() else {}

    def ours(name: str) -> bool:
        path = target / name
        inside = path.resolve().is_relative_to(target.resolve())
        return inside and path.is_file() and digest(path.read_bytes()) == written.get(name)

    foreign = [n for n in sorted(files) if os.path.lexists(target / n) and not ours(n)]
    if foreign:
        raise ValueError(
            f"{target} has files that an export did not write, or that were changed since: "
            f"{', '.join(foreign)}. Nothing was written. Move them, or choose another folder."
        )
    for name in written.keys() - files.keys():
        if ours(name):
            (target / name).unlink()
    for name, data in files.items():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (target / name).write_bytes(data)
    record.write_text(json.dumps({name: digest(data) for name, data in files.items()}, indent=1))
