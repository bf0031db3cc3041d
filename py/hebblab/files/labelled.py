"""An image set from files that hold many named pictures each, as MNIST's idx and CSV do."""

import re
from pathlib import PurePosixPath

import numpy as np

from hebblab import limits
from hebblab.core.arrays import Array, size_text
from hebblab.files.entries import Entry
from hebblab.files.imageset import ImageSet, Index
from hebblab.files.readers import formats, idx, layout
from hebblab.files.readers.account import Account, Ambiguous
from hebblab.files.readers.npy import ZIP_ERRORS
from hebblab.files.readers.scale import scale_of, to_ink


def labelled_set(entries: list[Entry]) -> ImageSet:
    """A picture's path is its file, its label and its number, so the label is its folder."""
    index, stacks, labels = Index([], {}, []), {}, {}
    for entry in entries:
        try:
            formats.check_file_size(entry.size)
            data = formats.unpacked(entry.read())
            if idx.matches(data) and data[3] == 1:
                labels[kind_of(entry.path)] = [str(n) for n in idx.decode(data).tolist()]
            else:
                stacks[entry.path] = stack_in(data)
        except Ambiguous as error:
            advice = "Give the file a heading with a column named label, or import it as patterns."
            index.skipped.append(f"{entry.path}: {error.question.text} {advice}")
        except (ValueError, *ZIP_ERRORS) as error:
            index.skipped.append(f"{entry.path}: {error}")
    kept: list[Array] = []
    for path, (images, names) in stacks.items():
        names = labels.get(kind_of(path), names)
        if len(names) != len(images) or not all(names):
            index.skipped.append(f"{path}: Its pictures have no labels.")
        elif kept and images.shape[1:] != kept[0].shape[1:]:
            index.skipped.append(f"{path}: Its pictures are not {size_text(kept[0].shape[1:])}.")
        else:
            room = min(limits.IMAGE_FILES, limits.IMAGE_SET_PIXELS // images[0].size) // len(stacks)
            if len(images) > room:
                index.skipped.append(f"{path}: Only the first {room:,} of {len(images):,} fit.")
            kept.append(images[:room])
            index.paths += [
                f"{path}/{name.replace('/', '∕')}/{n + 1}" for n, name in enumerate(names[:room])
            ]
    if not kept:
        raise ValueError(" ".join(["Found no pictures to learn from.", *index.skipped[:1]]))
    return ImageSet(np.concatenate(kept), index)


def kind_of(path: str) -> str:
    """What a file of images and the file of their labels have in common."""
    return re.sub(r"images|labels|idx\d.*", "", PurePosixPath(path).name)


def stack_in(data: bytes) -> tuple[Array, list[str]]:
    account = Account(answers={"layout": "rows"})
    blocks = formats.blocks(data, account)
    stacks = [layout.cut(b, b.shape or layout.own_shape(b, account), account) for b in blocks]
    if len({stack.pictures.shape[1:] for stack in stacks}) > 1:
        raise ValueError("Its pictures differ in size.")
    off, on = scale_of(blocks, account)
    parts = (
        part
        for stack in stacks
        for part in np.array_split(stack.pictures, 1 + stack.pictures.size // 2**20)
    )
    images = [np.rint(127.5 * (1 - to_ink(part, off, on))).astype(np.uint8) for part in parts]
    return np.concatenate(images), [name for stack in stacks for name in stack.names]
