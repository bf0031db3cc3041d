"""The one door into Python. A handler returns its answer, or yields it in parts.

A generator runs for a short slice of time at each call, so other requests get a turn and the
page can stop it. What the page sends with a call comes back as the value of a `yield`.
"""

import sys
import traceback
from collections.abc import Coroutine, Generator, Sequence
from importlib import import_module
from time import perf_counter
from typing import Any, NamedTuple

from hebblab.bridge.wire import decode, encode

SLICE = 0.04  # seconds
STUDENT_FILE = "<your code"  # how the names of the panel's code begin

# A request named "hopfield.run" calls `run` in the module of the group "hopfield".
BRIDGE = {
    name: f"hebblab.bridge.{name}"
    for name in ("code", "console", "exports", "files", "images", "lessons", "patterns")
}
FIRST_SCREEN = {"applet": "hebblab.models.applet.handlers"}  # found without reading every tab.py
Job = Generator[Any, Any, None]
Reply = tuple[str, list[memoryview]]
jobs: dict[int, Job] = {}


class Decode(NamedTuple):
    """Yield this to get the RGBA bytes of a PNG or JPEG from the browser, or None."""

    photo: bytes


def groups() -> dict[str, str]:
    """Each group of operations, and its module."""
    from hebblab.lessons.format import TABS

    return BRIDGE | {
        group: f"{tab.folder}.{module}"
        for tab in TABS.values()
        for group, module in {tab.name: "handlers", **tab.operations}.items()
    }


def call(operation: str, args: dict[str, Any]) -> Any:
    group, name = operation.split(".")
    handler = getattr(import_module(FIRST_SCREEN.get(group) or groups()[group]), name)
    if not hasattr(handler, "is_operation"):
        raise LookupError(f"{operation} is not an operation.")
    if isinstance(args.get("lesson"), dict):
        from hebblab.lessons.format import convert

        args = args | {"lesson": convert(args["lesson"])}
    return handler(**args)


def exchange(text: str, buffers: Sequence[Any]) -> Any:
    request = decode(text, buffers)
    number = request["job"]
    try:
        if request.get("drop"):
            jobs.pop(number, None)
            return encode({"parts": [], "done": True})
        if "op" in request:
            answer = call(request["op"], request["args"])
            if isinstance(answer, Coroutine):
                return finish(answer)
            if not isinstance(answer, Generator):
                return encode({"parts": [answer], "done": True})
            jobs[number] = answer
        return encode(advance(number, request.get("send")))
    except Exception as error:
        jobs.pop(number, None)
        return encode({"parts": [], "done": True, "error": explain(error)})


async def finish(answer: Coroutine[Any, Any, Any]) -> Reply:
    return encode({"parts": [await answer], "done": True})


def advance(number: int, sent: Any) -> dict[str, Any]:
    parts: list[Any] = []
    deadline = perf_counter() + SLICE
    while perf_counter() < deadline:
        try:
            part, sent = jobs[number].send(sent), None
        except StopIteration:
            del jobs[number]
            return {"parts": parts, "done": True}
        if isinstance(part, Decode):
            return {"parts": parts, "done": False, "photo": part.photo}
        if part is not None:
            parts.append(part)
    return {"parts": parts, "done": False}


def explain(error: Exception) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    if own := [frame for frame in frames if frame.filename.startswith(STUDENT_FILE)]:
        return f"Line {own[-1].lineno} of your code: {type(error).__name__}: {error}"
    if isinstance(error, MemoryError):
        return "Python ran out of memory. Try something smaller."
    if isinstance(error, ValueError | ImportError):
        return str(error)
    traceback.print_exception(error, file=sys.stderr)
    return f"Something went wrong inside Hebb Lab: {type(error).__name__}: {error}"
