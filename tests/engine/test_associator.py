import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from facts import WORKED, levels, random_patterns, rows_of, signs
from hebblab import Associator
from hebblab.core import letters as examples

DIGITS = [signs(rows) for rows in WORKED["applet_occluded_digits"]["patterns"]]


@pytest.mark.parametrize("case", WORKED["applet_occluded_digits"]["cases"])
def test_half_hidden_digits(case):
    net, x = Associator().fit(DIGITS), signs(case["input_plus_minus_one"])
    assert rows_of(net.recall(x)) == case["output"]
    assert (net.response(x) == 0).sum() == case["zero_responses"]


def test_grey_input():
    case, net = WORKED["applet_grey_input"], Associator().fit(DIGITS)
    assert net.response(levels(case["input"])).tolist() == case["response"]
    assert rows_of(net.recall(levels(case["input"]))) == case["output"]


@given(st.integers(0, 999), st.integers(1, 300), st.integers(1, 40))
def test_it_is_the_dense_product_in_any_order_of_patterns(seed, K, N):
    P = random_patterns(seed, N, K)
    I = np.random.default_rng(seed).choice([-3, -1, 1, 3], N)
    net = Associator().fit(P.T[::-1].astype(np.int8))
    assert np.array_equal(net.weights, P @ P.T)
    assert np.array_equal(net.response(I), P @ P.T @ I)
    assert np.array_equal(net.recall(I), np.where(P @ P.T @ I > 0, 1, -1))


def test_large_pictures_need_no_matrix():
    P = random_patterns(0, 3, 500, 500)
    net = Associator().fit(P)
    assert np.array_equal(net.recall(3 * P[1]), P[1])
    with pytest.raises(ValueError, match="62,500,000,000 entries"):
        _ = net.weights


def test_the_opening_letters_survive_any_five_flips():
    P = np.array(examples.LETTERS).reshape(3, 35)
    flips = np.tile([-1] * 5 + [1] * 30, (2000, 1))
    for p in P:
        probes = p * np.random.default_rng(0).permuted(flips, axis=1)
        assert (Associator().fit(P).recall(probes) == p).all()


@pytest.mark.parametrize("x", [0.5, 4, -7])
def test_an_input_that_is_no_level_is_refused(x):
    with pytest.raises(ValueError, match=f"from −3 to 3, but found {x}"):
        Associator().fit([[1, -1]]).response([1, x])
