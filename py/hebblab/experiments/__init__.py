"""Measuring memories. Each function takes unfitted networks and returns its results.

    capacity([Hopfield(), Hopfield(rule="storkey")], neurons=200).table()

Patterns are random unless `patterns` is given; an `activity` other than 0.5 biases them.
A trial's random choices come from the seed and the trial's number alone, so neither the order
of the work nor its chunking can change a result.
"""

from hebblab.experiments.attractors import Census, census
from hebblab.experiments.curves import (
    capacity,
    noise_tolerance,
    one_step_error,
    overlap_against_temperature,
)
from hebblab.experiments.study import Study
from hebblab.models.hopfield.landscape import Landscape

__all__ = [
    "Census",
    "Landscape",
    "Study",
    "capacity",
    "census",
    "noise_tolerance",
    "one_step_error",
    "overlap_against_temperature",
]
