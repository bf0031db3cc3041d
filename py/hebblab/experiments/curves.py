"""The experiments that draw curves. With `wait=False` they return before running any trial."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import Any

import numpy as np

from hebblab.core.arrays import check_choice
from hebblab.core.memory import Memory
from hebblab.experiments.source import Network, Networks, Source, copy_of, labelled
from hebblab.experiments.study import Point, Study, Theory, Trial
from hebblab.experiments.tab import MEASURES as MEASURE_LABELS
from hebblab.models.hopfield.network import Hopfield


def final_overlap(trial: Trial) -> Any:
    return trial.agreement.mean()


def share_recalled(trial: Trial) -> Any:
    return (trial.agreement == 1).all(axis=1).mean()


def share_not_recalled(trial: Trial) -> Any:
    return (trial.agreement != 1).any(axis=1).mean()


def share_stable(trial: Trial) -> Any:
    memory = trial.memory
    return (trial.kept.all(axis=1) if memory.greys else memory.stable()).mean()


def wrong_updates(trial: Trial) -> Any:
    return (~trial.kept).mean()


def mean_overlap(trial: Trial) -> Any:
    start, _ = trial.memory.states(trial.probes)
    return np.mean([(S * start).mean() for S, _ in trial.memory.sweeps(start)])


MEASURES: dict[str, Callable[[Trial], Any]] = {
    "overlap": final_overlap,
    "recall": share_recalled,
    "errors": share_not_recalled,
    "stable": share_stable,
}


def capacity(
    networks: Networks,
    stored: Iterable[int] = (),
    *,
    flips: Iterable[int] = (),
    measure: str = "overlap",
    trials: int = 10,
    probes: int = 20,
    seed: int | None = 0,
    wait: bool = True,
    **patterns: Any,
) -> Study:
    """How recall fares as more patterns are stored: a curve for each network and flip count."""
    check_choice("measure", measure, MEASURES)
    source, nets = Source(**patterns), labelled(networks)
    flips = distinct(flips) if measure != "stable" else []
    loads = distinct(stored) or every_load(source, np.linspace(0.02, 0.4, 20))
    points = [
        Point(named(name, flips, f"{n} flipped"), K, nets[name], K, trials, n)
        for name, n, K in product(nets, flips or [0], loads)
    ]
    study = Study(
        "Patterns stored", MEASURE_LABELS[measure], points, MEASURES[measure], source, probes, seed
    )
    if any(textbook_case(net, source) for net in nets.values()):
        study.theory = [Theory("0.138 N", [0.138 * source.neurons])]
    return study.finish() if wait else study


def noise_tolerance(
    networks: Networks,
    stored: Iterable[int] = (),
    *,
    flips: Iterable[int] = (),
    each_pattern: bool = False,
    measure: str = "overlap",
    trials: int = 10,
    probes: int = 20,
    seed: int | None = 0,
    wait: bool = True,
    **patterns: Any,
) -> Study:
    """How recall fares as more of the input is flipped, from none of it to all."""
    check_choice("measure", measure, MEASURES)
    source, nets = Source(**patterns), labelled(networks)
    N, loads = source.neurons, distinct(stored) or [light_load(source)]
    flips = distinct(flips) or distinct(round(N * n / 20) for n in range(21))
    if each_pattern and max(loads) > 12:
        raise ValueError("A curve for each pattern works up to 12 stored patterns.")
    points = [
        Point(
            named(name, loads, f"{K} stored") + ("" if k is None else f", {source.name(k)}"),
            *(100 * n / N, nets[name], K, trials, n, k),
        )
        for name, K in product(nets, loads)
        for k, n in product(range(K) if each_pattern else [None], flips)
    ]
    study = Study(
        "Pixels flipped (%)",
        MEASURE_LABELS[measure],
        points,
        MEASURES[measure],
        source,
        probes,
        seed,
    )
    return study.finish() if wait else study


def one_step_error(
    networks: Networks,
    stored: Iterable[int] = (),
    *,
    updates: int = 100_000,
    trials: int = 10,
    seed: int | None = 0,
    wait: bool = True,
    **patterns: Any,
) -> Study:
    """The chance that one update turns a neuron of a stored pattern the wrong way.

    Each network is asked about all K·N of its stored pixels. There are at least `trials`
    networks, and enough of them to make `updates` updates.
    """
    source, nets = Source(**patterns), labelled(networks)
    N, loads = source.neurons, distinct(stored) or every_load(source, np.linspace(0.1, 1, 10))
    points = [
        Point(name, K, nets[name], K, max(trials, math.ceil(updates / (max(K, 1) * N))))
        for name, K in product(nets, loads)
    ]
    study = Study(
        "Patterns stored", "Chance of a wrong update", points, wrong_updates, source, 1, seed
    )
    kinds = {n.self_connections for n in nets.values() if textbook_case(n, source)}
    study.theory = [
        Theory(
            "theory" + ", self-connections" * own,
            list(loads),
            [gaussian_error(N, K, own) for K in loads],
        )
        for own in sorted(kinds)
    ]
    return study.finish() if wait else study


def gaussian_error(N: int, K: int, self_connections: bool) -> float:
    """The signal against crosstalk, a sum of (N − 1)(K − 1) coin tosses."""
    signal, tosses = N - 1 + K * self_connections, (N - 1) * (K - 1)
    return math.erfc(signal / math.sqrt(2 * tosses)) / 2 if tosses else 0.0


def overlap_against_temperature(
    networks: Networks,
    stored: Iterable[int] = (),
    *,
    temperatures: Iterable[float] = (),
    sweeps: int = 50,
    trials: int = 10,
    seed: int | None = 0,
    wait: bool = True,
    **patterns: Any,
) -> Study:
    """Start on a stored pattern, and average the overlap with it over noisy sweeps."""
    source, nets = Source(**patterns), labelled(networks)
    loads = distinct(stored) or [light_load(source)]
    temperatures = distinct(temperatures) or [n / 10 for n in range(1, 16)]
    points = []
    for (name, net), K, T in product(nets.items(), loads, temperatures):
        if not (isinstance(net, Memory) and hasattr(net, "temperature")):
            raise ValueError(f"Only a classic Hopfield network has a temperature, not {name}.")
        warm = copy_of(net, temperature=T, max_sweeps=sweeps)
        points.append(Point(named(name, loads, f"{K} stored"), T, warm, K, trials))
    study = Study("Temperature", "Mean overlap", points, mean_overlap, source, 1, seed)
    if any(textbook_case(net, source) for net in nets.values()):
        m, T = np.ones(len(temperatures)), np.maximum(temperatures, 1e-9)
        for _ in range(1000):
            m = np.tanh(m / T)
        study.theory = [Theory("theory, few patterns", list(temperatures), (m * (T < 1)).tolist())]
    return study.finish() if wait else study


def textbook_case(net: Network, source: Source) -> bool:
    """The theory holds for Hebb's rule on unbiased random patterns."""
    plain = type(net) is Hopfield and net.rule == "hebb" and not net.cut
    return plain and source.P is None and source.activity == 0.5


def every_load(source: Source, loads: Iterable[float]) -> list[int]:
    if source.P is not None:
        return list(range(1, len(source.P) + 1))
    return distinct(max(1, round(load * source.neurons)) for load in loads)


def light_load(source: Source) -> int:
    return max(2, source.neurons // 20) if source.P is None else len(source.P)


def distinct(values: Iterable[Any]) -> list[Any]:
    return sorted(set(np.array(list(values)).tolist()))


def named(name: str, among: Sequence[int], detail: str) -> str:
    return f"{name}, {detail}" if len(among) > 1 else name
