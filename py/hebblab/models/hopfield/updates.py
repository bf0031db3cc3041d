"""Update rules: in what order neurons take their turns, and how each one decides."""

from collections.abc import Callable

import numpy as np

from hebblab.core.arrays import Array, as_states
from hebblab.models.hopfield.fast import Thresholds

UpdateRule = Callable[[Array, Array, np.random.Generator], Array]

# A sweep visits every neuron once, in this order. None means all at the same moment.
ORDERS: dict[str, Callable[[int, np.random.Generator], Array | None]] = {
    "random": lambda N, rng: rng.permutation(N),
    "sequential": lambda N, rng: np.arange(N),
    "synchronous": lambda N, rng: None,
}
OWN_UPDATES: dict[str, UpdateRule] = {}

# Hebb's fields are whole numbers, so their ties are exact. Other rules round, by far less.
ZERO = np.float32(1e-10)


def leaning(lean: Array) -> tuple[Array, Array]:
    """Thresholds that send a zero field the way of `lean`: +1, −1, or 0 to stay unknown."""
    shift = lean * (2 * ZERO)
    return -ZERO - shift, ZERO - shift


TIES: dict[str, Thresholds] = {
    "keep": leaning,
    "on": lambda S: leaning(np.ones_like(S)),
    "off": lambda S: leaning(-np.ones_like(S)),
}


def update_rule(rule: UpdateRule) -> UpdateRule:
    """Decorator: offer `rule(W, s, rng) -> s`, one sweep, under its own name."""
    name = rule.__name__
    if name in ORDERS:
        raise ValueError(f"{name!r} is a built-in update. Give yours another name.")

    def sweep(W: Array, S: Array, rng: np.random.Generator) -> Array:
        results = [rule(W, s.astype(int), rng) for s in S]
        if any(result is None for result in results):
            raise ValueError(f"{name} must return the new state.")
        return as_states(results, S.shape[1:], f"result of {name}")[0]

    OWN_UPDATES[name] = sweep
    return rule
