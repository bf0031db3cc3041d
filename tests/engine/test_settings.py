"""A setting that changes after `fit` takes effect or raises, and a subclass stays itself."""

import pickle

import numpy as np
import pytest

from facts import random_patterns
from hebblab import BAM, Associator, Hamming, Hopfield, ModernHopfield, Perceptron
from hebblab.experiments import capacity, census, overlap_against_temperature

P, X = random_patterns(0, 12, 40), random_patterns(1, 10, 40)
CHANGES = {
    "rule": "storkey",
    "update": "sequential",
    "tie": "on",
    "self_connections": True,
    "temperature": 0.8,
    "seed": 5,
    "cut": 0.5,
    "max_sweeps": 1,
}


def answers(net):
    return net.recall(X).tolist(), [net.recall(x).tolist() for x in X], net.weights.tolist()


@pytest.mark.parametrize("name", Hopfield().get_params())
def test_every_hopfield_setting_takes_effect_after_fit(name):
    net = Hopfield().fit(P)
    before = answers(net)
    setattr(net, name, CHANGES[name])
    assert answers(net) == answers(Hopfield(**{name: CHANGES[name]}).fit(P)) != before


@pytest.mark.parametrize(
    ("make", "setting", "answer"),
    [
        (ModernHopfield, {"beta": 0.01}, lambda net: net.recall(X)),
        (Hamming, {"inhibition": 1}, lambda net: list(net.rounds(X[0]))),
    ],
)
def test_other_settings_take_effect_too(make, setting, answer):
    net = make().fit(P)
    before = answer(net)
    after = answer(net.set_params(**setting))
    assert np.array_equal(after, answer(make(**setting).fit(P)))
    assert not np.array_equal(after, before)


def test_a_wrong_setting_raises_and_changes_nothing():
    net = Hopfield().fit(np.ones((1, 2501)))
    for name, value in ("rule", "heb"), ("temperature", -1), ("cut", 0.5):
        with pytest.raises(ValueError, match=r"Unknown rule|at least 0|up to 2,500"):
            setattr(net, name, value)
    assert net.get_params() == Hopfield().get_params()
    assert net.stable().all()


def test_assigned_weights_are_used_exactly():
    net, other = Hopfield(cut=0.3).fit(P), Hopfield("storkey", self_connections=True).fit(P)
    answers(net)
    net.weights = other.weights
    assert answers(net) == answers(other)
    with pytest.raises(ValueError, match="read-only"):
        net.weights[0, 1] = 5
    with pytest.raises(ValueError, match=r"shape \(40, 40\), not \(2, 2\)"):
        net.weights = np.eye(2)
    for fixed in Associator().fit(P), BAM().fit(P, P), Hamming().fit(P):
        with pytest.raises(AttributeError, match="no setter"):
            fixed.weights = 0


def test_a_trained_perceptron_does_not_pretend_to_have_other_layers():
    net = Perceptron(hidden=4).fit(P, range(12)).set_params(hidden=8)
    with pytest.raises(ValueError, match="fitted with hidden=4"):
        net.predict(P)
    assert net.fit(P, range(12)).layers[0].W.shape == (8, 40)


@pytest.mark.parametrize("Model", [Associator, Hopfield, ModernHopfield, Hamming])
def test_the_experiments_use_a_subclasss_recall(Model):
    class Contrary(Model):
        def recall(self, x):
            return -super().recall(x)

    study = capacity([Model(), Contrary()], [2], trials=2)
    assert [point.mean for point in study.points] == [1, -1]
    assert list(study.curves)[1] == "Contrary"


def test_the_experiments_use_a_subclasss_sweep_and_its_own_settings():
    class Stuck(Hopfield):
        def __init__(self, at):
            super().__init__()
            self.at = at

        def sweep(self, S, t):
            return np.full_like(S, self.at)

    (only,) = census(Stuck(-1), neurons=4).largest()
    assert (only.state.tolist(), only.basin) == ([-1] * 4, 16)
    study = overlap_against_temperature(Stuck(1), temperatures=[0.1], patterns=[[1, 1, 1, -1]])
    assert (list(study.curves), study.points[0].mean) == (["Stuck, at 1"], 0.5)


def test_predict_does_not_take_a_table_for_one_example():
    net = Perceptron().fit(P[:, :6], range(12))
    with pytest.raises(ValueError, match=r"needs 6 columns.*\(2, 3\)"):
        net.predict(np.ones((2, 3)))
    assert net.predict(np.ones((4, 2, 3))).shape == (4,)


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        ([0, 1, np.nan], "every image needs one. Label 2 is nan"),
        (["a", "b", float("nan")], "every image needs one"),
        (["a", None, "b"], "Label 1 is None"),
        ([1, "1", 2], "partly numbers and partly text"),
        (["1", 1, 2], "partly text and partly numbers"),
        ([0, 0.5, 1], "must be a whole one. Label 1 is 0.5"),
        ([0, 1, np.inf], "must be a whole one"),
        (np.eye(3), r"not shape \(3, 3\)"),
    ],
)
def test_what_is_no_class_is_refused(labels, cause):
    with pytest.raises(ValueError, match=cause):
        Perceptron().fit(P[:3], labels)


@pytest.mark.parametrize("labels", [[0.0, 1.0, 2.0], [True, False, True], np.array(list("aba"))])
def test_classes_come_back_as_they_were_given(labels):
    assert Perceptron().fit(P[:3], labels).predict(P[:3]).tolist() == list(labels)


def test_assigned_weights_leave_the_settings_for_the_next_fit():
    P = random_patterns(0, 3, 40)
    net = Hopfield(cut=0.5).fit(P)
    learned, net.weights = net.weights, np.eye(40)
    assert np.array_equal(net.weights, np.eye(40))
    assert not pickle.loads(pickle.dumps(net)).weights.flags.writeable
    assert np.array_equal(net.fit(P).weights, learned)
