"""The applet's tab. It has no settings."""

from hebblab.core.settings import Section
from hebblab.core.tab import Tab

TAB = Tab(
    __package__,
    "Applet",
    ("model.py", "fast.py"),
    position=1,
    generic=False,
    reading="levels",
    memory=Section,
    public={"Associator": "model"},
)
