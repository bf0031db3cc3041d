"""Neuron-at-a-time updates, without a Python step for every neuron, for the models' fast.py.

Both methods give exactly what this loop gives:

    for i in order:
        s[i] = decide(W[i] @ s, lower[i], upper[i])
"""

from collections.abc import Callable, Iterator

import numpy as np

from hebblab.core.arrays import Array
from hebblab.core.signs import ZERO
from hebblab.core.weights import Dense, Factored, Synapses

# From states to the fields below which each neuron turns off, and above which it turns on.
Thresholds = Callable[[Array], tuple[Array, Array]]

BLOCK_ENTRIES = 2**15  # a block's factors fit the processor's cache
SMALL_NETWORK = 1200  # up to here, a batch repays the cost of building W
NEVER = np.iinfo(np.intp).max


def decide(h: Array, lower: Array, upper: Array) -> Array:
    """On above `upper`, off below `lower`, and still unknown in between."""
    return (h > upper).view(np.int8) - (h < lower).view(np.int8)


def leaning(tie: Array) -> tuple[Array, Array]:
    """Thresholds that send a zero field the way of `tie`: +1, −1, or 0 to stay unknown."""
    zero = np.float32(ZERO)
    shift = tie * (2 * zero)
    return -zero - shift, zero - shift


def flips_suit(W: Synapses, S: Array) -> bool:
    return isinstance(W, Dense) or (len(S) > 1 and S.shape[1] <= SMALL_NETWORK)


def one_at_a_time(W: Synapses, S: Array, order: Array, thresholds: Thresholds) -> Array:
    """The states after one sweep."""
    if isinstance(W, Factored) and not flips_suit(W, S):
        return np.stack([block_by_block(W, s, order, *thresholds(s)) for s in S])
    return flip_by_flip(W, S, iter([order]), thresholds)[0]


class Timetable:
    """Sweep after sweep, each neuron's turn as a time: sweep·N + its place in that sweep."""

    def __init__(self, orders: Iterator[Array], N: int) -> None:
        self.orders, self.N = orders, N
        self.times = self.neurons = np.empty(0, np.intp)  # by sweep·N + neuron, and by time

    def next_turn(self, neurons: Array, since: Array) -> Array:
        while len(self.times) < since.max() + 2 * self.N:
            times, order = np.full(self.N, NEVER), next(self.orders, None)
            if order is not None:
                times[order] = len(self.times) + np.arange(self.N)
                self.neurons = np.concatenate([self.neurons, order])
            self.times = np.concatenate([self.times, times])
        this_sweep = since - since % self.N + neurons
        time = self.times[this_sweep]
        return np.where(time >= since, time, self.times[this_sweep + self.N])


def flip_by_flip(
    W: Synapses, S: Array, orders: Iterator[Array], thresholds: Thresholds
) -> tuple[Array, Array]:
    """Each state jumps to its next neuron that will change, until none will or the sweeps run out.

    All the states jump together, each on its own clock. Returns them, and for each the number
    of sweeps that changed something.
    """
    S, N = S.copy(), S.shape[1]
    timetable, H, columns = Timetable(orders, N), W.fields(S), W.columns
    # A neuron will change when its field leaves the range from `low` to `high`.
    lower, upper = thresholds(S)
    low, high = np.where(S < 0, -np.inf, lower), np.where(S > 0, np.inf, upper)
    on = np.ones(N, np.int8)
    low_when_on, high_when_off = thresholds(on)[0], thresholds(-on)[1]
    rows, clock = np.arange(len(S)), np.zeros(len(S), np.intp)
    while True:
        restless = np.concatenate([(low > H).ravel().nonzero()[0], (high < H).ravel().nonzero()[0]])
        if not len(restless):
            break
        row, neuron = np.divmod(restless, N)
        time = np.full(len(rows), NEVER)
        np.minimum.at(time, row, timetable.next_turn(neuron, clock[rows][row]))
        if not (busy := time < NEVER).all():
            rows, H, low, high, time = (x.compress(busy, 0) for x in (rows, H, low, high, time))
        neuron, clock[rows] = timetable.neurons[time], time + 1
        at = np.arange(len(rows)), neuron
        turns_on = H[at] > high[at]
        new = np.where(turns_on, 1, -1)
        change = columns.take(neuron, axis=0)
        change *= (new - S[rows, neuron]).astype(H.dtype)[:, None]
        H += change
        S[rows, neuron] = new
        low[at] = np.where(turns_on, low_when_on[neuron], -np.inf)
        high[at] = np.where(turns_on, np.inf, high_when_off[neuron])
    return S, -(-clock // N)


def block_by_block(W: Factored, s: Array, order: Array, lower: Array, upper: Array) -> Array:
    """Guess a block's new states, work out the field each neuron would then meet, guess again.

    The first neuron's guess is right at once, and each round makes at least one more right.
    A guess that reproduces itself is the loop's answer, and usually comes in two rounds.
    """
    s = s.copy()
    m = np.einsum("ki,i->k", W.R, s.astype(W.R.dtype))
    size = max(64, BLOCK_ENTRIES // len(m))
    for start in range(0, len(order), size):
        block = order[start : start + size]
        L = np.ascontiguousarray(W.by_neuron.take(block, axis=0).T)
        old, bounds = s[block], (lower[block], upper[block])
        h = np.einsum("ki,k->i", L, m)
        if W.extra is not None:
            h += W.extra[block] * old
        guess = decide(h, *bounds)
        while len(moved := np.flatnonzero(guess != old)):
            # Column j of `shift` is what the first j moves add to m.
            shift = np.zeros((len(m), len(moved) + 1), m.dtype)
            moves = W.R.take(block[moved], axis=1) * (guess[moved] - old[moved])
            np.cumsum(moves, axis=1, out=shift[:, 1:])
            met = shift.repeat(np.diff(moved, prepend=-1, append=len(block) - 1), axis=1)
            better = decide(h + np.einsum("ki,ki->i", L, met), *bounds)
            if np.array_equal(better, guess):
                s[block] = guess
                m += shift[:, -1]
                break
            guess = better
    return s
