"""Everything a checkout needs, from nothing but Python 3.11+ and Node 20+.

python run.py [--port N] [--no-browser]   build the page and open it
python run.py test [pytest options]       linters, type checkers and all the tests
python run.py bench [names]               the timings in docs/speed.md
python run.py build                       only build
"""

import os
import shutil
import subprocess
import sys
import venv
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def call(*command: str, **environment: str) -> None:
    program = shutil.which(command[0])
    if not program:
        sys.exit(f"{command[0]} was not found. Building Hebb Lab's page needs Node 20 or newer.")
    try:
        done = subprocess.run([program, *command[1:]], cwd=ROOT, env=os.environ | environment)
    except KeyboardInterrupt:
        sys.exit(130)
    if done.returncode:
        sys.exit(done.returncode)


def when_changed(source: str, stamp: Path, command: Sequence[str]) -> None:
    wanted = (ROOT / source).read_bytes()
    if not stamp.exists() or stamp.read_bytes() != wanted:
        call(*command)
        stamp.write_bytes(wanted)


def install(extras: str) -> None:
    if not Path(PYTHON).exists():
        venv.create(VENV, with_pip=True)
    target = f".[{extras}]" if extras else "."
    command = [PYTHON, "-m", "pip", "install", "--quiet", "--editable", target]
    when_changed("pyproject.toml", VENV / f"installed-{extras}", command)


def build(python: str = sys.executable) -> None:
    stamp = ROOT / "node_modules" / ".installed"
    when_changed("package-lock.json", stamp, ["npm", "ci", "--ignore-scripts"])
    call("node", "runtime/build.mjs", HEBBLAB_PYTHON=python)


def check() -> None:
    call(PYTHON, "-m", "ruff", "check")
    call(PYTHON, "-m", "ruff", "format", "--check")
    call(PYTHON, "-m", "mypy")
    if (ROOT / ".importlinter").exists():
        call(str(Path(PYTHON).with_name("lint-imports")))
    call("npx", "biome", "ci", "--error-on-warnings")
    call("npx", "tsc")
    call("npx", "tsc", "--project", "app/offline")


def test_typescript() -> None:
    # Node 20 expands no globs, and with no file named it would look for tests everywhere.
    if files := sorted(
        path.relative_to(ROOT).as_posix() for path in ROOT.glob("tests/*/*.test.ts")
    ):
        call("node", "node_modules/tsx/dist/cli.mjs", "--test", *files)


def main(arguments: list[str]) -> None:
    task = arguments.pop(0) if arguments and not arguments[0].startswith("-") else "serve"
    extras = {"serve": "", "build": "", "test": "dev", "bench": "dev,bench"}
    if task not in extras or (task == "serve" and {"-h", "--help"} & set(arguments)):
        sys.exit(__doc__)
    install(extras[task])
    build(PYTHON)
    if task == "serve":
        call(PYTHON, "-m", "hebblab", *arguments)
    elif task == "test":
        check()
        test_typescript()
        call(PYTHON, "-m", "pytest", *arguments)
    elif task == "bench":
        call("npm", "ci", "--ignore-scripts", "--prefix", "bench")
        call(PYTHON, "bench/main.py", *arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
