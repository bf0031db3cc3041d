"""Patterns that are switched off, the choice of which to store, and probes."""

import json
from itertools import combinations

import numpy as np
import pytest

from asking import ask, opened, parts
from facts import FONT, random_patterns, rows_of, signs
from hebblab import Hopfield, load_lesson, read_patterns
from hebblab.experiments import choosing, noise_tolerance


def letters(names, off=""):
    return [{"name": c, "rows": FONT[c], "off": c in off} for c in names]


@pytest.mark.parametrize("model", ["applet", "hopfield", "hamming"])
def test_a_pattern_that_is_off_is_as_good_as_removed(model):
    probes = [{"rows": FONT[c]} for c in "TBX"] + [{"rows": ["#"]}]
    with_off, without = (
        parts("patterns.probe", lesson=opened(model=model, patterns=stored, probes=probes))
        for stored in (letters("BTRX", off="B"), letters("TRX"))
    )
    said = [part["sentence"] for part in with_off]
    assert said == [part["sentence"] for part in without]
    assert (said[0], said[2]) == ("Recalled T.", "Recalled X.")
    assert said[3] == "It is 1×1, and the patterns are 5×7."


def test_a_probe_ends_as_the_same_input_does():
    probes = [rows_of(p) for p in random_patterns(0, 8, 7, 5)]
    page = opened(model="hopfield", patterns=letters("ABCDE"), probes=[{"rows": p} for p in probes])
    for probe, found in zip(page["probes"], parts("patterns.probe", lesson=page), strict=True):
        alone = ask("hopfield.run", lesson=page | {"input": probe["rows"]})
        assert found["sentence"] == alone["verdict"]["sentence"]
        assert np.array_equal(found["output"], alone["state"])


def test_python_sees_only_what_is_on(tmp_path):
    pairs = [{"name": c, "a": FONT[c], "b": FONT[c], "off": c == "A"} for c in "AB"]
    lesson = {"hebblab": 1, "patterns": letters("AB", off="A"), "bam": {"pairs": pairs}}
    for model in "hopfield", "bam":
        (tmp_path / "l.json").write_text(json.dumps(lesson | {"model": model}))
        assert load_lesson(tmp_path / "l.json").names == ["B"]
    with pytest.raises(ValueError, match="all of patterns are off"):
        opened(patterns=letters("AB", off="AB"))


@pytest.mark.parametrize("count", [1, 3, 9])
def test_the_most_and_least_orthogonal_are_the_true_extremes(count):
    P = random_patterns(1, 9, 4, 5)

    def total(members):
        return sum(abs((P[i] * P[j]).sum()) for i, j in combinations(members, 2))

    found = ask("patterns.extremes", patterns=list(np.int8(126 * P)), present=[0], count=count)
    every = [total(members) for members in combinations(range(9), count)]
    assert [total(found[end]["members"]) for end in ("most", "least")] == [min(every), max(every)]


def test_among_too_many_sets_a_planted_one_is_still_found():
    P = random_patterns(2, 200, 64)
    planted = [5, 50, 90, 120, 160, 199]
    P[planted] = P[5]
    assert not choosing.can_try_all(200, 6)
    assert choosing.cheapest(-choosing.likeness(P), 6) == planted


def test_curves_take_the_names_of_their_patterns(tmp_path):
    (tmp_path / "digits.txt").write_text(
        "\n".join(f"digit {c}\n" + "\n".join(FONT[c]) for c in "37")
    )
    patterns = read_patterns(tmp_path / "digits.txt")
    assert np.array_equal(patterns[0], signs(FONT["3"]))
    study = noise_tolerance(
        Hopfield(), [2], flips=[1], each_pattern=True, trials=1, patterns=patterns
    )
    assert [point.curve.split(", ")[-1] for point in study.points] == ["digit 3", "digit 7"]
