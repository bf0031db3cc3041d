"""Every setting that a lesson can hold, with its range, its default and its label.

The JSON Schema comes from these classes, and the page builds its controls from the schema.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from hebblab import limits


def setting(title: str, description: str | None = None, **bounds: Any) -> Meta:
    return Meta(title=title, description=description, **bounds)


def choice(title: str, labels: dict[str, str], description: str | None = None) -> Meta:
    return Meta(title=title, description=description, extra_json_schema={"x-labels": labels})


class Section(Struct, forbid_unknown_fields=True, kw_only=True):
    pass


Seed = Annotated[int, setting("Seed", "The same seed makes the same choices.", ge=0, le=2**31 - 1)]

# A rule or an update may also be the name of a function in the lesson's code.
RULES = {
    "hebb": "Hebb",
    "storkey": "Storkey",
    "projection": "Projection",
    "modern": "Modern (softmax)",
}
UPDATES = {"random": "Random order", "sequential": "Row order", "synchronous": "All at once"}


class Recall(Section):
    rule: Annotated[str, choice("Rule", RULES)] = "hebb"
    update: Annotated[str, choice("Update", UPDATES)] = "random"
    tie: Annotated[
        Literal["keep", "on", "off"],
        choice("A tie", {"keep": "Keeps its state", "on": "Turns on", "off": "Turns off"}),
    ] = "keep"
    self_connections: Annotated[bool, setting("Self-connections", "Keep W's diagonal.")] = False
    cut: Annotated[float, setting("Share of synapses cut", ge=0, le=1)] = 0.0
    beta: Annotated[float, setting("Sharpness β", "Lower values blend.", ge=1e-9, le=1e6)] = 1.0


class HopfieldSettings(Recall):
    temperature: Annotated[float, setting("Temperature", "T = 1/β", ge=0, le=100)] = 0.0
    max_sweeps: Annotated[int, setting("Sweep limit", ge=1, le=limits.SWEEPS)] = 50
    seed: Seed = 0


class BamSettings(Section):
    cue: Annotated[
        Literal["a", "b", "both"],
        choice("Start from", {"a": "Layer a", "b": "Layer b", "both": "Both layers"}),
    ] = "a"
    update: Annotated[
        Literal["layer", "neuron"],
        choice("Update", {"layer": "A layer at a time", "neuron": "A neuron at a time"}),
    ] = "layer"
    seed: Seed = 0


DATA = {
    "digits": "Handwritten digits",
    "patterns": "My patterns, with noise",
    "xor": "XOR",
    "files": "My images",
}


class PerceptronSettings(Section):
    data: Annotated[Literal["digits", "patterns", "xor", "files"], choice("Data", DATA)] = "digits"
    copies: Annotated[int, setting("Noisy copies of each", ge=1, le=200)] = 40
    noise: Annotated[float, setting("Share of pixels flipped", ge=0, le=0.5)] = 0.05
    label_part: Annotated[
        int, setting("Label", "0 is the folder; n is the nth part of the name.", ge=0, le=20)
    ] = 0
    test_share: Annotated[float, setting("Share held out for testing", ge=0, le=0.9)] = 0.25
    train_lists: list[str] = []
    test_lists: list[str] = []
    hidden: Annotated[int, setting("Hidden units", "0 for no hidden layer", ge=0, le=256)] = 32
    activation: Annotated[
        Literal["tanh", "logistic", "relu"],
        choice("Activation", {"tanh": "tanh", "logistic": "Logistic", "relu": "ReLU"}),
    ] = "tanh"
    loss: Annotated[
        Literal["cross-entropy", "squared"],
        choice("Loss", {"cross-entropy": "Cross-entropy", "squared": "Squared error"}),
    ] = "cross-entropy"
    rate: Annotated[float, setting("Rate", ge=0, le=1e6)] = 0.1
    momentum: Annotated[float, setting("Momentum", ge=0, le=0.999)] = 0.9
    batch_size: Annotated[int, setting("Batch size", ge=1, le=1024)] = 16
    spread: Annotated[
        float, setting("Starting weights", "Their spread. 0 starts all at zero.", ge=0, le=100)
    ] = 0.5
    accuracy: Annotated[float, setting("Stop at training accuracy", ge=0, le=1)] = 1.0
    epochs: Annotated[int, setting("Epoch limit", ge=1, le=10_000)] = 200
    seed: Seed = 0


class Series(Recall):
    model: Annotated[
        Literal["hopfield", "applet", "bam"],
        choice("Model", {"hopfield": "Hopfield", "applet": "Applet", "bam": "BAM"}),
    ] = "hopfield"


KINDS = {
    "capacity": "Capacity",
    "noise": "Noise tolerance",
    "one_step": "One-step error",
    "temperature": "Temperature",
    "census": "Census of attractors",
}
MEASURES = {
    "overlap": "Final overlap",
    "recall": "Share recalled exactly",
    "errors": "Share not recalled",
    "stable": "Share of patterns stable",
}
SOURCES = {"random": "Random", "own": "My patterns", "pairs": "My BAM pairs"}
LIST = "Such as 2, 4, 6 or 10:300:10. Leave it empty for a sensible choice."


class ExperimentSettings(Section):
    kind: Annotated[
        Literal["capacity", "noise", "one_step", "temperature", "census"],
        choice("Experiment", KINDS),
    ] = "capacity"
    series: Annotated[list[Series], Meta(min_length=1, max_length=6)] = field(
        default_factory=lambda: [Series(), Series(rule="storkey")]
    )
    measure: Annotated[
        Literal["overlap", "recall", "errors", "stable"], choice("Measure", MEASURES)
    ] = "overlap"
    source: Annotated[Literal["random", "own", "pairs"], choice("Patterns", SOURCES)] = "random"
    neurons: Annotated[int, setting("Neurons", ge=2, le=limits.EXPERIMENT_NEURONS)] = 100
    activity: Annotated[
        float, setting("Share of pixels on", "Other than 0.5, they are biased.", ge=0, le=1)
    ] = 0.5
    stored: Annotated[
        list[Annotated[int, Meta(ge=1, le=limits.PATTERNS)]],
        setting("Patterns stored", LIST, max_length=300),
    ] = []
    flips: Annotated[
        list[Annotated[int, Meta(ge=0)]], setting("Pixels flipped", LIST, max_length=300)
    ] = []
    temperatures: Annotated[
        list[Annotated[float, Meta(ge=0, le=100)]], setting("Temperatures", LIST, max_length=300)
    ] = []
    each_pattern: Annotated[bool, setting("A curve for each pattern")] = False
    trials: Annotated[int, setting("Networks for each point", ge=1, le=1000)] = 10
    probes: Annotated[int, setting("Probes for each network", ge=1, le=200)] = 20
    updates: Annotated[int, setting("Neuron updates, at least", ge=1, le=10**7)] = 100_000
    sweeps: Annotated[int, setting("Sweeps to average over", ge=1, le=10_000)] = 50
    samples: Annotated[int, setting("Starting states, if sampled", ge=1, le=100_000)] = 2000
    seed: Seed = 0
