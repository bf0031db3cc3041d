import shutil
import subprocess
import sys

import pytest

from hebblab import export
from hebblab.export import export_file, export_folder


def test_a_folder_is_refreshed_but_other_files_are_never_touched(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    export_folder(tmp_path, None)
    export_folder(tmp_path, '{"hebblab": 1, "title": "Second"}')
    assert "Second" in (tmp_path / "index.html").read_text("utf-8")
    (tmp_path / "index.html").write_text("edited")
    with pytest.raises(ValueError, match=r"changed since: index.html"):
        export_folder(tmp_path, None)
    assert [(tmp_path / n).read_text() for n in ("notes.txt", "index.html")] == ["mine", "edited"]


def test_a_folder_with_someone_elses_page_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(ValueError, match="Nothing was written"):
        export_folder(tmp_path, None)
    assert [path.name for path in tmp_path.iterdir()] == ["index.html"]


def test_a_folder_has_only_names_that_every_host_serves(tmp_path):
    export_folder(tmp_path, None)
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert {path.suffix for path in files} == {".html", ".js", ".json", ".bin", ".txt"}
    assert not [path for path in files if path.name.startswith(("_", "."))]


def test_a_stray_file_in_the_built_site_is_not_exported(tmp_path, monkeypatch):
    monkeypatch.setattr(export, "SITE", shutil.copytree(export.SITE, tmp_path / "site"))
    (tmp_path / "site" / "lessons" / ".DS_Store").touch()
    export_folder(tmp_path / "out", None)
    assert {path.suffix for path in (tmp_path / "out" / "lessons").iterdir()} == {".json"}


def test_a_single_file_replaces_only_itself(tmp_path):
    target = tmp_path / "lab.html"
    export_file(target, None)
    export_file(target, None)
    assert target.stat().st_size <= 16e6
    target.write_bytes(target.read_bytes().replace(b"<title>Hebb", b"<title>My"))
    with pytest.raises(ValueError, match="not an unchanged export"):
        export_file(target, None)


def test_the_command_refuses_a_bad_lesson(tmp_path):
    (tmp_path / "bad.json").write_text('{"hebblab": 1, "patern": []}')
    command = [sys.executable, "-m", "hebblab", "export", "out", "--lesson", "bad.json"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert "bad.json" in done.stderr and "`patern`" in done.stderr
    assert not (tmp_path / "out").exists()
