"""'Show the code': the source behind a tab, and a short script that does what the tab shows."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from hebblab.experiments.handlers import call_of
from hebblab.lessons.format import Lesson, convert
from hebblab.lessons.workspace import configured, hopfield_from
from hebblab.models.applet.model import Associator
from hebblab.models.bam.model import BAM
from hebblab.models.perceptron.model import Perceptron


def made(net: Any) -> str:
    """The call that makes a model, without the settings that are at their defaults."""
    plain = {} if isinstance(net, Associator) else vars(type(net)())
    settings = [f"{k}={v!r}" for k, v in vars(net).items() if k in plain and v != plain[k]]
    return f"{type(net).__name__}({', '.join(settings)})"


def applet(lesson: Lesson) -> str:
    return """from hebblab import Associator

net = Associator().fit(patterns)
print(net.response(x))
show(net.recall(x))
"""


def hopfield(lesson: Lesson) -> str:
    net = hopfield_from(lesson.hopfield)
    return f"""from hebblab import {type(net).__name__}

net = {made(net)}.fit(patterns)
run = net.run(x)
print(run.ending, run.verdict.describe(names), sep=": ")
show(run.steps)
plot(run.energies, xlabel="Sweep", ylabel="Energy")
"""


def bam(lesson: Lesson) -> str:
    return f"""from hebblab import BAM

As, Bs = patterns
net = {made(configured(BAM, lesson.bam))}.fit(As, Bs)
run = net.run(**x)
print(run.ending, run.verdict.describe(names), sep=": ")
for step in run.steps:
    show(step.a, step.b, title=step.kind)
"""


def perceptron(lesson: Lesson) -> str:
    return f"""from hebblab import Perceptron

net = {made(configured(Perceptron, lesson.perceptron))}.fit(patterns, names)
data = lesson.data
if len(data.test):
    right = net.predict(data.grey(data.test)) == data.labels[data.test]
    print(f"Test accuracy: {{right.mean():.1%}}")
plot([epoch["loss"] for epoch in net.progress.history], xlabel="Epoch", ylabel="Loss")
"""


def experiments(lesson: Lesson) -> str:
    function, networks, options = call_of(lesson)
    pictures = {"patterns": "patterns"} if lesson.experiments.source == "own" else {}
    pictures = pictures or {"patterns": "pairs[0]", "partners": "pairs[1]"}
    arguments = ", ".join(
        f"{name}={pictures[name] if isinstance(value, np.ndarray) else repr(value)}"
        for name, value in options.items()
        if isinstance(value, np.ndarray) or value not in ([], None)
    )
    call = f"for net in networks:\n    print(census(net, {arguments}))"
    if function != "census":
        call = f"study = {function}(networks, {arguments})\nplot(study)"
    return f"""from hebblab import {", ".join(sorted({type(net).__name__ for net in networks}))}
from hebblab.experiments import {function}

networks = [{", ".join(map(made, networks))}]
{call}
"""


VIEWS: dict[str, tuple[Callable[[Lesson], str], str]] = {
    "applet": (applet, "models/applet/model"),
    "hopfield": (
        hopfield,
        "models/hopfield/model models/hopfield/rules models/hopfield/fast models/modern/model",
    ),
    "bam": (bam, "models/bam/model"),
    "perceptron": (perceptron, "models/perceptron/backprop models/perceptron/model"),
    "experiments": (experiments, "experiments/curves experiments/study experiments/attractors"),
}


def show(lesson: dict[str, Any]) -> dict[str, Any]:
    parsed = convert(lesson)
    script, modules = VIEWS[parsed.model]
    package = Path(__file__).parents[1]
    return {
        "script": script(parsed),
        "sources": {f"{m}.py": (package / f"{m}.py").read_text("utf-8") for m in modules.split()},
    }
