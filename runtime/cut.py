"""Runs inside Pyodide at build time: finds the files that each stage reads, and compiles them."""

import marshal
import sys
from collections.abc import Callable
from importlib.util import MAGIC_NUMBER

LIBRARY = "/lib/python3.14/"
tried: set[str] = set()


def note_import(event: str, arguments: tuple[object, ...]) -> None:
    """A module whose import fails is not left in sys.modules, but the page will try it too."""
    if event == "compile" and isinstance(arguments[1], str) and arguments[1].endswith(".py"):
        tried.add(arguments[1])


def files_after(stage: Callable[[], None]) -> list[str]:
    stage()
    specs = [vars(module).get("__spec__") for module in list(sys.modules.values())]
    paths = tried | {spec.origin for spec in specs if spec and spec.origin}
    return sorted(path.removeprefix(LIBRARY) for path in paths if path.startswith(LIBRARY))


def core_files(stage: Callable[[], None]) -> list[str]:
    __import__("hebblab_boot").import_numpy_core()
    files = files_after(stage)
    assert "numpy.lib" not in sys.modules, "the first screen must need only numpy's core"
    return files


def models_files(stage: Callable[[], None]) -> list[str]:
    __import__("hebblab_boot").import_the_rest()
    return files_after(stage)


def bytecode(name: str) -> bytes:
    """Without docstrings or asserts, and with no source to check against."""
    with open(LIBRARY + name, "rb") as source:
        code = compile(source.read(), name, "exec", dont_inherit=True, optimize=2)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


sys.addaudithook(note_import)
