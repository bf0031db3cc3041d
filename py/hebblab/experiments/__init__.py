"""Measuring memories. Each function takes unfitted networks and returns its results.

    capacity([Hopfield(), Hopfield(rule="storkey")], neurons=200).table()

Patterns are random unless `patterns` is given; an `activity` other than 0.5 biases them.
A trial's random choices come from the seed and the trial's number alone, so neither the order
of the work nor its chunking can change a result.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hebblab.experiments.attractors import Census as Census
    from hebblab.experiments.attractors import census as census
    from hebblab.experiments.curves import capacity as capacity
    from hebblab.experiments.curves import noise_tolerance as noise_tolerance
    from hebblab.experiments.curves import one_step_error as one_step_error
    from hebblab.experiments.curves import (
        overlap_against_temperature as overlap_against_temperature,
    )
    from hebblab.experiments.study import Study as Study
    from hebblab.models.hopfield.landscape import Landscape as Landscape

# Each name loads on first use, because reading any lesson imports tab.py from this folder.
_HOMES = {
    "Census": "experiments.attractors",
    "Landscape": "models.hopfield.landscape",
    "Study": "experiments.study",
    "capacity": "experiments.curves",
    "census": "experiments.attractors",
    "noise_tolerance": "experiments.curves",
    "one_step_error": "experiments.curves",
    "overlap_against_temperature": "experiments.curves",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'hebblab.experiments' has no attribute {name!r}")
    return getattr(import_module(f"hebblab.{_HOMES[name]}"), name)
