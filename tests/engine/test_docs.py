"""The examples and tables in the docs are true. The HTML ones run in tests/page."""

import re

import pytest

from facts import ROOT
from hebblab import limits
from hebblab.lessons import format as lesson

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(language):
    text = "\n".join(page.read_text("utf-8") for page in PAGES)
    return re.findall(rf"```{language}\n(.*?)```", text, re.S)


@pytest.mark.parametrize("code", examples("python"), ids=lambda _: "")
def test_a_python_example_passes_its_own_asserts(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "assert " in code
    exec(code, {})


@pytest.mark.parametrize("text", examples("json"), ids=lambda _: "")
def test_a_json_example_is_a_lesson(text):
    assert lesson.parse(text).hebblab == 1


def test_every_limit_is_listed_with_its_value():
    rows = re.findall(r"\| ([\d,]+) +\| `(\w+)`", (ROOT / "docs" / "limits.md").read_text("utf-8"))
    listed = {name: int(value.replace(",", "")) for value, name in rows}
    assert listed == {name: value for name, value in vars(limits).items() if name.isupper()}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = (page.parent / path if path else page).read_bytes().lower()
        assert not heading or f"# {heading.replace('-', ' ')}\n".encode() in target
