"""A trained perceptron as an .npz file of plain arrays. docs/formats.md describes it."""

import json
import os
from dataclasses import asdict
from typing import IO, Any

import msgspec
import numpy as np

from hebblab.files.readers.npy import read_npz
from hebblab.models.perceptron.backprop import Layer
from hebblab.models.perceptron.model import Perceptron, Progress

VERSION = 1
File = str | os.PathLike[str] | IO[bytes]


def save(net: Perceptron, file: File) -> None:
    arrays: dict[str, Any] = {"mean": net.mean.reshape(net.shape), "scale": net.scale}
    for n, (layer, velocity) in enumerate(zip(net.layers, net.velocities, strict=True), 1):
        arrays |= {f"W{n}": layer.W, f"b{n}": layer.b, f"vW{n}": velocity.W, f"vb{n}": velocity.b}
    if not all(np.isfinite(array).all() for array in arrays.values()):
        raise ValueError("This network has diverged, so it can't be saved. Lower the rate.")
    settings, progress = (
        json.dumps(asdict(x), default=np.generic.item) for x in (net, net.progress)
    )
    np.savez(
        file,
        hebblab=VERSION,
        settings=np.bytes_(settings),
        progress=np.bytes_(progress),
        classes=net.classes,
        **arrays,
    )


def load(file: File) -> Perceptron:
    arrays = read_npz(file)
    if "hebblab" not in arrays:
        raise ValueError("This .npz file is not a Hebb Lab network.")
    if arrays["hebblab"].tolist() != VERSION:
        raise ValueError(
            f"This network has format {arrays['hebblab']}, and this Hebb Lab reads format "
            f"{VERSION}. Open it in a newer release."
        )
    try:
        return restore(arrays)
    except KeyError as missing:
        raise ValueError(f"The network file is damaged: it has no {missing}.") from None
    except (TypeError, ValueError) as error:
        raise ValueError(f"The network file is damaged: {error}") from None


def restore(arrays: dict[str, Any]) -> Perceptron:
    def numbers(name: str, *shape: int) -> Any:
        if arrays[name].shape != shape or not np.isfinite(arrays[name]).all():
            raise ValueError(f"{name} should hold finite numbers in the shape {shape}.")
        return arrays[name].astype(np.float32, copy=False)

    net = Perceptron(**json.loads(arrays["settings"].item()))
    net.progress = msgspec.json.decode(arrays["progress"].item(), type=Progress)
    net.classes, net.shape = arrays["classes"].ravel(), arrays["mean"].shape
    net.mean, net.scale = numbers("mean", *net.shape).ravel(), float(arrays["scale"])
    numbers("scale")
    sizes = [n for n in (net.mean.size, net.hidden, len(net.classes)) if n]
    net.layers, net.velocities = (
        [
            Layer(numbers(f"{v}W{n}", sizes[n], sizes[n - 1]), numbers(f"{v}b{n}", sizes[n]))
            for n in range(1, len(sizes))
        ]
        for v in ("", "v")
    )
    return net
