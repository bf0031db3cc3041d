from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from facts import WORKED, pict, random_patterns, rows_of, signs
from hebblab import Hopfield, ModernHopfield, learning_rule, update_rule
from hebblab.core import sweeps


def exact_weights(rule, P):
    """Each rule as its textbook writes it, in fractions."""
    P = P.astype(object) * Fraction(1)
    N = P.shape[1]
    W = np.full((N, N), Fraction(0))
    for p in P:
        if rule == "hebb":
            W = W + np.outer(p, p) / N
        elif rule == "storkey":
            h = np.array(
                [
                    [sum(W[i, k] * p[k] for k in range(N) if k not in (i, j)) for j in range(N)]
                    for i in range(N)
                ]
            )
            W = W + (np.outer(p, p) - p[:, None] * h.T - h * p) / N
        elif any(new := p - W @ p):
            W = W + np.outer(new, new) / (new @ new)
    return W


def literal_run(W, x, net):
    s, steps = x.copy(), [x.tolist()]
    for t in range(net.max_sweeps):
        order, seen = net.order(t), s.copy()
        for i in range(len(s)) if order is None else order:
            h = W[i] @ (seen if order is None else s)
            s[i] = 1 if h > 0 else -1 if h < 0 else {"keep": s[i], "on": 1, "off": -1}[net.tie]
        steps.append(s.tolist())
        if steps[-1] in (steps[-2:-1] if net.update == "random" else steps[:-1]):
            break
    return steps


@settings(max_examples=250)
@given(
    seed=st.integers(0, 9999),
    size=st.tuples(st.integers(1, 4), st.integers(2, 9)),
    rule=st.sampled_from(["hebb", "storkey", "projection"]),
    update=st.sampled_from(["random", "sequential", "synchronous"]),
    tie=st.sampled_from(["keep", "on", "off"]),
    own=st.booleans(),
    limit=st.sampled_from([1, 2, 20]),
)
def test_every_fast_path_is_the_literal_loop_in_exact_fractions(
    seed, size, rule, update, tie, own, limit
):
    P = random_patterns(seed, *size)
    X = np.random.default_rng(seed + 1).choice([-1, -1, 0, 1, 1], (4, size[1]))
    net = Hopfield(rule, update, tie, own, seed=seed, max_sweeps=limit).fit(P)
    W = exact_weights(rule, P)
    if not own:
        np.fill_diagonal(W, 0)
    np.testing.assert_allclose(net.weights, W.astype(float), atol=1e-12)
    runs = [literal_run(W, x, net) for x in X]
    assert [net.run(x).steps.tolist() for x in X] == runs
    assert net.recall(X).tolist() == [run[-1] for run in runs]
    assert (net.settle(X.astype(np.int8))[1] == 1).tolist() == [r[-1] == r[-2] for r in runs]
    assert net.energy(X[0]) == pytest.approx(float(-X[0] @ W @ X[0] / 2))


@pytest.mark.parametrize("update", ["random", "sequential"])
@pytest.mark.parametrize("cut", [0, 0.3])
def test_an_overloaded_network_across_many_blocks(update, cut, monkeypatch):
    monkeypatch.setattr(sweeps, "BLOCK_ENTRIES", 1)
    P, X = random_patterns(0, 60, 301), random_patterns(1, 5, 301)
    net = Hopfield(update=update, cut=cut).fit(P)
    W = np.rint(net.weights * 301).astype(int)
    ends = [literal_run(W, x, net)[-1] for x in X]
    assert net.recall(X).tolist() == [net.recall(x).tolist() for x in X] == ends


@given(st.integers(0, 999), st.sampled_from(["hebb", "storkey", "projection"]), st.booleans())
def test_energy_never_rises_one_neuron_at_a_time(seed, rule, cut):
    net = Hopfield(rule, cut=0.4 * cut, seed=seed).fit(random_patterns(seed, 6, 24))
    steps = net.run(random_patterns(seed + 1, 24)).steps
    s, energies = np.array(steps[0]), []
    for t, after in enumerate(steps[1:]):
        for i in net.order(t):
            energies.append(-s @ net.weights @ s / 2)
            s[i] = after[i]
    assert np.diff(energies).max() < 1e-9


def test_300_identical_patterns_do_not_overflow():
    p = random_patterns(0, 50).astype(np.int8)
    net = Hopfield().fit([p] * 300)
    assert np.array_equal(net.weights, 6 * (np.outer(p, p) - np.eye(50)))
    assert np.array_equal(net.recall(np.where(np.arange(50) < 9, -p, p)), p)
    assert Hopfield(rule="projection").fit([p, -p] * 150).stable().all()


def test_kth_pictures():
    case, P = WORKED["hopfield_pict"], pict()
    net = Hopfield(update="synchronous", tie="on", self_connections=True)
    for K in case["none_stable_when_storing_first"]:
        assert not net.fit(P[:K]).stable().any()
    assert net.fit(P[: case["all_stable_when_storing_first"]]).stable().all()
    assert np.array_equal(net.recall(P[9]), P[case["picture_10_ends_at_picture"] - 1])
    wrong = (net.recall(P[10]) != P[2]).sum()
    assert wrong == case["picture_11_ends_this_many_pixels_from_picture_3"]
    assert (2 * net.energy(P[:3])).tolist() == case["minus_sWs_for_pictures_1_2_3_with_W_over_N"]


def test_chalmers_digits():
    case = WORKED["hopfield_chalmers_digits"]
    net = Hopfield(update="sequential", tie="on").fit([signs(d) for d in case["digits_0_to_4"]])
    for probe, digit in zip(case["probes"], case["recalled_digit"], strict=True):
        assert rows_of(net.recall(signs(probe))) == case["digits_0_to_4"][digit]


def test_storkey_weights():
    case = WORKED["hopfield_storkey_weights"]
    net = Hopfield(rule="storkey", self_connections=True).fit(case["patterns"])
    np.testing.assert_allclose(net.weights, case["weights"])


def test_endings():
    P = random_patterns(0, 4, 400)
    net = Hopfield().fit(P)
    assert net.run(P[2]).verdict[:2] == ("pattern", ((2, 1),))
    assert net.run(-P[1]).verdict[:2] == ("inverse", ((1, -1),))
    mixture = net.run(np.sign(P[0] - P[1] + P[3])).verdict
    assert mixture.describe("abcd") == "a mixture of a, d and the inverse of b"
    assert Hopfield(update="synchronous").fit([[1, -1]]).run([1, 1]).ending == "cycle"
    assert Hopfield(max_sweeps=1).fit(P).run(np.where(np.arange(400), P[0], 0)).ending == "limit"
    crowded = random_patterns(0, 60, 100)
    assert Hopfield().fit(crowded).run(crowded[0]).ending == "spurious"


def test_temperature_follows_the_logistic_law():
    p = np.ones(40_000, int)
    after = Hopfield(update="synchronous", temperature=1.5, max_sweeps=1).fit([p]).recall(p)
    assert (after == 1).mean() == pytest.approx(1 / (1 + np.exp(-2 / 1.5)), abs=0.007)


def test_cutting_removes_that_share_both_ways_up_to_its_limit():
    W = Hopfield(cut=0.25).fit(random_patterns(0, 3, 41)).weights
    assert np.array_equal(W, W.T)
    assert (W == 0).sum() - 41 == 41 * 40 / 4
    assert Hopfield(cut=0.1).fit(np.ones((1, 2500))).stable().all()
    with pytest.raises(ValueError, match="up to 2,500 neurons"):
        Hopfield(cut=0.1).fit(np.ones((1, 2501)))


def test_rules_of_ones_own():
    @learning_rule
    def lopsided(P):
        return np.random.default_rng(0).integers(-2, 3, (P.shape[1],) * 2)

    @update_rule
    def one_flip(W, s, rng):
        s[0] = 1
        return s

    X = random_patterns(0, 6, 12)
    net = Hopfield(rule="lopsided", max_sweeps=7).fit(X)
    assert net.recall(X).tolist() == [literal_run(net.weights, x, net)[-1] for x in X]
    assert Hopfield(update="one_flip").fit([[1, 1]]).recall([-1, -1]).tolist() == [1, -1]
    with pytest.raises(ValueError, match=r"Unknown rule 'heb'. Choose from: hebb"):
        Hopfield(rule="heb")


def test_one_modern_step():
    case = WORKED["modern_hopfield_step"]
    run = ModernHopfield(beta=case["beta"]).fit(case["patterns"]).run(case["query"])
    np.testing.assert_allclose(run.steps[1], case["new_state"])
    assert np.diff(run.energies).max() <= 1e-12


def test_the_modern_network_recalls_alike_photographs_and_hebb_does_not():
    rng = np.random.default_rng(0)
    scene = rng.uniform(-1, 1, (20, 20))
    photos = np.array(
        [c * (0.8 * scene + rng.uniform(-0.2, 0.2, (20, 20))) for c in np.linspace(0.3, 1, 8)]
    )
    halves = np.where(np.arange(20) < 10, photos, 0)
    np.testing.assert_allclose(ModernHopfield(beta=5).fit(photos).recall(halves), photos, atol=1e-3)
    assert not Hopfield().fit(np.sign(photos)).stable().any()
