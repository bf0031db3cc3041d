"""Starting the page's shared Python with only the first pack, and numpy with only its core.

The Python panel's interpreter doesn't come this way: it has every pack from the start.
"""

import sys
from collections.abc import Callable
from importlib import import_module, invalidate_caches
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import NoReturn

missing: list[str] = []  # kept apart from the exception, since C code may swallow any


class NotYet(BaseException):
    """The page must fetch the next pack and ask again.

    Code that caught an ImportError here would settle for a fallback, or blame the user's file.
    """


def wait_for(name: str) -> NoReturn:
    missing.append(name)
    raise NotYet(name)


class LaterPacks:
    """The last finder that an import asks."""

    def __init__(self) -> None:
        with open("/lib/python3.14/modules.txt") as names:
            self.names = names.read()

    def find_spec(self, name: str, *_: object) -> None:
        if f" {name} " in self.names:
            wait_for(name)


def start() -> None:
    sys.meta_path.append(LaterPacks())
    import_numpy_core()


def guarded(work: Callable[..., object]) -> Callable[..., object]:
    """The same function, but it answers with a module's name if that has yet to come."""

    def attempt(*arguments: object) -> object:
        missing.clear()
        try:
            answer = work(*arguments)
        except BaseException:
            if not missing:
                raise
        return missing[0] if missing else answer

    return attempt


def not_yet(name: str) -> NoReturn:
    if name.startswith("__"):
        raise AttributeError(name)
    wait_for(f"numpy.{name}")


def import_numpy_core() -> None:
    spec = find_spec("numpy")
    assert spec
    numpy = sys.modules["numpy"] = module_from_spec(spec)
    vars(numpy)["_NoValue"] = import_module("numpy._globals")._NoValue
    for help_texts in "_add_newdocs", "_add_newdocs_scalars":
        sys.modules[f"numpy._core.{help_texts}"] = ModuleType(help_texts)
    sys.modules["ctypes"] = None  # type: ignore[assignment]  # numpy does without it
    core = import_module("numpy._core")
    del sys.modules["ctypes"]
    vars(numpy).update({name: getattr(core, name) for name in core.__all__}, __getattr__=not_yet)


@guarded
def import_the_rest() -> None:
    invalidate_caches()
    numpy = sys.modules["numpy"]
    assert numpy.__spec__ and numpy.__spec__.loader
    if vars(numpy)["__getattr__"] is not_yet:
        del vars(numpy)["__getattr__"]
        numpy.__spec__.loader.exec_module(numpy)
