"""Everything a checkout needs, from nothing but Python 3.11+ and Node 20.6+.

python run.py [--port N] [--no-browser]   build the page and open it
python run.py test [pytest options]       linters, type checkers and all the tests
python run.py bench [names]               the timings in docs/speed.md
python run.py build                       only build
"""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Hebb Lab needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ".")

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
NEEDS_NODE = "Building Hebb Lab's page needs Node 20.6 or newer."
IN_PARALLEL = ["--numprocesses=logical", "--maxprocesses=4", "--dist=worksteal"]
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def call(*command: str, **environment: str) -> None:
    program = shutil.which(command[0])
    if not program:
        sys.exit(f"{command[0]} was not found. {NEEDS_NODE}")
    try:
        done = subprocess.run([program, *command[1:]], cwd=ROOT, env=os.environ | environment)
    except KeyboardInterrupt:
        sys.exit(130)
    if done.returncode:
        sys.exit(done.returncode)


def succeeds(*command: str) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def make_venv() -> None:
    """Also mends one that was left half made, or whose Python has since been removed."""
    if succeeds(PYTHON, "-m", "pip", "--version"):
        return
    # Unlike venv.create, the command uses symlinks where it should. Some Pythons can't be copied.
    if subprocess.run([sys.executable, "-m", "venv", "--clear", VENV]).returncode:
        sys.exit(f"Could not make {VENV}. On Debian or Ubuntu, install python3-venv and try again.")


def check_node() -> None:
    node = shutil.which("node")
    if not node:
        sys.exit(f"node was not found. {NEEDS_NODE}")
    version = subprocess.run([node, "--version"], capture_output=True, text=True).stdout.strip()
    if [int(number) for number in re.findall(r"\d+", version)] < [20, 6]:
        sys.exit(f"{NEEDS_NODE} This is {version}.")


def when_changed(source: str, stamp: Path, command: Sequence[str]) -> None:
    wanted = (ROOT / source).read_bytes()
    if not stamp.exists() or stamp.read_bytes() != wanted:
        stamp.unlink(missing_ok=True)  # a failure may leave neither the old nor the new
        call(*command)
        stamp.write_bytes(wanted)


def install(extras: str) -> None:
    make_venv()
    target = f".[{extras}]" if extras else "."
    command = [PYTHON, "-m", "pip", "install", "--quiet", "--editable", target]
    when_changed("pyproject.toml", VENV / f"installed-{extras}", command)


def build(python: str = sys.executable) -> None:
    check_node()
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
    files = sorted(path.relative_to(ROOT).as_posix() for path in ROOT.glob("tests/*/*.test.ts"))
    if files:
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
        call(PYTHON, "-m", "pytest", *IN_PARALLEL, *arguments)
    elif task == "bench":
        call("npm", "ci", "--ignore-scripts", "--prefix", "bench")
        call(PYTHON, "bench/main.py", *arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
