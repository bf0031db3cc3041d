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
    from hebblab.core.pictures import Pictures as Pictures
    from hebblab.files.readers import read_image as read_image
    from hebblab.files.readers import read_patterns as read_patterns
    from hebblab.lessons.workspace import load_lesson as load_lesson
    from hebblab.models.applet.model import Associator as Associator
    from hebblab.models.bam.model import BAM as BAM
    from hebblab.models.hopfield.model import Hopfield as Hopfield
    from hebblab.models.hopfield.rules import learning_rule as learning_rule
    from hebblab.models.hopfield.updates import update_rule as update_rule
    from hebblab.models.modern.model import ModernHopfield as ModernHopfield
    from hebblab.models.perceptron.model import Perceptron as Perceptron

# Each name loads on first use, so the page's first screen pays for the Associator alone.
_HOMES = {
    "Associator": "models.applet.model",
    "BAM": "models.bam.model",
    "Hopfield": "models.hopfield.model",
    "ModernHopfield": "models.modern.model",
    "Perceptron": "models.perceptron.model",
    "Pictures": "core.pictures",
    "learning_rule": "models.hopfield.rules",
    "load_lesson": "lessons.workspace",
    "read_image": "files.readers",
    "read_patterns": "files.readers",
    "update_rule": "models.hopfield.updates",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name in ("datasets", "experiments"):
        return import_module(f"hebblab.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module 'hebblab' has no attribute {name!r}")
    return getattr(import_module(f"hebblab.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
