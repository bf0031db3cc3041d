from io import BytesIO

import numpy as np
import pytest

from facts import FIXTURES, FONT, WORKED, faces, signs
from hebblab import Perceptron, datasets
from hebblab.models.perceptron.model import (
    ACTIVATIONS,
    LOSSES,
    Layer,
    backward,
    forward,
    gradient,
)

XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("shapes", [[(4, 5), (3, 4)], [(3, 5)]])
def test_gradients_against_finite_differences(activation, loss, shapes):
    rng = np.random.default_rng(0)
    layers = [Layer(rng.normal(size=shape), rng.normal(size=shape[0])) for shape in shapes]
    X, T, how = (
        rng.normal(size=(6, 5)),
        np.eye(3)[[0, 1, 2, 2, 1, 0]],
        (ACTIVATIONS[activation], LOSSES[loss]),
    )
    outputs = forward(layers, X, *how)
    for n, delta in enumerate(backward(layers, outputs, T, *how)):
        for weights, slopes in zip(layers[n], gradient(outputs[n], delta), strict=True):
            for place in np.ndindex(weights.shape):
                totals = []
                for nudge in 1e-6, -2e-6:
                    weights[place] += nudge
                    totals.append(LOSSES[loss].total(forward(layers, X, *how)[-1], T))
                weights[place] += 1e-6
                assert slopes[place] == pytest.approx((totals[0] - totals[1]) / 2e-6, abs=1e-6)


def test_mazurs_step():
    case = WORKED["backprop_one_step"]
    net = Perceptron(2, activation="logistic", loss="squared", rate=case["rate"]).start(*XOR)
    net.layers = [Layer(np.array(case[f"W{n}"]), np.full(2, case[f"b{n}"])) for n in (1, 2)]
    X, T = np.array([case["x"]]), np.array([case["target"]])
    assert net.evaluate(X, T)[0] == pytest.approx(case["error"])
    np.testing.assert_allclose(net.learn(X, T)[0], case["output"])
    np.testing.assert_allclose([W for W, _ in net.layers], [case["W1_after"], case["W2_after"]])
    assert net.evaluate(X, T)[0] == pytest.approx(case["error_after_with_trained_biases"])


@pytest.mark.parametrize("momentum", [0, 0.5, 0.9])
def test_momentum_carries_a_share_of_each_step_into_the_next(momentum):
    net = Perceptron(hidden=0, rate=0.3, momentum=momentum, batch_size=4, epochs=5)
    X, T = net.start(*XOR).inputs(XOR[0]), np.eye(2)[XOR[1]]
    (W, b), change = net.layers[0], 0
    weights, X = np.column_stack([W, b]), np.column_stack([X, np.ones(4)])
    for _ in range(5):
        e = np.exp(X @ weights.T)
        change = momentum * change - 0.3 * (e / e.sum(axis=1, keepdims=True) - T).T @ X / 4
        weights = weights + change
    np.testing.assert_allclose(np.column_stack(net.fit(*XOR).layers[0]), weights, atol=1e-5)


@pytest.mark.parametrize("seed", range(3))
def test_held_out_digits(seed):
    data = datasets.digits(seed=seed)
    assert not set(data.train) & set(data.test)
    net = Perceptron(seed=seed).fit(data.grey(data.train), data.labels[data.train])
    assert (net.predict(data.grey(data.test)) == data.labels[data.test]).mean() >= 0.96


def test_pose_with_three_hidden_units():
    (X, words), (unseen, truth) = faces("all_train.list"), faces("all_test1.list", "all_test2.list")
    nets = [Perceptron(hidden=3, seed=seed).fit(X, words[:, 1]) for seed in range(5)]
    scores = [(net.predict(unseen) == truth[:, 1]).mean() for net in nets]
    assert scores[0] >= 0.9
    assert np.mean(scores) >= 0.9


def test_xor_needs_the_hidden_layer():
    assert Perceptron(hidden=4).fit(*XOR).predict(XOR[0]).tolist() == XOR[1]
    assert Perceptron(hidden=0).fit(*XOR).predict(XOR[0]).tolist() != XOR[1]


@pytest.mark.parametrize(("classes", "side", "top"), [(2, 500, 1), (40, 60, 255)])
def test_the_defaults_suit_any_size_and_scale(classes, side, top):
    rng = np.random.default_rng(0)
    kinds = 0.5 * rng.random((side, side)) + 0.2 * rng.random((classes, side, side))
    labels = np.arange(6 * classes) % classes
    images = top * (kinds[labels] + 0.3 * rng.random((len(labels), side, side)))
    net = Perceptron().fit(images[2 * classes :], labels[2 * classes :])
    assert (net.predict(images[: 2 * classes]) == labels[: 2 * classes]).mean() >= 0.95


def test_the_defaults_learn_every_letter():
    letters = [signs(rows) for rows in FONT.values()]
    assert Perceptron().fit(letters, list(FONT)).predict(letters).tolist() == list(FONT)


def test_divergence_stops_with_advice():
    with pytest.raises(ValueError, match=r"diverged.*Try a rate of 0.1"):
        Perceptron(rate=1e6, activation="relu").fit(*XOR)


def test_a_network_saved_in_mid_epoch_goes_on_exactly():
    X, labels = np.random.default_rng(0).random((300, 1000)), np.arange(300) % 3
    net, file = Perceptron(epochs=3).start(X, labels), BytesIO()
    next(net.train(net.inputs(X), net.targets(labels)))
    assert 0 < net.progress.seen < 300
    net.save(file)
    net = Perceptron.load(file)
    list(net.train(net.inputs(X), net.targets(labels)))
    assert np.array_equal(net.scores(X), Perceptron(epochs=3).fit(X, labels).scores(X))


def test_a_version_1_network_still_opens():
    assert Perceptron.load(FIXTURES / "v1" / "xor.npz").predict(XOR[0]).tolist() == XOR[1]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"hebblab": 2}, "format 2"),
        ({"W1": np.zeros((1, 1))}, "W1 should hold"),
        ({"b1": np.full(4, np.nan)}, "b1 should hold finite"),
        ({"classes": np.array([print, print])}, "pickled"),
        ({"settings": np.bytes_("[")}, "damaged"),
    ],
)
def test_a_bad_network_file_is_explained(change, cause):
    np.savez(file := BytesIO(), **dict(np.load(FIXTURES / "v1" / "xor.npz")) | change)
    with pytest.raises(ValueError, match=cause):
        Perceptron.load(file)
