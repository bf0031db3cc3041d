import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from facts import WORKED, random_patterns
from hebblab import BAM
from hebblab.core import letters as examples


def test_koskos_two_pairs():
    case = WORKED["bam_two_pairs"]
    net = BAM().fit(case["a"], case["b"])
    assert net.weights.tolist() == case["weights"]
    assert net.energy(case["a"], case["b"]).tolist() == case["energies"]
    for cue in {"a": case["a"]}, {"b": case["b"]}, {"a": case["a"], "b": case["b"]}:
        assert [layer.tolist() for layer in net.recall(**cue)] == [case["a"], case["b"]]


def test_a_correct_bam_can_recall_a_pair_that_was_never_stored():
    case = WORKED["bam_wrong_recall"]
    net = BAM().fit(case["a"], case["b"])
    run = net.run(a=case["a"][1])
    assert run.steps[-1].b.tolist() == case["recalled_b"]
    assert run.energies[-1] == case["energy_reached"]
    assert net.energy(case["a"][1], case["b"][1]) == case["energy_of_stored_pair"]
    assert not net.stable()[1]


@given(st.integers(0, 999), st.integers(1, 4), st.sampled_from(["a", "b", "ab"]), st.booleans())
def test_it_is_the_literal_loop(seed, K, cued, by_neuron):
    A, B = random_patterns(seed, K, 8), random_patterns(seed + 1, K, 6)
    s = np.random.default_rng(seed).integers(-1, 2, 14) * np.repeat(
        ["a" in cued, "b" in cued], [8, 6]
    )
    cue = {name: layer.copy() for name, layer in (("a", s[:8]), ("b", s[8:])) if name in cued}
    W = np.block([[np.zeros((8, 8)), A.T @ B], [B.T @ A, np.zeros((6, 6))]])
    rng = np.random.default_rng(seed)
    for _ in range(20):
        for i in rng.permutation(14) if by_neuron else np.roll(range(14), 6 * ("a" in cued)):
            s[i] = np.sign(W[i] @ s) or s[i]
    net = BAM("neuron" if by_neuron else "layer", seed).fit(A, B)
    assert np.hstack(net.recall(**cue)).tolist() == s.tolist()
    assert np.diff(net.run(**cue).energies).max() <= 0


@pytest.mark.parametrize("update", ["layer", "neuron"])
def test_the_opening_example(update):
    net = BAM(update).fit(examples.LOWER_CASE, examples.UPPER_CASE)
    a, b = net.recall(a=examples.NOISY_LOWER_CASE)
    assert net.stable().all()
    assert np.array_equal(a, examples.LOWER_CASE[0])
    assert np.array_equal(b, examples.UPPER_CASE[0])


def test_mistakes_are_named():
    with pytest.raises(ValueError, match="as many As as Bs"):
        BAM().fit([[1, 1]], [[1], [1]])
    with pytest.raises(ValueError, match="Give a cue"):
        BAM().fit([[1, 1]], [[1]]).recall()
