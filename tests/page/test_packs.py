"""Python's library comes in packs. No order of tabs, and no gap in a pack, may break a feature."""

import gzip
import io
import json
from zipfile import ZipFile

import pytest

from driver import Lab
from hebblab.export import SITE

CENSUS = {"model": "experiments", "experiments": {"kind": "census"}}


def choices(setting):
    return list(setting.get("x-labels") or setting["enum"])


def every_tab():
    kinds = json.loads((SITE / "lesson.schema.json").read_text("utf-8"))["$defs"]
    settings = [kind["properties"] for kind in kinds.values() if "properties" in kind]
    models = next(choices(s["model"]) for s in settings if "hebblab" in s)
    experiments = next(choices(s["kind"]) for s in settings if "trials" in s)
    tabs = [{"model": name} for name in models]
    quick = {"trials": 2, "stored": [3], "flips": [2]}
    return tabs + [
        {"model": "experiments", "experiments": {"kind": kind, **quick}} for kind in experiments
    ]


@pytest.mark.parametrize("order", [1, -1])
def test_no_tab_needs_the_library_pack(lab, site, order):
    for lesson in every_tab()[::order]:
        assert lab.load({"hebblab": 1, **lesson})["summary"]
    assert not [path for path in site.log if "library" in path]


def leave_out(site, part):
    """As if the build had not seen that these files are needed."""
    paths = [next(site.folder.glob(f"lab/assets/{pack}-*")) for pack in ("models", "library")]
    models, library = (ZipFile(io.BytesIO(gzip.decompress(p.read_bytes()))) for p in paths)
    kept = [(models, name) for name in models.namelist() if part not in name]
    later = [(models, name) for name in models.namelist() if part in name]
    later += [(library, name) for name in library.namelist()]
    for path, files in zip(paths, (kept, later), strict=True):
        with ZipFile(buffer := io.BytesIO(), "w") as pack:
            for source, name in files:
                pack.writestr(name, source.read(name))
        path.write_bytes(gzip.compress(buffer.getvalue(), 1))


@pytest.mark.parametrize("part", ["numpy/ma/", "numpy/random/_pcg64", "numpy/lib/_arraysetops"])
def test_a_module_missing_from_a_pack_costs_only_a_download(part, new_page, site):
    leave_out(site, part)
    page, warnings = new_page(library_pack=True), []
    page.on("console", lambda message: warnings.append(message.text))
    page.goto(site.lab)
    lab = Lab(page)
    assert "fixed points" in lab.load({"hebblab": 1, **CENSUS})["summary"]
    assert lab.load({"hebblab": 1, "model": "perceptron"})["summary"].startswith("Reached")
    assert [text for text in warnings if "library pack for " + part.replace("/", ".")[:-1] in text]
