import pickle
from itertools import islice, product

import numpy as np
import pytest

from facts import WORKED, random_patterns
from hebblab import BAM, Associator, Hopfield, ModernHopfield
from hebblab.experiments import (
    Landscape,
    capacity,
    census,
    one_step_error,
    overlap_against_temperature,
)

MODELS = [Associator(), Hopfield(), ModernHopfield(), BAM()]


def means(study):
    return [point.mean for point in study.points]


@pytest.mark.parametrize("own", [False, True])
def test_one_step_error(own):
    case = WORKED["one_step_error"]
    study = one_step_error(Hopfield(tie="on", self_connections=own), case["patterns"], neurons=120)
    exact = case["with_self_connections" if own else "without_self_connections"]
    for point, p in zip(study.points, exact, strict=True):
        assert point.mean == pytest.approx(p, abs=4 * (p / 100_000) ** 0.5)
    assert study.theory[0].y == pytest.approx(exact, rel=0.05, abs=2e-5)


def test_hebbs_capacity():
    known = WORKED["capacity"]["hebb_mean_final_overlap_by_load_N1000"]
    study = capacity(
        Hopfield(), [round(1000 * float(load)) for load in known], neurons=1000, trials=5
    )
    for point, overlap in zip(study.points, known.values(), strict=True):
        assert point.mean == pytest.approx(overlap, abs=4 * point.error + 0.005)


def test_storkey_holds_what_hebb_cannot():
    known = WORKED["capacity"]["share_of_61_patterns_stable_N200"]
    study = capacity([Hopfield(rule) for rule in known], [61], neurons=200, measure="stable")
    assert means(study) == pytest.approx(list(known.values()), abs=0.01)


def test_self_connections_stop_projection_from_repairing():
    known = WORKED["capacity"]["projection_N100_70_patterns_one_flip_repaired"]
    nets = [Hopfield("projection", self_connections=own) for own in (True, False)]
    study = capacity(nets, [70], flips=[1], measure="recall", probes=70)
    assert means(study) == pytest.approx(list(known.values()), abs=0.03)


@pytest.mark.parametrize("own", [False, True])
def test_census_of_eight_bits(own):
    case = WORKED["hopfield_eight_bits"]
    net = Hopfield(update="synchronous", tie="on", self_connections=own)
    found = census(net, patterns=case["patterns"])
    assert (
        found.fixed_points
        == case["fixed_points_with_self_connections" if own else "fixed_points_without"]
    )
    W, basins = np.rint(8 * net.fit(case["patterns"]).weights), {}
    for s in product([-1, 1], repeat=8):
        path = [s]
        for _ in range(30):
            path.append(tuple(np.where(W @ path[-1] >= 0, 1, -1)))
        basins.setdefault(frozenset(path[-2:]), []).append(s)
    assert [a.basin for a in found.largest()] == sorted(map(len, basins.values()), reverse=True)


def test_a_census_of_large_patterns_keeps_few_states_and_works_the_rest_out_again(monkeypatch):
    def take():
        return census(Hopfield(), 40, neurons=200, samples=100)

    plenty = take().largest()
    monkeypatch.setattr("hebblab.experiments.attractors.KEPT_BYTES", 1000)
    found = take()
    assert len(found.basins) > 70
    assert len(pickle.dumps([found.basins, found.states, found.first_start])) < 100 * 200 / 2
    assert [(a.state.tolist(), *a[1:]) for a in found.largest()] == [
        (a.state.tolist(), *a[1:]) for a in plenty
    ]


def test_overlap_follows_mean_field_theory():
    study = overlap_against_temperature(
        Hopfield(), [1], temperatures=[0.5, 0.7, 2], neurons=1000, trials=2
    )
    assert means(study) == pytest.approx([0.9575, 0.8286, 0], abs=0.04)
    assert study.theory[0].y == pytest.approx([0.9575, 0.8286, 0], abs=1e-4)


def test_results_depend_on_the_seed_and_not_on_the_chunks():
    whole = capacity(MODELS, [10, 30], flips=[9], trials=3)
    pieces = capacity(MODELS, [10, 30], flips=[9], trials=3, wait=False)
    while list(islice(pieces.steps(), 5)):
        pass
    assert pieces.table() == whole.table()
    assert means(capacity(Hopfield(), [30], flips=[9], trials=3)) == means(whole)[3:4]
    assert means(capacity(MODELS, [10, 30], flips=[9], trials=3, seed=1)) != means(whole)


def test_biased_patterns():
    study = capacity(Hopfield(), [50], activity=0.8, wait=False)
    assert study.trial(study.points[0], 0).stored.mean() == pytest.approx(0.6, abs=0.04)


def test_the_landscape_has_the_patterns_at_its_corners():
    P = random_patterns(0, 3, 60)
    net = Hopfield().fit(P)
    ground = Landscape(net, 0, 2)
    E = np.array(list(ground.energies()))
    assert [E[0, 0], E[0, -1], E[-1, 0]] == net.energy([P[0], P[2], -P[2]]).tolist()
    assert [ground.place(s) for s in (P[0], P[2], -P[0])] == [(0, 0), (1, 0), (1, 1)]
