"""Starting numpy with its core alone, which is all that the first screen needs.

The rest of numpy, with its LAPACK, is imported when the page has fetched the next pack.
The Python panel's interpreter doesn't come this way: it imports numpy as anyone would.
"""

import sys
from importlib import import_module, invalidate_caches
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import NoReturn


def not_yet(name: str) -> NoReturn:
    """An ImportError makes the page fetch the next pack and ask again."""
    raise (AttributeError if name.startswith("__") else ImportError)(f"numpy.{name}")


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


def import_the_rest() -> None:
    invalidate_caches()
    numpy = sys.modules["numpy"]
    assert numpy.__spec__ and numpy.__spec__.loader
    if vars(numpy)["__getattr__"] is not_yet:
        del vars(numpy)["__getattr__"]
        numpy.__spec__.loader.exec_module(numpy)
