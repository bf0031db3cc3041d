"""A run's verdict is true, and is worded so that it can't be misread."""

import random
from itertools import product

import numpy as np
import pytest

from asking import ask, opened, parts
from facts import random_patterns
from hebblab import BAM, Hopfield, Memory, ModernHopfield, Pictures, learning_rule, update_rule
from hebblab.core.letters import LETTERS, NAMES
from hebblab.experiments import census

T, R, X = LETTERS


def random_picks(W, s, rng):
    for i in rng.integers(len(s), size=len(s)):
        s[i] = np.sign(W[i] @ s) or s[i]
    return s


def one_pick(W, s, rng):
    i = rng.integers(len(s))
    s[i] = np.sign(W[i] @ s) or s[i]
    return s


def picks_without_rng(W, s, rng):
    for i in random.choices(range(len(s)), k=len(s)):
        s[i] = np.sign(W[i] @ s) or s[i]
    return s


def together(W, s, rng):
    return np.where(W @ s >= 0, 1, -1)


@pytest.mark.parametrize("rule", [random_picks, one_pick, picks_without_rng])
def test_a_rule_that_picks_at_random_is_not_settled_by_one_quiet_sweep(rule):
    random.seed(0)
    update_rule(rule)
    for seed in range(40):
        x = np.array(R).ravel()
        x[np.random.default_rng(seed).permutation(35)[:4]] *= -1
        run = Hopfield(update=rule.__name__, seed=seed, max_sweeps=2000).fit(LETTERS).run(x)
        assert run.verdict.describe(NAMES) == "R"


@pytest.mark.parametrize("rule", [random_picks, one_pick])
def test_a_rule_that_picks_at_random_gives_a_batch_the_same_answers(rule):
    update_rule(rule)
    net = Hopfield(update=rule.__name__).fit(random_patterns(0, 8, 30))
    X = random_patterns(1, 12, 30)
    assert net.recall(X).tolist() == [net.recall(x).tolist() for x in X]


@pytest.mark.parametrize("Base", [Memory, Hopfield])
def test_nor_is_a_class_that_picks_at_random(Base):
    class OnePick(Base):
        def sweep(self, S, t):
            W = self.P.T @ self.P
            return np.array([one_pick(W, s.astype(int), np.random.default_rng(t)) for s in S])

    net = OnePick().fit(LETTERS)
    net.max_sweeps = 1000
    X = np.ravel(R) * (1 - 2 * np.eye(35))[::4]
    assert [net.run(x).verdict.describe(NAMES) for x in X] == ["R"] * len(X)
    assert net.score(X, [R] * len(X)) == 1


def test_a_random_rule_may_rest_where_the_field_disagrees():
    @update_rule
    def only_off(W, s, rng):
        s[rng.integers(len(s))] = -1
        return s

    net = Hopfield(update="only_off", max_sweeps=500).fit([[1, 1, -1, -1], [1, -1, 1, -1]])
    run = net.run([1, 1, -1, -1])
    assert (run.ending, run.state.tolist()) == ("spurious", [-1] * 4)
    assert not net.stable().any()


def test_wandering_back_to_a_state_is_no_cycle():
    @update_rule
    def wander(W, s, rng):
        s[rng.integers(len(s))] *= -1
        return s

    assert Hopfield(update="wander").fit([[1, -1, 1]]).run([1, 1, 1]).ending == "limit"


def test_a_cycle_is_named_by_its_length():
    @update_rule
    def roll(W, s, rng):
        return np.roll(s, 1)

    run = Hopfield(update="roll").fit([[1] * 5]).run([1, -1, -1, -1, -1])
    assert run.verdict.sentence("A") == "It never settles: this is a 5-cycle, going round 5 states."
    # There are 14 necklaces of six black or white beads, two of them of one colour.
    found = census(Hopfield(update="roll"), neurons=6)
    assert (found.fixed_points, found.cycles) == (2, 12)
    assert sorted(a.verdict.length for a in found.largest()) == [0, 0, 2, 3, 3, *[6] * 9]


@pytest.mark.parametrize("update", ["synchronous", "sequential", "together"])
@pytest.mark.parametrize("seed", range(3))
def test_a_census_finds_the_cycles_of_lopsided_weights(update, seed):
    W = np.random.default_rng(seed).normal(size=(8, 8)) * (1 - np.eye(8))

    @learning_rule
    def lopsided(P):
        return W

    def after(s):
        s = np.array(s)
        for i in range(8) if update == "sequential" else [slice(None)]:
            s[i] = np.sign(W[i] @ s)
        return tuple(s)

    basins = {}
    for s in product([-1, 1], repeat=8):
        path = [s]
        while (s := after(s)) not in path:
            path.append(s)
        loop = frozenset(path[path.index(s) :])
        basins[loop] = basins.get(loop, 0) + 1
    update_rule(together)
    found = census(Hopfield("lopsided", update), neurons=8).largest()
    assert sorted((a.verdict.length or 1, a.basin) for a in found) == sorted(
        (len(loop), basin) for loop, basin in basins.items()
    )


def test_the_modern_network_names_what_is_mostly_one_pattern():
    net = ModernHopfield(beta=0.2).fit(LETTERS)
    assert net.run(R).verdict.sentence(NAMES) == "Recalled R."
    assert net.stable().all()
    assert not ModernHopfield(beta=0.01).fit(LETTERS).stable().any()
    assert ModernHopfield(beta=0.2).fit([*LETTERS, R]).run(R).ending == "pattern"


def test_the_modern_network_counts_all_of_a_blend():
    P = random_patterns(0, 30, 50)
    verdict = ModernHopfield(beta=1e-4).fit(P).run(P[0]).verdict
    assert verdict.describe(list(map(str, range(30)))) == "a mixture of 30 patterns"
    half = ModernHopfield().fit(LETTERS).run(np.where(T == X, T, 0))
    assert half.verdict.describe(NAMES) == "a mixture of T and X"


@pytest.mark.parametrize("side", [6, 100])
def test_the_modern_energy_is_flat_at_a_stored_picture(side):
    photos = np.random.default_rng(0).uniform(-1, 1, (3, side, side))
    net = ModernHopfield(beta=3).fit(photos)
    for picture in photos:
        assert set(net.run(picture).energies) == {0}
    assert set(ModernHopfield().fit(LETTERS).run(R).energies) == {0}


def test_the_modern_network_refuses_brightness():
    brightness = np.random.default_rng(0).random((2, 4, 4))
    with pytest.raises(ValueError, match=r"pass 1 - 2 \* pictures"):
        ModernHopfield().fit(brightness)
    with pytest.raises(ValueError, match="brightness from 0 to 255"):
        ModernHopfield().fit(255 * brightness)
    dark = ModernHopfield(beta=20).fit(Pictures(brightness))
    assert dark.stable().all()
    with pytest.raises(ValueError, match="The input must run from −1"):
        dark.recall(255 * brightness[0])
    lesson = opened(patterns=[{"rows": ["#+"]}], hopfield={"rule": "modern"})
    assert ask("hopfield.run", lesson=lesson)["verdict"]["sentence"] == "Recalled 1."


def test_a_mixture_says_which_part_is_inverse():
    verdict = Hopfield().fit(LETTERS).run(np.sign(-T + R + X)).verdict
    assert verdict.describe(NAMES) == "a mixture of R, X and the inverse of T"


@pytest.mark.parametrize("seed", range(5))
def test_with_a_temperature_the_verdict_says_whether_the_letter_is_there(seed):
    cool, hot = (Hopfield(temperature=t, seed=seed).fit(LETTERS).run(R) for t in (0.2, 5))
    assert cool.verdict.sentence(NAMES).startswith("At this temperature it hovers near R, with")
    assert hot.ending == "lost"
    for run in cool, hot:
        means = [(run.steps[-20:] * letter).mean() for letter in LETTERS]
        assert run.verdict.overlap == pytest.approx(np.abs(means).max())


@pytest.mark.parametrize("sweeps", [1, 7, 50])
def test_the_tab_judges_a_warm_run_as_python_does(sweeps):
    settings = {"temperature": 0.6, "max_sweeps": sweeps}
    lesson = opened(hopfield=settings)
    run = Hopfield(**settings).fit(LETTERS).run(np.sign(lesson["input"]))
    *_, last = parts("hopfield.run", lesson=lesson)
    assert last["verdict"]["sentence"] == run.verdict.sentence(NAMES)


def test_a_cue_that_is_all_unknown_is_not_spurious():
    assert BAM().fit(LETTERS, LETTERS).run(a=0 * R).ending == "blank"
    assert Hopfield().fit(LETTERS).run(0 * R).ending == "blank"
    answer = ask("bam.run", lesson=opened(bam={"a": ["?" * 12] * 12}))
    assert answer["verdict"]["sentence"] == "There is nothing to go on: every pixel is unknown."


def test_a_warm_mixture_is_not_taken_for_one_of_its_parts():
    P = random_patterns(3, 3, 1000)
    run = Hopfield(temperature=0.1, max_sweeps=10).fit(P).run(np.sign(P[0] - P[1] + P[2]))
    assert "near a mixture of A, C and the inverse of B" in run.verdict.sentence("ABC")
    assert run.verdict.overlap > 0.95


def test_a_subclass_with_its_own_step_is_run_by_it():
    class Contrary(Hopfield):
        def step(self, S):
            return -super().step(S)

    P = random_patterns(0, 2, 40)
    net = Contrary().fit(P)
    assert net.run(P[0]).verdict.describe("AB") == "a 2-cycle"
    assert not net.stable().any()
