"""The experiments tab. Its kinds are declared here. Its memories are the tabs that offer one."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple

from msgspec import Meta, defstruct, field, structs

from hebblab import limits
from hebblab.core.settings import Section, seed_setting, setting
from hebblab.core.tab import Tab, model_tabs


class Kind(NamedTuple):
    title: str
    function: str  # in hebblab.experiments
    settings: str  # that it takes
    question: str
    how: str


BARS = "Each point is a mean over several networks, and its bar is the standard error."
KINDS = {
    "capacity": Kind(
        "Capacity",
        "capacity",
        "stored flips measure trials probes",
        "How many patterns can a network hold?",
        "A network stores some patterns, starts from each one with some pixels flipped, and runs "
        f"to the end. {BARS} In a large network, Hebb's rule fails suddenly near 0.138 N random "
        "patterns. In a small one the fall is gradual. A BAM is cued on one layer and judged on "
        "both.",
    ),
    "noise": Kind(
        "Noise tolerance",
        "noise_tolerance",
        "stored flips each_pattern measure trials probes",
        "How much damage can recall repair?",
        f"More and more of a stored pattern's pixels are flipped before recall. {BARS} At 50% "
        "nothing of the pattern is left. Beyond that the input is nearer to the inverse, and the "
        "overlap goes to −1.",
    ),
    "one_step": Kind(
        "One-step error",
        "one_step_error",
        "stored updates trials",
        "How often does one update spoil a stored pattern?",
        "The network is set to a stored pattern and one neuron is asked to update. Its field is a "
        "signal from that pattern plus crosstalk from the others. The theory treats the crosstalk "
        f"as Gaussian, which gives ½ erfc(√(N/2K)) without self-connections. {BARS}",
    ),
    "temperature": Kind(
        "Temperature",
        "overlap_against_temperature",
        "stored temperatures sweeps trials",
        "How much heat can a memory stand?",
        "Each neuron turns on with probability 1 / (1 + exp(−2h/T)), so β = 2 is T = 0.5. The "
        "network starts on a stored pattern, and the overlap with it is averaged over all the "
        f"sweeps. With few patterns, theory gives m = tanh(m/T), which falls to 0 at T = 1. {BARS}",
    ),
    "census": Kind(
        "Census of attractors",
        "census",
        "stored samples",
        "Where can the network end up, and how often?",
        f"Up to {limits.EXHAUSTIVE_NEURONS} neurons, the network is started from every possible "
        "state. A larger one is started from a random sample, which can miss small basins. An "
        "attractor's basin is the number of starts that end there.",
    ),
}
MEASURES = {
    "overlap": "Final overlap",
    "recall": "Share recalled exactly",
    "errors": "Share not recalled",
    "stable": "Share of patterns stable",
}
SOURCES = {"random": "Random", "own": "My patterns", "pairs": "My BAM pairs"}
MEMORIES = {name: tab for name, tab in model_tabs().items() if tab.memory}
LIST = "Such as 2, 4, 6 or 10:300:10. Leave it empty for a sensible choice."
RANDOM = {"source": ["random"]}
AUTOMATIC: dict[str, list[int]] = {"stored": [], "flips": []}


def series_fields() -> list[tuple[str, Any, Any]]:
    """The choice of memory, then each memory's settings, which apply when it is chosen."""
    titles = {name: tab.title for name, tab in MEMORIES.items()}
    choice: Any = Annotated[Literal[*MEMORIES], setting("Model", place="main", labels=titles)]
    fields = [("model", choice, "hopfield")]
    for name, tab in MEMORIES.items():
        when = Meta(extra_json_schema={"x-when": {"model": [name]}})
        own = structs.fields(tab.memory or Section)
        fields += [(one.name, Annotated[one.type, when], one.default) for one in own]
    return fields


if TYPE_CHECKING:
    Series = Any
    KindName = str
    Measure = str
else:
    Series = defstruct("Series", series_fields(), bases=(Section,), module=__name__)
    KindName, Measure = Literal[*KINDS], Literal[*MEASURES]


def option(name: str, title: str, description: str | None = None, **hints: Any) -> Meta:
    """A setting that applies in the kinds of experiment that take it."""
    kinds = [key for key, kind in KINDS.items() if name in kind.settings.split()]
    return setting(title, description, when={"kind": kinds}, **hints)


class ExperimentSettings(Section):
    kind: Annotated[
        KindName,
        setting(
            "Experiment",
            place="main",
            labels={name: kind.title for name, kind in KINDS.items()},
            about={name: {"question": k.question, "how": k.how} for name, k in KINDS.items()},
            also=AUTOMATIC,
        ),
    ] = "capacity"
    source: Annotated[
        Literal["random", "own", "pairs"],
        setting("Patterns", place="main", labels=SOURCES, also=AUTOMATIC),
    ] = "random"
    neurons: Annotated[
        int, setting("Neurons", place="main", when=RANDOM, ge=2, le=limits.EXPERIMENT_NEURONS)
    ] = 100
    measure: Annotated[Measure, option("measure", "Measure", place="main", labels=MEASURES)] = (
        "overlap"
    )
    stored: Annotated[
        list[Annotated[int, Meta(ge=1, le=limits.PATTERNS)]],
        option("stored", "Patterns stored", LIST, place="main", max_length=300),
    ] = []
    flips: Annotated[
        list[Annotated[int, Meta(ge=0)]],
        option("flips", "Pixels flipped", LIST, place="main", max_length=300),
    ] = []
    temperatures: Annotated[
        list[Annotated[float, Meta(ge=0, le=100)]],
        option("temperatures", "Temperatures", LIST, place="main", max_length=300),
    ] = []
    each_pattern: Annotated[
        bool, option("each_pattern", "A curve for each pattern", place="main")
    ] = False
    updates: Annotated[
        int, option("updates", "Neuron updates, at least", place="main", ge=1, le=10**7)
    ] = 100_000
    sweeps: Annotated[int, option("sweeps", "Sweeps to average over", ge=1, le=10_000)] = 50
    trials: Annotated[int, option("trials", "Networks for each point", ge=1, le=1000)] = 10
    probes: Annotated[int, option("probes", "Probes for each network", ge=1, le=200)] = 20
    samples: Annotated[int, option("samples", "Starting states, if sampled", ge=1, le=100_000)] = (
        2000
    )
    activity: Annotated[
        float,
        setting("Share of pixels on", "Other than 0.5, they are biased.", when=RANDOM, ge=0, le=1),
    ] = 0.5
    seed: Annotated[int, seed_setting()] = 0
    series: Annotated[list[Series], Meta(min_length=1, max_length=6)] = field(
        default_factory=lambda: [Series(), Series(rule="storkey")]
    )


TAB = Tab(
    __package__,
    "Experiments",
    ("curves.py", "study.py", "attractors.py", "../core/memory.py"),
    ExperimentSettings,
    position=5,
    generic=False,
)
