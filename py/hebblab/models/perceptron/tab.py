"""The perceptron's tab."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from hebblab.core.attachment import Attachment
from hebblab.core.messages import Picture
from hebblab.core.settings import Section, seed_setting, setting
from hebblab.core.tab import Tab

DATA = {
    "digits": "Handwritten digits",
    "patterns": "My patterns, with noise",
    "xor": "XOR",
    "files": "My images",
}
ACTIVATIONS = {"tanh": "tanh", "logistic": "Logistic", "relu": "ReLU"}
LOSSES = {"cross-entropy": "Cross-entropy", "squared": "Squared error"}
UNTRAINED = {"network": None, "reached_epoch": 0}
NOISY = {"data": ["patterns"]}


def anew(title: str, description: str | None = None, **hints: Any) -> Meta:
    """A setting whose change starts the training afresh."""
    return setting(title, description, also=UNTRAINED, **hints)


class PerceptronSection(Section):
    data: Annotated[
        Literal["digits", "patterns", "xor", "files"],
        setting("Data", place="main", labels=DATA, also=UNTRAINED | {"input": None}),
    ] = "digits"
    hidden: Annotated[
        int, anew("Hidden units", "0 for no hidden layer", place="main", ge=0, le=256)
    ] = 32
    rate: Annotated[float, anew("Rate", ge=0, le=1e6)] = 0.1
    activation: Annotated[
        Literal["tanh", "logistic", "relu"], anew("Activation", labels=ACTIVATIONS)
    ] = "tanh"
    loss: Annotated[Literal["cross-entropy", "squared"], anew("Loss", labels=LOSSES)] = (
        "cross-entropy"
    )
    momentum: Annotated[float, anew("Momentum", ge=0, le=0.999)] = 0.9
    batch_size: Annotated[int, anew("Batch size", ge=1, le=1024)] = 16
    spread: Annotated[
        float, anew("Starting weights", "Their spread. 0 starts all at zero.", ge=0, le=100)
    ] = 0.5
    seed: Annotated[int, seed_setting(also=UNTRAINED)] = 0
    accuracy: Annotated[float, setting("Stop at training accuracy", ge=0, le=1)] = 1.0
    epochs: Annotated[int, setting("Epoch limit", ge=1, le=10_000)] = 200
    test_share: Annotated[
        float, anew("Share held out for testing", unless={"data": ["xor"]}, ge=0, le=0.9)
    ] = 0.25
    copies: Annotated[int, anew("Noisy copies of each", when=NOISY, ge=1, le=200)] = 40
    noise: Annotated[float, anew("Share of pixels flipped", when=NOISY, ge=0, le=0.5)] = 0.05
    label_part: Annotated[
        int,
        anew("Label", "0 is the folder; n is the nth part of the name.", place=None, ge=0, le=20),
    ] = 0
    train_lists: list[str] = []
    test_lists: list[str] = []
    input: Picture | None = None
    images: Attachment | None = None
    network: Attachment | None = None
    # Copying a large network is slow, so the copy may be behind. The seed repeats the rest exactly.
    reached_epoch: Annotated[int, Meta(ge=0, le=10_000)] = 0


TAB = Tab(
    __package__,
    "Perceptron",
    ("model.py", "network.py"),
    PerceptronSection,
    position=4,
    generic=False,
    public={"Perceptron": "network"},
    operations={"training": "training", "example": "example"},
)
