import base64
import json
import zlib

import jsonschema
import numpy as np
import pytest

from facts import FIXTURES, ROOT, rows_of
from hebblab import Hopfield, limits, load_lesson
from hebblab.lessons import format as lesson

GUIDED = sorted((ROOT / "static" / "lessons").glob("*.json"))
SMALL = {"hebblab": 1, "patterns": [{"rows": ["#.", ".#"]}]}


def link(text):
    return base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")


@pytest.mark.parametrize("path", GUIDED + sorted(FIXTURES.glob("v1/*.json")), ids=lambda p: p.name)
def test_shipped_and_saved_lessons_open_and_fit_the_schema(path):
    data = json.loads(path.read_bytes())
    jsonschema.validate(data, lesson.schema())
    assert load_lesson(path).settings.title == data.get("title", "")


def test_the_schema_refuses_what_the_reader_refuses():
    for wrong in {"colour": 1}, {"input": ["#x"]}, {"hopfield": {"tie": "up"}}:
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(SMALL | wrong, lesson.schema())


def test_the_guided_lessons_show_what_they_say():
    one, fourth, downhill, false, better, both, *_ = map(load_lesson, GUIDED)
    assert np.array_equal(one.net.recall(one.x), one.patterns[1])
    assert not np.array_equal(fourth.net.recall(fourth.x), fourth.patterns[1])
    assert downhill.net.run(downhill.x).verdict.describe(downhill.names) == "X"
    assert false.net.run(false.x).ending == "mixture"
    assert better.net.stable().sum() <= 2
    assert Hopfield("projection").fit(better.patterns).stable().all()
    assert both.net.run(**both.x).ending == "pattern"


def test_a_typed_lesson_loads_in_one_call():
    typed = load_lesson(FIXTURES / "v1" / "typed.json")
    assert typed.names == ["T"]
    assert typed.x.tolist() == [[3, 1, 3], [-3, 3, -1], [-3, -3, -3]]
    assert rows_of(typed.net.recall(typed.x)) == ["###", ".#.", ".#."]


@pytest.mark.parametrize("tab", [name for name in lesson.SECTIONS if name != "experiments"])
def test_the_page_and_python_have_the_same_defaults(tab):
    model, section = lesson.TABS[tab].workspace.model(), lesson.SECTIONS[tab]()
    differences = {
        name: (value, getattr(section, name))
        for name, value in model.get_params().items()
        if value != getattr(section, name)
    }
    # Stored lessons rely on the page's 50, and programs on Python's 100. docs/formats.md says so.
    assert differences == ({"max_sweeps": (100, 50)} if tab == "hopfield" else {})


@pytest.mark.parametrize(
    ("change", "place"),
    [
        ({"hebblab": 2, "new": 1}, "newer format"),
        ({"colour": 1}, "unknown field `colour`"),
        ({"model": "hopfeild"}, "'hopfeild', at model"),
        ({"patterns": []}, "at patterns"),
        ({"patterns": [{"rows": ["##", "#"]}]}, r"Row 2 has 1 pixels.*patterns\[0\].rows"),
        ({"patterns": [{"rows": ["#"]}, {"rows": ["##"]}]}, r"patterns\[1\].rows is 2×1"),
        ({"input": ["#.", "o."]}, "Row 2 has 'o' in column 1.*at input"),
        ({"input": [[1, 2], [1, 1]]}, "Row 1 must be.*from −1 to 1"),
        ({"input": ["#"]}, "input is 1×1"),
        ({"hopfield": {"temperature": -1}}, "at hopfield.temperature"),
        ({"hopfield": {"rule": "heb"}}, "hopfield.rule is 'heb'"),
        ({"perceptron": {"network": "!"}}, "at perceptron.network"),
    ],
)
def test_a_mistake_is_named_with_its_place(change, place):
    with pytest.raises(ValueError, match=place):
        lesson.parse(json.dumps(SMALL | change))


def test_broken_json_and_links():
    with pytest.raises(ValueError, match="line 2, column 1"):
        lesson.parse('{"hebblab": 1\n"model": 1}')
    whole = link(json.dumps(SMALL))
    for length in range(len(whole) - 1):
        with pytest.raises(ValueError, match="cut short"):
            lesson.parse_link(whole[:length])


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda n: {"patterns": [{"rows": ["#" * n]}]}, limits.SIDE),
        (lambda n: {"patterns": [{"rows": ["#"]}] * n}, limits.PATTERNS),
        (lambda n: {"patterns": [{"rows": ["#" * 512] * 512}] * n}, 32),
        (lambda n: {"hopfield": {"max_sweeps": n}}, limits.SWEEPS),
        (lambda n: {"experiments": {"neurons": n}}, limits.EXPERIMENT_NEURONS),
    ],
)
def test_limits_from_both_sides(make, limit):
    assert lesson.parse(json.dumps(SMALL | make(limit))).hebblab == 1
    with pytest.raises(ValueError, match=str(limit)):
        lesson.parse(json.dumps(SMALL | make(limit + 1)))


def test_a_link_may_inflate_only_so_far():
    full = json.dumps(SMALL).ljust(limits.LINK_INFLATED_BYTES)
    assert lesson.parse_link(link(full)).patterns[0].name == "1"
    with pytest.raises(ValueError, match="unpacks to more than 4,000,000"):
        lesson.parse_link(link(full + " "))
