"""The Hopfield tab. Its Rule menu also offers the modern network and the student's own classes."""

from typing import Annotated, Literal

from hebblab import limits
from hebblab.core.settings import Section, seed_setting, setting
from hebblab.core.tab import Tab

RULES = {
    "hebb": "Hebb",
    "storkey": "Storkey",
    "projection": "Projection",
    "modern": "Modern (softmax)",
}
UPDATES = {"random": "Random order", "sequential": "Row order", "synchronous": "All at once"}
TIES = {"keep": "Keeps its state", "on": "Turns on", "off": "Turns off"}
MODERN = {"rule": ["modern"]}


class Recall(Section):
    rule: Annotated[str, setting("Rule", place="main", labels=RULES, own="rules")] = "hebb"
    update: Annotated[
        str, setting("Update", place="main", labels=UPDATES, own="updates", unless=MODERN)
    ] = "random"
    beta: Annotated[
        float,
        setting("Sharpness β", "Lower values blend.", place="main", when=MODERN, ge=1e-9, le=1e6),
    ] = 1.0
    tie: Annotated[Literal["keep", "on", "off"], setting("A tie", labels=TIES, unless=MODERN)] = (
        "keep"
    )
    self_connections: Annotated[
        bool, setting("Self-connections", "Keep W's diagonal.", unless=MODERN)
    ] = False
    cut: Annotated[float, setting("Share of synapses cut", unless=MODERN, ge=0, le=1)] = 0.0


class HopfieldSettings(Recall):
    temperature: Annotated[
        float, setting("Temperature", "T = 1/β", unless=MODERN, ge=0, le=100)
    ] = 0.0
    max_sweeps: Annotated[int, setting("Sweep limit", ge=1, le=limits.SWEEPS)] = 50
    seed: Annotated[int, seed_setting(unless=MODERN)] = 0


TAB = Tab(
    __package__,
    "Hopfield",
    ("model.py", "network.py", "fast.py", "../../core/memory.py", "../modern/model.py"),
    HopfieldSettings,
    position=2,
    generic=False,
    memory=Recall,
    public={"Hopfield": "network", "learning_rule": "own", "update_rule": "own", "memory": "own"},
)
