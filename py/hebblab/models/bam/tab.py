"""The BAM's tab. It stores pairs of its own, not the patterns that the other tabs share."""

from typing import Annotated, Literal

from msgspec import Meta

from hebblab import limits
from hebblab.core import letters
from hebblab.core.lesson import check_sizes, check_some_on, number_the_unnamed
from hebblab.core.messages import Picture
from hebblab.core.settings import Name, Section, seed_setting, setting
from hebblab.core.tab import Tab

CUES = {"a": "Layer a", "b": "Layer b", "both": "Both layers"}
UPDATES = {"layer": "A layer at a time", "neuron": "A neuron at a time"}


class Pair(Section, kw_only=True):
    name: Name = ""
    a: Picture
    b: Picture
    locked: bool = False
    off: bool = False


class BamSection(Section):
    cue: Annotated[Literal["a", "b", "both"], setting("Start from", place="main", labels=CUES)] = (
        "a"
    )
    update: Annotated[
        Literal["layer", "neuron"], setting("Update", place="main", labels=UPDATES)
    ] = "layer"
    seed: Annotated[int, seed_setting(place="main", when={"update": ["neuron"]})] = 0
    pairs: Annotated[list[Pair], Meta(min_length=1, max_length=limits.PATTERNS)] = []
    a: Annotated[Picture | None, "filled"] = None
    b: Annotated[Picture | None, "filled"] = None

    def fill_in(self) -> None:
        if not self.pairs:
            pairs = zip(letters.PAIR_NAMES, letters.LOWER_CASE, letters.UPPER_CASE, strict=True)
            self.pairs = [Pair(name=name, a=a, b=b) for name, a, b in pairs]
            self.a = letters.NOISY_LOWER_CASE if self.a is None else self.a
        self.a = self.pairs[0].a if self.a is None else self.a
        self.b = self.pairs[0].b if self.b is None else self.b
        number_the_unnamed(self.pairs)
        check_some_on(self.pairs, "bam.pairs")
        check_sizes("bam.pairs[{}].a", [pair.a for pair in self.pairs], "bam.a", self.a)
        check_sizes("bam.pairs[{}].b", [pair.b for pair in self.pairs], "bam.b", self.b)


TAB = Tab(
    __package__,
    "BAM",
    ("model.py", "network.py", "fast.py"),
    BamSection,
    position=3,
    generic=False,
    memory=Section,
    public={"BAM": "network"},
)
