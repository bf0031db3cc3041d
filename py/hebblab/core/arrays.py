"""Checking what callers pass in, and the few array operations that every model shares."""

from __future__ import annotations

import math
import sys
from collections.abc import Collection
from typing import TYPE_CHECKING, Any

import numpy as np

from hebblab import limits

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    Array = np.ndarray[Any, np.dtype[Any]]
else:
    Array = np.ndarray

Shape = tuple[int, ...]

# Up to this many neurons, 16×16, one input runs through the very lines of model.py.
# Larger networks and batches go through fast.py, which gives the same answers.
CLASSROOM = 256


def dot(A: Array, B: Array) -> Array:
    """A @ B. The browser's numpy has no BLAS, and for all but tiny products einsum is faster."""
    if sys.platform == "emscripten" and A.size * B.shape[1] > 8192:
        return np.einsum("ij,jk->ik", A, B)
    return A @ B


def chunks(count: int, cost: int, budget: int = 2**24) -> list[slice]:
    """`count` items of `cost` each, in slices that are each quick to work through."""
    size = max(1, budget // max(1, cost))
    return [slice(start, start + size) for start in range(0, count, size)]


def widen(S: Array) -> Array:
    """States are int8 inside. Callers get a type that their own sums won't overflow."""
    return S.astype(np.result_type(S, np.int64))


def size_text(shape: Shape) -> str:
    """A size as people say it: width first."""
    return "×".join(str(n) for n in reversed(shape)) if len(shape) > 1 else f"{shape[0]} values"


def as_picture(shape: Shape) -> Shape:
    """Rows and columns to draw it in. A vector is one row."""
    return (1, *shape)[-2:]


def as_numbers(x: ArrayLike, what: str) -> Array:
    try:
        numbers = np.asarray(x)
    except ValueError:
        raise ValueError(f"The {what} must have rows and pictures of one size.") from None
    if numbers.dtype.kind not in "biuf":
        raise ValueError(f"The {what} must hold numbers, not {numbers.dtype.name} values.")
    if numbers.dtype.kind == "f" and not np.isfinite(numbers).all():
        raise ValueError(f"The {what} must not hold NaN or infinity.")
    return numbers


def require(numbers: Array, allowed: Array, rule: str) -> None:
    """Name the first number that breaks a rule."""
    if not allowed.all():
        place = tuple(int(i) for i in np.argwhere(~allowed)[0])
        raise ValueError(f"{rule}, but found {numbers[place]} at index {place}.")


def as_stack(x: ArrayLike, what: str) -> tuple[Array, Shape]:
    """K pictures or vectors as K rows, and the shape of one."""
    stack = as_numbers(x, what)
    if stack.ndim not in (2, 3) or stack.size == 0:
        raise ValueError(
            f"The {what} must be a non-empty list of pictures or of vectors, "
            f"but the shape is {stack.shape}."
        )
    return stack.reshape(len(stack), -1), stack.shape[1:]


def as_patterns(patterns: ArrayLike, what: str = "patterns") -> tuple[Array, Shape]:
    P, shape = as_stack(patterns, what)
    require(P, (P == 1) | (P == -1), f"The {what} must hold only +1 (on) and −1 (off)")
    return P.astype(np.int8), shape


def as_rows(x: ArrayLike, shape: Shape, what: str = "input") -> tuple[Array, Shape]:
    """One input or a batch as rows, and the batch's shape: () for a single input."""
    numbers, N = as_numbers(x, what), math.prod(shape)
    if numbers.shape[-len(shape) :] == shape:
        batch = numbers.shape[: -len(shape)]
    elif numbers.shape[-1:] == (N,):
        batch = numbers.shape[:-1]
    elif len(shape) == 1 and numbers.ndim > 1 and numbers.shape[-1] * numbers.shape[-2] == N:
        batch = numbers.shape[:-2]
    else:
        raise ValueError(
            f"The {what} has shape {numbers.shape}, but the network learned shape {shape} "
            f"({N} values)."
        )
    return numbers.reshape(-1, N), batch


def as_states(x: ArrayLike, shape: Shape, what: str = "input") -> tuple[Array, Shape]:
    S, batch = as_rows(x, shape, what)
    require(S, (S == 1) | (S == -1) | (S == 0), f"The {what} must hold +1, −1 or 0 (unknown)")
    return S.astype(np.int8), batch


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if value not in choices:
        raise ValueError(f"Unknown {name} {value!r}. Choose from: {', '.join(choices)}.")


def check_range(name: str, value: float, low: float, high: float = float("inf")) -> None:
    if not low <= value <= high:
        span = f"at least {low:,}" if high == float("inf") else f"from {low:,} to {high:,}"
        raise ValueError(f"The {name} must be {span}, not {value:,}.")


def check_matrix(rows: int, columns: int) -> None:
    if rows * columns > limits.MATRIX_ENTRIES:
        raise ValueError(
            f"W would have {rows * columns:,} entries, and the limit is "
            f"{limits.MATRIX_ENTRIES:,}. Recall works without it."
        )
