"""run.py on a machine that is not as it should be, and the server on a busy port."""

import importlib.util
import os
import runpy
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from browsing import ROOT
from hebblab import cli


@pytest.fixture
def run(tmp_path):
    """run.py, in an empty checkout."""
    spec = importlib.util.spec_from_file_location("run", shutil.copy(ROOT / "run.py", tmp_path))
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def test_a_half_made_venv_is_made_again(run):
    subprocess.run(
        [sys.executable, "-m", "venv", "--copies", "--without-pip", run.VENV], check=True
    )
    (run.VENV / "installed-dev").touch()
    run.make_venv()
    subprocess.run([run.PYTHON, "-m", "pip", "--version"], check=True)
    assert not (run.VENV / "installed-dev").exists()
    assert Path(run.PYTHON).is_symlink() == (os.name != "nt")

    (run.VENV / "installed-dev").touch()
    run.make_venv()
    assert (run.VENV / "installed-dev").exists()


def test_a_failed_install_is_tried_again_even_after_going_back(run):
    stamp = run.ROOT / "stamp"
    stamp.write_text("old")
    with pytest.raises(SystemExit):
        run.when_changed("run.py", stamp, [sys.executable, "-c", "raise SystemExit(1)"])
    assert not stamp.exists()


def test_an_old_python_is_named(monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 9, 6))
    monkeypatch.setattr(sys, "version", "3.9.6 (default)")
    with pytest.raises(SystemExit, match=r"3\.11 or newer, and this is 3\.9\.6"):
        runpy.run_path(str(ROOT / "run.py"))


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for node is a shell script")
def test_an_old_node_is_named(run, tmp_path, monkeypatch):
    (tmp_path / "node").write_text("#!/bin/sh\necho v18.19.0")
    (tmp_path / "node").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit, match=r"This is v18\.19\.0"):
        run.build()


def test_a_busy_port_is_refused():
    with socket.create_server(("127.0.0.1", 0)) as busy, pytest.raises(ValueError, match="in use"):
        cli.listen(busy.getsockname()[1])


@pytest.mark.parametrize(("platform", "reuses"), [("win32", False), ("linux", True)])
def test_windows_is_not_asked_to_share_a_port(monkeypatch, platform, reuses):
    monkeypatch.setattr(sys, "platform", platform)
    with cli.listen(0) as server:
        assert bool(server.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)) == reuses
