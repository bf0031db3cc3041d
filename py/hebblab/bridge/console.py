"""Running the student's code in the Python panel."""

import ast
import inspect
import linecache
import traceback
from contextlib import redirect_stderr, redirect_stdout, suppress
from itertools import count
from typing import Any, TypedDict

import numpy as np

import hebblab
from hebblab.bridge.exchange import STUDENT_FILE
from hebblab.bridge.output import Output
from hebblab.core.lesson import Lesson
from hebblab.core.messages import operation
from hebblab.lessons.format import TABS
from hebblab.models.hopfield import own

variables: dict[str, Any] = {"__name__": "__main__"}
runs = count(1)


class Problem(TypedDict):
    line: int | None
    text: str


class Finished(TypedDict):
    problem: Problem | None
    rules: list[str]  # the student's learning rules and memories
    updates: list[str]


@operation
async def run(code: str, lesson: Lesson, refresh: bool) -> Finished:
    """`refresh` reads the page's variables anew. A console line keeps those of the last run."""
    output = Output()
    if refresh or "np" not in variables:
        variables.update(page_variables(lesson))
    variables.update(show=output.show, plot=output.plot)
    name = f"{STUDENT_FILE} {next(runs)}>"
    linecache.cache[name] = len(code), None, code.splitlines(True), name
    problem = None
    with redirect_stdout(output), redirect_stderr(output):
        try:
            output.display(await evaluate(code, name))
        except BaseException as error:  # exit() too
            problem = describe(error, name)
    return {
        "problem": problem,
        "rules": [*own.RULES, *own.MEMORIES],
        "updates": list(own.UPDATES),
    }


def page_variables(lesson: Lesson) -> dict[str, Any]:
    space = TABS[lesson.model].workspace(lesson)
    found = {name: getattr(hebblab, name) for name in hebblab.__all__}
    found |= {"np": np, "lesson": space, "pairs": TABS["bam"].workspace(lesson).patterns}
    for name in "patterns", "names", "x", "net":
        found[name] = None
        with suppress(Exception):  # such as a rule that this very code is about to define or mend
            found[name] = getattr(space, name)
    return found


async def evaluate(code: str, name: str) -> Any:
    """Run the code, with `await` allowed, and return the value of a final expression."""
    module, value = ast.parse(code, name), None
    pieces: list[tuple[Any, str]] = [(module, "exec")]
    if module.body and isinstance(last := module.body[-1], ast.Expr):
        module.body.pop()
        pieces.append((ast.Expression(last.value), "eval"))
    for tree, mode in pieces:
        compiled = compile(tree, name, mode, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        value = eval(compiled, variables)
        if compiled.co_flags & inspect.CO_COROUTINE:
            value = await value
    return value


def describe(error: BaseException, name: str) -> Problem:
    """The student's own lines and the error, without the frames of libraries."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.filename.startswith(STUDENT_FILE)][-8:]
    places = [(frame.lineno, frame.line) for frame in own]
    line = next((frame.lineno for frame in reversed(own) if frame.filename == name), None)
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename == name:
        places, line, message = [(error.lineno, error.text)], error.lineno, error.msg
    where = "".join(f"Line {number}: {(text or '').strip()}\n" for number, text in places)
    return {"line": line, "text": f"{where}{type(error).__name__}: {message[:2000]}"}
