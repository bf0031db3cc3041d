"""The tabs' operations, asked as the page asks them, and what their declarations give."""

import inspect
import json
import shutil
import subprocess
import sys
from io import BytesIO

import numpy as np
import pytest

import hebblab
from asking import ask, opened, parts, printed, received, send
from facts import FIXTURES, ROOT, random_patterns, rows_of
from hebblab import Hopfield, experiments, limits
from hebblab.bridge import facts
from hebblab.core.letters import LETTERS
from hebblab.experiments.tab import KINDS, MEMORIES
from hebblab.lessons.format import TABS, schema

NEAREST = """
@memory
class Nearest:
    def fit(self, patterns):
        self.stored = patterns

    def recall(self, x):
        return max(self.stored, key=lambda p: p @ x)
"""


def drawn(P):
    return [{"rows": rows_of(picture)} for picture in P]


def test_the_applet():
    lesson = opened()
    question = {"patterns": [p["rows"] for p in lesson["patterns"]], "input": lesson["input"]}
    P, I = np.reshape(LETTERS, (3, -1)), lesson["input"].ravel() / 42
    answer = ask("applet.answer", names=list("TRX"), **question)
    assert answer["verdict"] == {"kind": "pattern", "parts": [[1, 1]], "sentence": "Recalled R."}
    assert np.array_equal(ask("applet.weights", patterns=question["patterns"])["W"], P.T @ P)
    assert ask("applet.arithmetic", neuron=4, **question)["sum"] == (P.T @ P @ I)[4]


@pytest.mark.parametrize("rule", ["hebb", "storkey", "projection"])
def test_the_hopfield_tab_steps_through_the_run_that_python_gives(rule):
    lesson, net = opened(hopfield={"rule": rule}), Hopfield(rule).fit(LETTERS)
    run, sweeps = net.run(np.sign(lesson["input"])), parts("hopfield.run", lesson=lesson)
    states = [sweep["state"] for sweep in sweeps]
    assert np.array_equal(np.sign(states), run.steps)
    assert [sweep["energies"][-1] for sweep in sweeps] == pytest.approx(run.energies)
    assert np.array_equal(ask("hopfield.network", lesson=lesson)["W"], net.weights)
    frame = ask(
        "hopfield.frame", lesson=lesson, before=states[0], after=states[1], sweep=0, turns=1
    )
    assert frame["neuron"] == net.order(0)[0]
    assert frame["field"] == pytest.approx(net.weights[frame["neuron"]] @ run.steps[0].ravel())
    ground = ask("hopfield.landscape", lesson=lesson, first=0, second=1, states=states)
    assert ground["energies"][0, 0] == pytest.approx(net.energy(LETTERS[0]))
    assert ground["path"][-1] == [1, 0]


def test_the_bam_tab():
    passes = parts("bam.run", lesson=opened())
    assert [step["kind"] for step in passes] == ["cue", "forward", "feedback", "forward"]
    assert passes[-1]["verdict"]["sentence"] == "Recalled a→A."
    assert ask("bam.network", lesson=opened())["stable"] == [True] * 3


def test_the_hamming_tab_shows_its_scores_competing():
    lesson = opened()
    view = ask("hamming.view", lesson=lesson)
    bars, curves, table = view["figures"]
    agreeing = [(np.sign(lesson["input"]) == letter).sum() for letter in LETTERS]
    assert view["verdict"]["sentence"] == "Recalled R."
    assert np.array_equal(np.sign(view["output"]), LETTERS[1])
    assert (bars["labels"], bars["frames"][0]) == (list("TRX"), agreeing)
    assert np.flatnonzero(bars["frames"][-1]).tolist() == [1]
    assert len(view["rounds"]) == len(bars["frames"]) == len(curves["chart"]["curves"][0]["y"]) > 3
    assert [row[2] for row in table["rows"][1:]] == [35 - n for n in agreeing]


def test_a_long_competition_says_what_it_leaves_out():
    lesson = opened(patterns=drawn(random_patterns(0, 300, 8, 8)), hamming={"inhibition": 0.1})
    view = ask("hamming.view", lesson=lesson)
    bars, curves, table = view["figures"]
    assert len(view["rounds"]) == len(bars["frames"]) <= 200
    assert view["rounds"][-1] == f"Round {view['facts'][-1]['value']}"
    assert "the best 12 of 300, in " in curves["name"]
    assert len(table["rows"]) == 301


@pytest.mark.parametrize(
    ("keys", "hidden"),
    [
        ({}, False),
        ({"hide": ["python"]}, False),
        ({"hide": ["bam"]}, True),
        ({"hide": ["bam"], "hamming": {}}, False),
        ({"hide": ["bam"], "model": "hamming"}, False),
        ({"hide": ["hamming"], "hamming": {}}, True),
        (json.loads((FIXTURES / "v1" / "saved.json").read_text()), True),
    ],
)
def test_a_new_tab_does_not_sprout_in_a_lesson_that_chose_its_tabs(keys, hidden):
    assert opened(**keys)["hide"].count("hamming") == hidden


@pytest.mark.parametrize("model", MEMORIES)
@pytest.mark.parametrize("source", ["random", "own", "pairs"])
def test_a_trial_opens_in_its_models_tab_and_ends_as_it_did(model, source):
    settings = {"series": [{"rule": "modern"}, {"model": model}], "source": source}
    lesson = opened(experiments=settings | {"stored": [2], "flips": [3], "trials": 1})
    assert [c["y"] for c in ask("experiments.run", lesson=lesson)["study"]["curves"]] == [[1], [1]]
    assert ask("experiments.trial", lesson=lesson, curve=0, point=0)["hopfield"]["rule"] == "modern"
    trial = ask("experiments.trial", lesson=lesson, curve=1, point=0)
    assert trial["model"] == model
    if model == "applet":
        patterns = [pattern["rows"] for pattern in trial["patterns"]]
        answer = ask("applet.answer", patterns=patterns, input=trial["input"], names=["a", "b"])
    else:
        op = f"{model}.view" if TABS[model].generic else f"{model}.run"
        answer = ask(op, lesson=lesson | trial)
    assert answer["verdict"]["parts"] == [[0, 1]]


def test_the_census_tab():
    settings = {"kind": "census", "neurons": 7, "series": [{"update": "synchronous"}]}
    (found,) = ask("experiments.run", lesson=opened(experiments=settings))["censuses"]
    direct = experiments.census(Hopfield(update="synchronous"), neurons=7)
    assert found["sentence"] == (
        f"hebb, synchronous: {direct.fixed_points} fixed points and {direct.cycles} 2-cycles "
        "from all 128 states."
    )
    assert found["table"] == direct.table(["1", "2"])


def test_a_students_class_joins_the_tabs():
    assert "Nearest" in printed(NEAREST)[1]["rules"]
    series = {"series": [{"rule": "Nearest"}], "stored": [30], "flips": [20], "trials": 1}
    lesson = opened(hopfield={"rule": "Nearest"}, experiments=series, code=NEAREST)
    assert ask("hopfield.run", lesson=lesson)["verdict"]["sentence"] == "Recalled R."
    assert ask("hopfield.network", lesson=lesson)["stable"] == [True] * 3
    (curve,) = ask("experiments.run", lesson=lesson)["study"]["curves"]
    assert (curve["name"], curve["y"]) == ("Nearest", [1])
    trial = ask("experiments.trial", lesson=lesson, curve=0, point=0)
    assert trial["hopfield"]["rule"] == "Nearest"
    script = ask("code.show", lesson=lesson | {"model": "hopfield"})["script"]
    (figure,), _ = printed(script, model="hopfield")
    assert np.array_equal(figure["numbers"][0], LETTERS[1])


def test_running_the_code_again_replaces_the_rule():
    code = "@update_rule\ndef fill(W, s, rng):\n    return 0 * s + {}"
    for value in 1, -1:
        printed(code.format(value))
        lesson = opened(hopfield={"update": "fill"}, code=code)
        assert (np.sign(ask("hopfield.run", lesson=lesson)["state"]) == value).all()


@pytest.mark.parametrize("op", ["hopfield.run", "experiments.run"])
@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("", "Unknown rule 'heb'. Choose from: hebb, storkey, projection, modern"),
        ("print('hebb')", "Unknown rule 'heb'"),
        ("@learning_rule\ndef heb(P): ...", "Run the code first"),
    ],
)
def test_a_rule_is_blamed_on_the_code_only_if_it_is_there(op, code, advice):
    lesson = opened(hopfield={"rule": "heb"}, experiments={"series": [{"rule": "heb"}]}, code=code)
    with pytest.raises(ValueError, match=advice):
        ask(op, lesson=lesson)


@pytest.mark.parametrize(
    ("keys", "source", "line", "output"),
    [
        ({}, "models/applet/model.py", "A = W @ I", "[["),
        ({"model": "hopfield"}, "models/hopfield/model.py", "s[i] = sign(W[i] @ s", "pattern: R"),
        (
            {"model": "hopfield", "hopfield": {"rule": "modern"}},
            *("models/modern/model.py", "softmax", "pattern: R"),
        ),
        ({"model": "bam"}, "models/bam/model.py", "A.T @ B", "pattern: a→A"),
        ({"model": "hamming"}, "models/hamming/model.py", "y - ε * others", "pattern: R"),
        ({"model": "perceptron"}, "models/perceptron/model.py", "def epoch", "Test accuracy: 9"),
        (
            {"model": "experiments", "experiments": {"source": "pairs", "trials": 1}},
            *("experiments/curves.py", "def capacity", ""),
        ),
        (
            {"model": "experiments", "experiments": {"kind": "census", "neurons": 8}},
            *("experiments/attractors.py", "class Census", "Basin"),
        ),
    ],
)
def test_show_the_code_opens_on_the_model_and_its_script_runs(keys, source, line, output):
    code = ask("code.show", lesson=opened(**keys))
    assert next(iter(code["sources"])) == source
    assert line in code["sources"][source]
    messages, finished = printed(code["script"], **keys)
    assert finished["problem"] is None
    assert output in "".join(message.get("text", "") for message in messages)


def test_a_product_of_patterns_is_shown_as_the_matrix_that_it_is():
    P = np.reshape(LETTERS, (3, -1))
    code = "P = patterns.reshape(3, -1)\nshow(P.T @ P, x, P[:1] > 0)\nshow([[1]], kind='matrix')"
    (first, second), _ = printed(code)
    assert first["kinds"] + second["kinds"] == ["matrix", "picture", "picture", "matrix"]
    assert np.array_equal(first["pictures"][0], P.T @ P)
    assert np.array_equal(first["pictures"][1], opened()["input"])
    assert np.array_equal(first["numbers"][1], opened()["input"] / 42)
    assert np.array_equal(np.sign(first["pictures"][2]), P[:1])


@pytest.mark.parametrize("kind", [np.float32, np.float64])
def test_an_exported_matrix_reads_back_exactly(kind):
    W = np.array([[1e-9, -1 / 3, 0.1 + 0.2], [123456789.125, -0.0, 3e-30]], kind)
    assert np.array_equal(np.load(BytesIO(ask("exports.matrix", matrix=W, form="npy"))), W)
    text = ask("exports.matrix", matrix=W, form="csv")
    assert np.array_equal(np.loadtxt(text.splitlines(), delimiter=","), W)
    assert ask("exports.matrix", matrix=W.round(), form="python").startswith("[[0, 0, 0],")


def test_an_exported_picture_is_in_the_units_of_its_tab():
    picture = opened(patterns=[{"rows": ["#+?-."]}])["input"]
    assert ask("exports.picture", picture=picture, form="csv", levels=True) == "3,1,0,-1,-3\n"
    assert ask("exports.picture", picture=picture, form="rows", levels=False) == "#+?-.\n"
    array = np.load(BytesIO(ask("exports.picture", picture=picture, form="npy", levels=False)))
    assert array.tolist() == [[1, 1 / 3, 0, -1 / 3, -1]]


@pytest.mark.parametrize("model", ["applet", "hopfield", "bam"])
def test_a_sampled_w_says_so_and_the_whole_can_be_had(model):
    P = random_patterns(0, 2, 33, 33)
    pairs = [{"a": rows_of(p), "b": rows_of(p[:2])} for p in P]
    lesson = opened(model=model, patterns=drawn(P), bam={"pairs": pairs})
    if model == "applet":
        part = ask("applet.weights", patterns=[pattern["rows"] for pattern in lesson["patterns"]])
    else:
        part = ask(f"{model}.network", lesson=lesson)
    A = P.reshape(2, -1)
    W = {"applet": A.T @ A, "hopfield": (A.T @ A - 2 * np.eye(1089)) / 1089, "bam": A.T @ A[:, :66]}
    down, across = part["sample"]["step"]
    assert np.array_equal(part["W"], W[model][::down, ::across])
    assert part["sample"]["name"].startswith("Sample of W, 1 row in 3")
    assert part["sample"]["whole"]
    whole = ask("exports.weights", lesson=lesson, form="npy")
    assert np.array_equal(np.load(BytesIO(whole)), W[model])


def test_a_w_too_large_to_export_says_so():
    assert 2896**2 <= limits.EXPORT_NUMBERS < 2916**2
    lesson = opened(model="hopfield", patterns=drawn(random_patterns(0, 1, 54, 54)))
    sample = ask("hopfield.network", lesson=lesson)["sample"]
    assert not sample["whole"]
    assert "8,388,608 numbers" in sample["note"]
    with pytest.raises(ValueError, match="an export holds 8,388,608"):
        ask("exports.weights", lesson=lesson, form="csv")


@pytest.mark.parametrize("rule", ["storkey", "projection"])
def test_a_slow_fit_pauses_and_outlives_a_dropped_request(rule, monkeypatch):
    monkeypatch.setattr("hebblab.bridge.exchange.SLICE", 1e-4)
    lesson = opened(patterns=drawn(random_patterns(0, 120, 60, 60)), hopfield={"rule": rule})
    for request in {"op": "hopfield.run", "args": {"lesson": lesson}}, {}, {}:
        assert received(send({"job": -1} | request)) == {"parts": [], "done": False}
    send({"job": -1, "drop": True})
    assert ask("hopfield.run", lesson=lesson)["verdict"]["sentence"] == "Recalled 1."


def test_only_operations_can_be_asked_for():
    with pytest.raises(ValueError, match="is not an operation"):
        ask("hopfield.classes")


def test_every_condition_names_a_setting_and_values_that_it_can_have():
    conditions = 0
    for definition in schema()["$defs"].values():
        settings = definition["properties"]
        for setting in settings.values():
            assert setting.get("x-also", {}).keys() <= settings.keys()
            for hint in "x-when", "x-unless":
                for key, values in setting.get(hint, {}).items():
                    assert values and set(values) <= settings[key]["x-labels"].keys()
                    conditions += 1
            if "x-labels" in setting and "x-own" not in setting:
                assert set(setting["enum"]) == set(setting["x-labels"])
    assert conditions > 20
    beta = schema()["$defs"]["Series"]["properties"]["beta"]
    assert beta["x-when"] == {"rule": ["modern"], "model": ["hopfield"]}


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_an_experiments_controls_are_its_functions_parameters(kind):
    parameters = set(inspect.signature(getattr(experiments, kind.function)).parameters)
    assert set(kind.settings.split()) == parameters - {
        "networks",
        "network",
        "seed",
        "wait",
        "patterns",
    }


def test_the_typescript_has_every_tab_and_operation():
    source = json.loads(facts.facts())["typescript"]
    assert 'export type GenericTab = "hamming";' in source
    assert "  hamming: HammingSettings;" in source
    assert (
        '"hamming.view": {\n    request: {\n      lesson: LessonPart;\n    };\n    reply: View;'
        in source
    )
    assert "  verdict?: VerdictMessage;" in source
    assert " any" not in source.replace("// ", "") and "unknown" not in source


def test_a_model_is_one_folder(tmp_path):
    """A copy of the Hamming network's folder is a tab, a public name and a memory to study."""
    package = tmp_path / "hebblab"
    shutil.copytree(
        ROOT / "py" / "hebblab", package, ignore=shutil.ignore_patterns("site", "__pycache__")
    )
    (package / "models" / "twin").mkdir()
    for file in (package / "models" / "hamming").glob("*.py"):
        text = file.read_text("utf-8").replace("hamming", "twin").replace("Hamming", "Twin")
        (package / "models" / "twin" / file.name).write_text(text, "utf-8")
    code = """
from asking import ask, opened
from hebblab import Twin
from hebblab.bridge.facts import other_tabs, tabs, typescript

lesson = opened(model="twin", experiments={"series": [{"model": "twin"}], "trials": 1})
print(ask("twin.view", lesson=lesson)["verdict"]["sentence"])
print(ask("experiments.run", lesson=lesson)["study"]["curves"][0]["name"], tabs()[-1]["place"])
print('"twin.view"' in typescript(), "hebblab.models.twin.handlers" in other_tabs())
"""
    prelude = f"import sys; sys.path[:0] = {[str(tmp_path), str(ROOT / 'tests')]}"
    done = subprocess.run([sys.executable, "-c", prelude + code], capture_output=True, text=True)
    assert done.stdout.splitlines() == ["Recalled R.", "Twin menu", "True True"], done.stderr
    assert "Twin" not in hebblab.__all__


def test_the_first_screen_reads_no_tab_and_a_lesson_loads_no_model():
    code = """
import sys, numpy
from hebblab.bridge.exchange import call
dot = numpy.ones((1, 1))
call("applet.answer", {"patterns": [dot], "input": dot, "names": ["a"]})
print("msgspec" in sys.modules)
call("lessons.from_text", {"text": '{"hebblab": 1}'})
print(*[name for name in sys.modules if ".models." in name and name.endswith("model")])
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout.split() == ["False", "hebblab.models.applet.model"], done.stderr


@pytest.mark.parametrize("path", sorted(ROOT.glob("static/starters/*.py")), ids=lambda p: p.stem)
def test_a_starter_runs(path):
    messages, finished = printed(path.read_text("utf-8"))
    assert finished["problem"] is None
    assert messages


def test_a_students_class_keeps_a_setting_whose_control_is_hidden():
    code = """
@memory
class Soft(ModernHopfield):
    def __init__(self, beta=0.001):
        super().__init__(beta)
"""
    printed(code)
    answer = ask("hopfield.run", lesson=opened(hopfield={"rule": "Soft"}, code=code))
    assert answer["verdict"]["kind"] == "mixture"
