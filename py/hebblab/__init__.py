"""Associative memories and a perceptron, small enough to read.

One notation runs through the page, the docs and the code:

    N   neurons, one for each pixel       K   stored patterns
    P   the patterns, one in each ROW     W   the weights; row i belongs to neuron i
    s   a state: +1 on, −1 off, 0 unknown S   many states, one in each row
    h   a field, W·s                      m   overlaps: how alike s and each pattern are

Textbooks stand the patterns in columns and write W = P·Pᵀ. With rows it is `P.T @ P`.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hebblab.core.memory import Memory as Memory
    from hebblab.core.pictures import Pictures as Pictures
    from hebblab.files.readers import read_image as read_image
    from hebblab.files.readers import read_patterns as read_patterns
    from hebblab.lessons.loading import load_lesson as load_lesson
    from hebblab.models.applet.model import Associator as Associator
    from hebblab.models.bam.network import BAM as BAM
    from hebblab.models.hopfield.network import Hopfield as Hopfield
    from hebblab.models.hopfield.own import learning_rule as learning_rule
    from hebblab.models.hopfield.own import memory as memory
    from hebblab.models.hopfield.own import update_rule as update_rule
    from hebblab.models.modern.model import ModernHopfield as ModernHopfield
    from hebblab.models.perceptron.network import Perceptron as Perceptron


def _homes() -> dict[str, str]:
    """Each name loads on first use, so the page's first screen pays for the Associator alone."""
    from hebblab.core.tab import model_tabs

    return {
        "Memory": "hebblab.core.memory",
        "ModernHopfield": "hebblab.models.modern.model",
        "Pictures": "hebblab.core.pictures",
        "load_lesson": "hebblab.lessons.loading",
        "read_image": "hebblab.files.readers",
        "read_patterns": "hebblab.files.readers",
    } | {
        name: f"{tab.folder}.{module}"
        for tab in model_tabs().values()
        for name, module in tab.public.items()
    }


def __getattr__(name: str) -> Any:
    if name in ("datasets", "experiments", "limits"):
        return import_module(f"hebblab.{name}")
    if name == "__all__":
        return __dir__()
    if name.startswith("_") or name not in _homes():
        raise AttributeError(f"module 'hebblab' has no attribute {name!r}")
    return getattr(import_module(_homes()[name]), name)


def __dir__() -> list[str]:
    return sorted(_homes())
