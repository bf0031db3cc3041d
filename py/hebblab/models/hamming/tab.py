"""The Hamming network's tab, in the menu. The page draws it from what `handlers.view` returns."""

from typing import Annotated

from hebblab.core.settings import Section, setting
from hebblab.core.tab import Tab


class HammingSettings(Section):
    inhibition: Annotated[
        float,
        setting("Inhibition", "ε, as a share of 1/K. Less is slower.", place="main", ge=0.01, le=1),
    ] = 0.5


TAB = Tab(
    __package__,
    "Hamming",
    ("model.py", "fast.py"),
    HammingSettings,
    memory=Section,
    public={"Hamming": "model"},
)
