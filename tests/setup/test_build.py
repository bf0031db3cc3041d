"""The build's checks, and what it makes of an untidy checkout."""

import json
import re
import subprocess

import pytest

from browsing import ROOT
from hebblab.export import SITE


def node(module, call):
    script = f'import * as m from "./runtime/{module}.mjs"; console.log(JSON.stringify(m.{call}))'
    command = ["node", "--input-type=module", "--eval", script]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, encoding="utf-8")


TOO_NEW = {
    "AbortSignal.any([]);": "AbortSignal.any",
    "[1].values().map(String);": "IteratorObject.map",
    "'a'.isWellFormed();": "String.isWellFormed",
    "document.body.showPopover();": "HTMLElement.showPopover",
    "new Response().bytes();": "Response.bytes",
    "new Float16Array(1);": "Float16Array",
    "requestIdleCallback(() => {});": "requestIdleCallback",
    "export const { escape } = RegExp;": "RegExp.escape",
    "new Uint8Array(1).toHex();": "Uint8Array.toHex",
    "new Int8Array(1).toSorted();": "Int8Array.toSorted",
}
FINE = [
    "[1].map(String);",
    "structuredClone(new BroadcastChannel('a').name);",
    "navigator.locks.request('a', () => indexedDB.open('a'));",
    "Promise.withResolvers();",
    "document.body.showPopover?.();",
    "({ showPopover() {} }).showPopover();",
]


def test_source_above_the_floor_is_refused_by_name_and_line(tmp_path):
    (tmp_path / "source.ts").write_text("\n".join([*TOO_NEW, *FINE]))
    config = tmp_path / "tsconfig.json"
    config.write_text(json.dumps({"extends": str(ROOT / "tsconfig.json"), "include": ["."]}))
    done = node("check-scripts", f"checkScripts([{json.dumps(str(config))}])")
    assert done.returncode
    found = re.findall(r"source\.ts:(\d+): (\S+) is not in", done.stderr)
    assert found == [(str(line), name) for line, name in enumerate(TOO_NEW.values(), 1)]


def compiled(css):
    return node("styles", f"compileStyles('a.css', Buffer.from({json.dumps(css)}))")


def test_styles_above_the_floor_are_refused():
    done = compiled(
        "a:has(b) { field-sizing: content; grid-template-rows: subgrid;"
        "width: round(var(--a), 1px) } @starting-style { a { opacity: 0 } }"
    )
    assert done.returncode
    assert set(re.findall(r"a\.css: (.+) is not in", done.stderr)) == {
        ":has",
        "field-sizing",
        "field-sizing: content",
        "grid-template-rows: subgrid",
        "round()",
        "@starting-style",
    }


def test_styles_that_can_be_compiled_down_are():
    css = json.loads(compiled("a { b { color: light-dark(red, tan) } }").stdout)
    assert css.startswith("a b{") and "light-dark(" not in css


def test_stray_files_are_not_built_in(tmp_path):
    for name in ".DS_Store", "._1.json", "Thumbs.db", "desktop.ini", "1.json~", "1.json":
        (tmp_path / name).write_text("{}")
    assert list(json.loads(node("files", f"filesIn({json.dumps(str(tmp_path))})").stdout)) == [
        "1.json"
    ]


@pytest.mark.parametrize(
    ("sign", "holder"),
    [
        (b"PyInit_", "Python Software Foundation; All Rights Reserved"),
        (b"emscripten_", "Emscripten authors"),
        (b"ffi_call", "Anthony Green"),
        (b"ZSTD_", "Meta Platforms"),
        (b"BZ2_", "Julian R Seward"),
        (b"inflate", "Mark Adler"),
        (b"XML_Parse", "Expat maintainers"),
        (b"mpd_", "Stefan Krah"),
        (b"Hacl", "HACL* Contributors"),
        (b"__cxa_throw", "LLVM Exceptions"),
    ],
)
def test_what_is_inside_the_wasm_has_its_licence(sign, holder):
    assert sign in (ROOT / "node_modules" / "pyodide" / "pyodide.asm.wasm").read_bytes()
    assert holder in " ".join((SITE / "NOTICES.txt").read_text("utf-8").split())
