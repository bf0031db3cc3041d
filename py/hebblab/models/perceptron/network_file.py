"""A trained perceptron as an .npz file of plain arrays. docs/formats.md describes it."""

import json
import os
from dataclasses import asdict, dataclass, field
from typing import IO, Any, NotRequired, TypedDict

import msgspec
import numpy as np

from hebblab.core.arrays import check_choice
from hebblab.files.fitting import FITS
from hebblab.files.readers.npy import read_npz
from hebblab.models.perceptron.model import Layer

VERSION = 1
File = str | os.PathLike[str] | IO[bytes]


class Epoch(TypedDict):
    loss: float
    accuracy: float
    test_loss: NotRequired[float]
    test_accuracy: NotRequired[float]


@dataclass
class Progress:
    """How far training has come: enough to go on exactly where it paused."""

    epoch: int = 0
    seen: int = 0  # examples so far in this epoch, of which…
    right: int = 0
    loss: float = 0.0
    reached: bool = False  # the chosen accuracy
    history: list[Epoch] = field(default_factory=list)


def save(net: Any, settings: dict[str, Any], file: File) -> None:
    arrays: dict[str, Any] = {"mean": net.mean.reshape(net.shape), "scale": net.scale}
    for n, (layer, velocity) in enumerate(zip(net.layers, net.velocities, strict=True), 1):
        arrays |= {f"W{n}": layer.W, f"b{n}": layer.b, f"vW{n}": velocity.W, f"vb{n}": velocity.b}
    if not all(np.isfinite(array).all() for array in arrays.values()):
        raise ValueError("This network has diverged, so it can't be saved. Lower the rate.")
    if len(net.learned):
        arrays["learned"] = net.learned
    if net.fitting:
        arrays["fitting"] = np.bytes_(net.fitting)
    for name, record in ("settings", settings), ("progress", asdict(net.progress)):
        arrays[name] = np.bytes_(json.dumps(record, default=np.generic.item))
    np.savez(file, hebblab=VERSION, classes=net.classes, **arrays)


def load(kind: type, file: File) -> Any:
    if isinstance(file, str | os.PathLike) and os.path.exists(f"{os.fspath(file)}.npz"):
        file = f"{os.fspath(file).removesuffix('.npz')}.npz"  # where `save` put it
    arrays = read_npz(file)
    if "hebblab" not in arrays:
        raise ValueError("This .npz file is not a Hebb Lab network.")
    if arrays["hebblab"].tolist() != VERSION:
        raise ValueError(
            f"This network has format {arrays['hebblab']}, and this Hebb Lab reads format "
            f"{VERSION}. Open it in a newer release."
        )
    try:
        return restore(kind, arrays)
    except KeyError as missing:
        raise ValueError(f"The network file is damaged: it has no {missing}.") from None
    except (TypeError, ValueError) as error:
        raise ValueError(f"The network file is damaged: {error}") from None


def restore(kind: type, arrays: dict[str, Any]) -> Any:
    def numbers(name: str, *shape: int) -> Any:
        if arrays[name].shape != shape or not np.isfinite(arrays[name]).all():
            raise ValueError(f"{name} should hold finite numbers in the shape {shape}.")
        return arrays[name].astype(np.float32, copy=False)

    net = kind(**json.loads(arrays["settings"].item()))
    net.progress = msgspec.json.decode(arrays["progress"].item(), type=Progress)
    net.classes, net.shape = arrays["classes"].ravel(), arrays["mean"].shape
    net.mean, net.scale = numbers("mean", *net.shape).ravel(), float(arrays["scale"])
    numbers("scale")
    net.learned = arrays.get("learned", np.empty(0)).astype(np.uint64).ravel()
    net.fitting = arrays["fitting"].astype(str).item() if "fitting" in arrays else ""
    if net.fitting:
        check_choice("fitting", net.fitting, FITS)
        if len(net.shape) != 2:
            raise ValueError("only pictures can have a fitting.")
    sizes = [n for n in (net.mean.size, net.hidden, len(net.classes)) if n]
    net.layers, net.velocities = (
        [
            Layer(numbers(f"{v}W{n}", sizes[n], sizes[n - 1]), numbers(f"{v}b{n}", sizes[n]))
            for n in range(1, len(sizes))
        ]
        for v in ("", "v")
    )
    return net
