"""Asking Python as the page does, under CPython. Every reply is held to its declared type."""

import json
from dataclasses import is_dataclass
from itertools import count
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

import numpy as np

from hebblab.bridge import typescript
from hebblab.bridge.exchange import exchange

jobs, files = count(), {}


class Buffer:
    """What Pyodide makes of an ArrayBuffer."""

    def __init__(self, data):
        self.data = bytes(data)

    def to_bytes(self):
        return self.data

    def assign_to(self, view):
        view[:] = self.data


def send(request):
    buffers = []

    def replace(value):
        if isinstance(value, bytes):
            buffers.append(lambda start, end: Buffer(value[start:end]))
            key = files.setdefault(value, len(files))
            return {"$file": len(buffers) - 1, "key": key, "size": len(value)}
        buffers.append(Buffer(value.tobytes()))
        return {"$array": len(buffers) - 1, "type": value.dtype.name, "shape": value.shape}

    return exchange(json.dumps(request, default=replace), buffers)


def received(message):
    text, buffers = message

    def revive(value):
        if "$array" in value:
            return np.frombuffer(buffers[value["$array"]], value["type"]).reshape(value["shape"])
        return bytes(buffers[value["$file"]]) if "$file" in value else value

    return json.loads(text, object_hook=revive)


def parts(op, **args):
    """All the parts of the answer. An error that the page would show is raised."""
    job, found = next(jobs), []
    request = {"job": job, "op": op, "args": args}
    while True:
        reply = received(send(request))
        if "error" in reply:
            raise ValueError(reply["error"])
        found += reply["parts"]
        if reply["done"]:
            break
        request = {"job": job}
    declared = typescript.replies(typescript.operations()[op])
    for part in found:
        assert any(fits(part, hint) for hint in declared), f"{op} broke its type: {part}"
    return found


def ask(op, **args):
    return parts(op, **args)[-1]


def opened(**keys):
    """A lesson as the page holds it."""
    return ask("lessons.from_text", text=json.dumps({"hebblab": 1} | keys))


def printed(code, **keys):
    """What running some code in the Python panel sends to the page, and how it finishes."""
    from hebblab.bridge import output

    messages, before = [], output.send
    output.send = lambda message: messages.append(received(message))
    args = {"code": code, "lesson": opened(**keys), "refresh": True}
    try:
        send({"job": next(jobs), "op": "console.run", "args": args}).send(None)
    except StopIteration as end:
        (finished,) = received(end.value)["parts"]
    finally:
        output.send = before
    assert all(fits(message, output.Message) for message in messages)
    return messages, finished


def fits(value, hint):
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated and args[1] in ("Picture", "Grid"):
        is_grid = isinstance(value, np.ndarray) and value.ndim == 2
        return is_grid and (args[1] == "Grid" or value.dtype == np.int8)
    if origin in (Annotated, NotRequired):
        return fits(value, args[0])
    if origin in (Union, UnionType):
        return any(fits(value, arg) for arg in args)
    if origin is Literal:
        return value in args
    if origin is list:
        return isinstance(value, list) and all(fits(item, args[0]) for item in value)
    if origin is tuple:
        return isinstance(value, list) and len(value) == len(args) and all(map(fits, value, args))
    if origin is dict:
        return isinstance(value, dict) and all(fits(item, args[1]) for item in value.values())
    if is_typeddict(hint) or is_dataclass(hint):
        hints = get_type_hints(hint, include_extras=True)
        needed = {key for key in hints if get_origin(hints[key]) is not NotRequired}
        keys_fit = isinstance(value, dict) and needed <= value.keys() <= hints.keys()
        return keys_fit and all(fits(value[key], hints[key]) for key in value)
    kinds = {float: (int, float), memoryview: (bytes,), None: (NoneType,)}.get(hint, (hint,))
    return hint is Any or type(value) in kinds
