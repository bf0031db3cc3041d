"""Runs inside Pyodide at build time. Each pack holds whatever its function here imports."""

from importlib import import_module
from typing import Any


def load(names: str) -> None:
    for name in names.split():
        import_module(name)


def opening() -> Any:
    from hebblab.bridge.lessons import from_text

    return from_text('{"hebblab": 1}')


def first_screen() -> None:
    """Only numpy's core is there yet."""
    from hebblab.models.applet import handlers as applet

    lesson = opening()
    applet.answer([pattern["rows"] for pattern in lesson["patterns"]], lesson["input"])
    load("hebblab.bridge.exchange encodings.utf_8_sig encodings.utf_16 encodings.utf_32")


def other_tabs() -> None:
    handlers = (
        "models.bam.handlers bridge.images models.perceptron.example experiments.handlers "
        "bridge.files models.hopfield.handlers models.perceptron.training"
    )
    load(" ".join(f"hebblab.{name}" for name in handlers.split()))
    load("hebblab.models.perceptron.network_file")
    load("numpy.random numpy.ma netpbmfile encodings.cp437")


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
