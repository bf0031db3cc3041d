"""Runs inside Pyodide at build time: finds the files that each stage reads, and compiles them."""

import marshal
import sys
from collections.abc import Callable
from importlib.util import MAGIC_NUMBER

LIBRARY = "/lib/python3.14/"
opened: set[str] = set()


def note_file(event: str, arguments: tuple[object, ...]) -> None:
    """Data files, and modules whose import failed, are not in sys.modules."""
    if event == "open" and isinstance(arguments[0], str):
        opened.add(arguments[0])


def files_after(stage: Callable[[], None]) -> list[str]:
    stage()
    specs = [vars(module).get("__spec__") for module in list(sys.modules.values())]
    paths = opened | {spec.origin for spec in specs if spec and spec.origin}
    return sorted(path.removeprefix(LIBRARY) for path in paths if path.startswith(LIBRARY))


def core_files(stage: Callable[[], None]) -> list[str]:
    __import__("hebblab_boot").import_numpy_core()
    files = files_after(stage)
    assert "numpy.lib" not in sys.modules, "the first screen must need only numpy's core"
    return files


def models_files(stage: Callable[[], None]) -> list[str]:
    __import__("hebblab_boot").import_the_rest()
    __import__("heapq")  # collections imports it only inside Counter.most_common
    return files_after(stage)


def bytecode(name: str) -> bytes:
    """Without docstrings or asserts, and with no source to check against."""
    with open(LIBRARY + name, "rb") as source:
        code = compile(source.read(), name, "exec", dont_inherit=True, optimize=2)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


sys.addaudithook(note_file)
