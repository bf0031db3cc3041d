"""At classroom sizes the lines of model.py are what run, and each fast.py gives what they give."""

from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from asking import ask, opened
from facts import random_patterns
from hebblab import Hamming, Perceptron
from hebblab.core.weights import Dense, exact_floats
from hebblab.models.applet import fast as fast_applet
from hebblab.models.applet import model as applet
from hebblab.models.bam import fast as fast_bam
from hebblab.models.bam import model as bam
from hebblab.models.hamming import fast as fast_hamming
from hebblab.models.hamming import model as hamming
from hebblab.models.hopfield import fast, model
from hebblab.models.perceptron import model as perceptron

seeds, counts, sizes = st.integers(0, 9999), st.integers(1, 12), st.integers(2, 40)


def cues(seed, *shape):
    return np.random.default_rng(seed).choice(np.int8([-1, -1, 0, 1, 1]), shape)


def finished(learning):
    try:
        while True:
            next(learning)
    except StopIteration as end:
        return end.value


@pytest.mark.parametrize(
    ("module", "function", "op", "section"),
    [
        (model, "sweep", "hopfield.run", {}),
        (model, "energy", "hopfield.run", {}),
        (model, "all_at_once", "hopfield.run", {"hopfield": {"update": "synchronous"}}),
        (model, "noise", "hopfield.run", {"hopfield": {"temperature": 1}}),
        (bam, "learn", "bam.run", {"bam": {"seed": 91}}),
        (bam, "forward", "bam.run", {}),
        (bam, "feedback", "bam.run", {}),
        (bam, "sweep", "bam.run", {"bam": {"update": "neuron"}}),
        (hamming, "compete", "hamming.view", {}),
    ],
)
def test_a_tab_opens_on_the_textbooks_lines(module, function, op, section):
    with patch.object(module, function, wraps=getattr(module, function)) as line:
        ask(op, lesson=opened(**section))
    assert line.called


@pytest.mark.parametrize("rule", model.RULES)
def test_the_hopfield_tab_learns_by_the_textbooks_rule(rule):
    lesson = opened(hopfield={"rule": rule, "seed": 92})
    with patch.dict(model.RULES, {rule: lambda P: Dense(np.zeros((35, 35)))}):
        assert ask("hopfield.run", lesson=lesson)["verdict"]["kind"] == "spurious"


def test_the_applet_and_the_perceptron_run_their_textbook_lines():
    lesson = opened()
    with patch.object(applet, "hebb", lambda P: -P.T @ P):
        patterns = [pattern["rows"] for pattern in lesson["patterns"]]
        answer = ask("applet.answer", patterns=patterns, input=lesson["input"], names=list("TRX"))
    assert answer["verdict"]["sentence"] == "Recalled the inverse of R."
    with patch.object(perceptron, "epoch", wraps=perceptron.epoch) as epoch:
        Perceptron(hidden=0, epochs=3).fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])
    assert epoch.call_count == 3


@given(seeds, counts, sizes, st.sampled_from(list(model.RULES)), st.booleans())
def test_a_fast_rule_makes_the_textbooks_weights(seed, K, N, rule, repeated):
    P = random_patterns(seed, K, N).astype(np.int8)
    P = np.vstack([P, -P[:2]]) if repeated else P
    quick, slow = finished(fast.RULES[rule](P)), model.RULES[rule](P.astype(float))
    assert quick.divisor == slow.divisor
    np.testing.assert_allclose(quick.matrix, slow.matrix, atol=1e-11)
    np.testing.assert_allclose(
        quick.part(slice(0, N, 2), slice(1, 3)), slow.matrix[2:6:2, ::2], atol=1e-11
    )


@given(seeds, counts, sizes, st.sampled_from(list(model.TIES)), st.booleans(), st.integers(1, 3))
def test_a_fast_sweep_is_the_textbooks(seed, K, N, tie, warm, batch):
    rng, P, S = np.random.default_rng(seed), random_patterns(seed, K, N), cues(seed, batch, N)
    W, tie, order = finished(fast.hebb(P)).without_diagonal(), model.TIES[tie], rng.permutation(N)
    θ = model.noise(N, N, rng) if warm else np.zeros(N)
    slow = [model.sweep(W.matrix, s.astype(float), θ, order, tie) for s in S]
    for held in W, Dense(W.matrix):
        assert np.array_equal(fast.sweep(held, S, θ if warm else None, order, tie), slow)
    at_once = [model.all_at_once(W.matrix, s, θ, tie) for s in S]
    assert np.array_equal(fast.all_at_once(W, S, θ if warm else None, tie), at_once)
    assert fast.energy(W, S).tolist() == [model.energy(W.matrix, s) for s in S]


@given(seeds, counts, sizes)
def test_the_fast_applet_is_the_textbooks(seed, K, N):
    P, I = random_patterns(seed, K, N), np.random.default_rng(seed).integers(-3, 4, (3, N))
    assert np.array_equal(fast_applet.response(P, I), [applet.response(P, row) for row in I])


@given(seeds, counts, sizes, sizes)
def test_the_fast_bam_is_the_textbooks(seed, K, N, M):
    A, B = (exact_floats(random_patterns(seed + n, K, size)) for n, size in enumerate([N, M]))
    a, b, W = cues(seed, 2, N), cues(seed + 1, 2, M), bam.learn(A, B)
    for name in "forward", "feedback", "energy":
        slow = [getattr(bam, name)(W, *layers) for layers in zip(a, b, strict=True)]
        assert np.array_equal(getattr(fast_bam, name)(A, B, a, b), slow)
    order = np.random.default_rng(seed).permutation(N + M)
    slow = [np.hstack(bam.sweep(W, x.copy(), y.copy(), order)) for x, y in zip(a, b, strict=True)]
    assert np.array_equal(np.hstack(fast_bam.sweep(fast_bam.joined(A, B), a, b, order)), slow)


@given(seeds, counts, sizes, st.floats(0.05, 1))
def test_the_hamming_networks_survivors_are_the_nearest_patterns(seed, K, N, inhibition):
    P, x = random_patterns(seed, K, N), cues(seed + 1, N)
    distances = np.abs(P - x).sum(axis=1) / 2
    nearest = distances == distances.min()
    net = Hamming(inhibition).fit(P)
    first, *_, last = [*net.rounds(x)] * 2
    assert np.array_equal(first, N - distances)
    assert np.array_equal(last > 0, nearest & (first > 0))
    assert np.array_equal(fast_hamming.winners(P, x[None])[0], nearest)
    assert [k for k, _ in net.run(x).verdict.parts] == np.flatnonzero(nearest).tolist()


def test_a_competition_worked_by_hand():
    rounds = np.array(list(hamming.compete(np.array([2.0, 4, 6, 8]), 0.2)))
    assert rounds[1:3] == pytest.approx(np.array([[0, 0.8, 3.2, 5.6], [0, 0, 1.92, 4.8]]))
    assert rounds[-1] == pytest.approx([0, 0, 0, 4.20864])


def test_equal_scores_are_a_tie():
    run = Hamming().fit([[1, 1, 1, 1], [1, 1, -1, -1], [-1, -1, -1, -1]]).run([1, 1, 1, -1])
    assert run.verdict.sentence("ABC") == "There is no winner: this is a tie between A and B."
    assert run.state.tolist() == [1, 1, 0, 0]
