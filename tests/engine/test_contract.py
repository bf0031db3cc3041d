"""What every memory promises, ours and a student's alike, and what every model does."""

import pickle
from dataclasses import dataclass

import numpy as np
import pytest
from PIL import Image
from sklearn.base import clone, is_classifier
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from facts import random_patterns
from hebblab import (
    BAM,
    Associator,
    Hamming,
    Hopfield,
    Memory,
    ModernHopfield,
    Perceptron,
    Pictures,
    datasets,
)
from hebblab.core.memory import as_memory
from hebblab.experiments import capacity, census, noise_tolerance, one_step_error

P = random_patterns(0, 3, 8, 6)


class Nearest:
    """A student's class that knows nothing of ours, and takes one vector at a time."""

    def fit(self, patterns):
        self.stored = patterns

    def recall(self, x):
        return max(self.stored, key=lambda p: p @ x)


@dataclass
class Cubic(Memory):
    """A student's dense associative memory, written as one step."""

    power: int = 3

    def step(self, S):
        S[:] = np.where((S @ self.P.T) ** self.power @ self.P >= 0, 1, -1)
        return S


def nearest():
    return as_memory(Nearest())


MEMORIES = [Associator, Hopfield, ModernHopfield, Hamming, Cubic, nearest]
memories = pytest.mark.parametrize("Model", MEMORIES)


@memories
def test_a_result_has_the_shape_of_its_input(Model):
    for stored in P, P.reshape(3, -1), P.tolist():
        net = Model().fit(stored)
        for x in P[0], P[0].ravel(), P, P.reshape(3, -1), P[:1]:
            np.testing.assert_allclose(net.recall(x), x, atol=1e-6, strict=False)
            assert net.recall(x).shape == x.shape


@memories
def test_a_batch_is_its_inputs_one_by_one_and_changes_none(Model):
    net, X = Model().fit(P), random_patterns(1, 20, 8, 6)
    np.testing.assert_allclose(net.recall(X), [net.recall(x) for x in X], atol=1e-6)
    assert np.array_equal(X, random_patterns(1, 20, 8, 6))


@memories
def test_fit_returns_self_and_forgets(Model):
    net = Model()
    assert net.fit(-P[:1, :3]) is net
    net.recall(P[0, :3])
    np.testing.assert_allclose(net.fit(P).recall(P[0]), P[0], atol=1e-6)


@memories
def test_a_run_goes_from_the_input_to_a_named_pattern(Model):
    net, x = Model().fit(P), np.where(np.arange(6) < 5, P[1], 0)
    run = net.run(x)
    assert np.array_equal(run.steps[0], x)
    np.testing.assert_allclose(run.state, net.recall(x))
    assert run.verdict.sentence("ABC") == "Recalled B."
    assert len(run.energies) == len(run.steps)
    assert net.stable().tolist() == [True] * 3
    assert (net.score(P), net.score([x, x], P[:2])) == (1, 0.5)


@pytest.mark.parametrize("Model", [*MEMORIES[:-1], Nearest, BAM])
def test_every_memory_in_every_experiment(Model):
    def means(study):
        return [point.mean for point in study.points]

    net = Model()
    assert means(noise_tolerance(net, [2], flips=[0, 10], trials=2)) == [1, 1]
    assert means(one_step_error(net, [2], updates=1)) == [0]
    assert means(capacity(net, [2], measure="stable", trials=2)) == [1]
    found = census(net, 2, samples=100)
    assert sum(attractor.basin for attractor in found.largest()) == 100
    assert "pattern" in [row[0] for row in found.table()]
    assert vars(net) == vars(Model())


@memories
@pytest.mark.parametrize(
    ("patterns", "x", "cause"),
    [
        ([], P[0], "non-empty"),
        ([1, -1], P[0], "list of pictures"),
        ([[1, -1], [1]], P[0], "one size"),
        ([["#", "."]], P[0], "numbers"),
        ([[1, np.nan]], P[0], "NaN"),
        ([[1, 0]], [1, 1], r"found 0 at index \(0, 1\)|none of their values is negative"),
        (P, P[0].T, r"shape \(6, 8\)"),
        (P, 1, r"shape \(\)"),
    ],
)
def test_mistakes_are_named(Model, patterns, x, cause):
    with pytest.raises(ValueError, match=cause):
        Model().fit(patterns).recall(x)


@pytest.mark.parametrize("Base", [Memory, Hopfield, Hamming, Associator])
def test_a_subclasss_own_sums_do_not_overflow(Base):
    class Hebb(Base):
        def sweep(self, S, t):
            return np.sign(S @ self.P.T @ self.P)

    large = random_patterns(0, 3, 200)
    assert Hebb().fit(large).score(large) == 1
    assert capacity(Hebb(), [3], neurons=200, flips=[9], trials=1).points[0].mean == 1


@pytest.mark.parametrize("update", ["random", "sequential", "synchronous"])
def test_a_subclass_that_changes_nothing_answers_as_its_parent(update):
    class Child(Hopfield):
        pass

    stored, X = random_patterns(0, 30, 300), random_patterns(1, 3, 300)
    for x in X, X[0]:
        assert np.array_equal(
            *(kind(update=update).fit(stored).recall(x) for kind in (Child, Hopfield))
        )


def test_what_is_no_memory_is_refused():
    class Silent(Nearest):
        def recall(self, x):
            pass

    class Blurred(Memory):
        def step(self, S):
            return S / 2

    with pytest.raises(ValueError, match=r"Blurred\.step must hold .*found 0\.5"):
        Blurred().fit([[1, 1]]).recall([1, 1])
    for wrong in Hopfield, Perceptron(), "hebb":
        with pytest.raises(ValueError, match="A memory is an object with fit"):
            capacity([wrong], [2])
    with pytest.raises(ValueError, match=r"Silent\.recall must be 100 numbers"):
        capacity(Silent(), [2])


@pytest.mark.parametrize(
    "use",
    [
        lambda: Associator().recall(P),
        lambda: Hopfield().weights,
        lambda: Hamming().recall(P),
        lambda: BAM().recall(a=P),
        lambda: Perceptron().predict(P),
    ],
)
def test_use_before_fit_says_so(use):
    with pytest.raises(AttributeError, match="call fit first"):
        use()


def test_patterns_and_runs_are_pictures_in_a_notebook(tmp_path):
    for value in Pictures(P)[0], Hopfield().fit(P).run(P[0]), BAM().fit(P, P).run(a=P[0]):
        (tmp_path / "drawn.png").write_bytes(value._repr_png_())
        first = np.asarray(Image.open(tmp_path / "drawn.png"))[11:101:12, 11:77:12]
        assert np.array_equal(first == 0, P[0] > 0)
    assert type(Pictures(P).sum()) is np.int64


@pytest.mark.parametrize(
    ("Model", "setting"),
    [
        (Associator, {}),
        (Hopfield, {"rule": "storkey"}),
        (ModernHopfield, {"beta": 2}),
        (Hamming, {"inhibition": 1}),
        (Cubic, {"power": 5}),
        (BAM, {"update": "neuron"}),
        (Perceptron, {"hidden": 3}),
    ],
)
def test_scikit_learns_habits(Model, setting):
    net = Model().set_params(**setting)
    assert net.get_params() == Model(**setting).get_params()
    assert net.get_params().items() >= setting.items()
    with pytest.raises(ValueError, match="has no setting 'colour'"):
        net.set_params(colour=1)
    y = {BAM: P, Perceptron: [0, 1, 2]}.get(Model)
    assert pickle.loads(pickle.dumps(net.fit(P, y))).score(P, y) == net.score(P, y) == 1
    twin = clone(net)
    assert (type(twin), twin.get_params()) == (Model, net.get_params())
    assert not hasattr(twin, "shape")


def test_cross_validation_and_grid_search():
    data = datasets.digits()
    X, y = data.grey(data.train[:300]).reshape(300, -1), data.labels[data.train[:300]]
    assert is_classifier(Perceptron())
    assert cross_val_score(Perceptron(epochs=20), X, y, cv=3).min() > 0.85
    scaled = make_pipeline(StandardScaler(), Perceptron(epochs=20))
    assert cross_val_score(scaled, X, y, cv=3, scoring="accuracy").min() > 0.8
    search = GridSearchCV(Perceptron(epochs=20), {"hidden": [1, 16]}, cv=2).fit(X, y)
    assert search.best_params_ == {"hidden": 16}
    assert cross_val_score(Hamming(), np.vstack([P, P]).reshape(6, -1), cv=2).tolist() == [1, 1]


def test_results_can_be_pickled():
    for result in capacity(Hopfield(), [3], trials=1), one_step_error(BAM(), [3], updates=1):
        assert pickle.loads(pickle.dumps(result)).table() == result.table()
    found = census(Hopfield(), neurons=6)
    assert pickle.loads(pickle.dumps(found)).table() == found.table()
    for run in Hopfield().fit(P).run(P[0]), BAM().fit(P, P).run(a=P[0]):
        assert pickle.loads(pickle.dumps(run))._repr_png_() == run._repr_png_()


def test_no_seed_is_a_new_seed_at_each_fit():
    crowded, X = random_patterns(0, 30, 60), random_patterns(1, 20, 60)
    for result in (
        lambda: Hopfield(seed=None).fit(crowded).recall(X),
        lambda: BAM("neuron", seed=None).fit(crowded, crowded).recall(a=X),
        lambda: Perceptron(seed=None, epochs=1).fit(X, range(20)).scores(X),
        lambda: [p.mean for p in capacity(Hopfield(), [30, 40, 50], trials=2, seed=None).points],
        lambda: census(Hopfield(), 9, samples=9, seed=None).largest()[0].state,
    ):
        assert not np.array_equal(result(), result())
    net = Hopfield(seed=None).fit(crowded)
    assert net.recall(X).tolist() == [net.recall(x).tolist() for x in X]


@pytest.mark.parametrize("name", ["net", "net.npz", "net.v2"])
def test_load_finds_what_save_wrote(name, tmp_path):
    net = Perceptron(seed=None).fit(P, ["a", "b", "c"])
    for path in tmp_path / name, str(tmp_path / name):
        net.save(path)
        assert np.array_equal(Perceptron.load(path).scores(P), net.scores(P))
