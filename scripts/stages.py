"""Runs inside Pyodide at build time: finds the modules that each stage uses, and compiles them."""

import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from typing import Any

LIBRARY = "/lib/python3.14/"


def load(names: str) -> list[str]:
    for name in names.split():
        import_module(name)
    specs = [vars(module).get("__spec__") for module in list(sys.modules.values())]
    origins = {spec.origin for spec in specs if spec and spec.origin}
    return sorted(path.removeprefix(LIBRARY) for path in origins if path.startswith(LIBRARY))


def opening() -> Any:
    from hebblab.bridge.lessons import from_text

    return from_text('{"hebblab": 1}')


def first_screen() -> list[str]:
    import_module("hebblab.bridge.boot").import_numpy_core()
    from hebblab.models.applet import handlers as applet

    lesson = opening()
    applet.answer([pattern["rows"] for pattern in lesson["patterns"]], lesson["input"])
    assert "numpy.lib" not in sys.modules, "the first screen must need only numpy's core"
    return load("hebblab.bridge.exchange encodings.utf_8_sig encodings.utf_16 encodings.utf_32")


def other_tabs() -> list[str]:
    handlers = (
        "models.bam.handlers bridge.images models.perceptron.example experiments.handlers "
        "bridge.files models.hopfield.handlers models.perceptron.training"
    )
    import_module("hebblab.bridge.boot").import_the_rest()
    return load(
        " ".join(f"hebblab.{name}" for name in handlers.split())
        + " hebblab.models.perceptron.network_file"
        + " numpy.random numpy.ma netpbmfile encodings.cp437"
    )


def bytecode(name: str) -> bytes:
    """Without docstrings or asserts, and with no source to check against."""
    with open(LIBRARY + name, "rb") as source:
        code = compile(source.read(), name, "exec", dont_inherit=True, optimize=2)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def facts() -> str:
    """What the page must know before Python is ready."""
    import json

    from hebblab import limits
    from hebblab.lessons import format as lesson

    return json.dumps(
        {
            "schema": lesson.schema(),
            "limits": {name: value for name, value in vars(limits).items() if name.isupper()},
            "opening": opening(),
        },
        default=lambda picture: {"shape": picture.shape, "data": picture.ravel().tolist()},
    )
