"""What the Hamming tab shows: the scores, competing round by round."""

from collections.abc import Generator, Iterator

import numpy as np

from hebblab.core.arrays import Array, chunks
from hebblab.core.figures import Figure, Paragraph, View
from hebblab.core.ink import ink
from hebblab.core.lesson import Lesson
from hebblab.core.memory import SETTLED
from hebblab.core.messages import Curve, Table, operation, worded
from hebblab.core.verdict import overlaps
from hebblab.core.words import counted
from hebblab.core.workspace import Workspace
from hebblab.models.hamming.model import Hamming
from hebblab.models.hamming.tab import HammingSettings

MOST_BARS, MOST_FRAMES = 12, 200


class Space(Workspace[HammingSettings]):
    name, model = "hamming", Hamming

    def script(self) -> str:
        return f"""{super().script()}
scores = np.array(list(net.rounds(x)))
plot(dict(zip(names, scores.T)), xlabel="Round", ylabel="Score")
"""


def played(net: Hamming, x: Array) -> Generator[None, None, dict[int, Array]]:
    """The scores by round. Of a long contest: evenly spaced rounds, and the last."""
    rounds, every = {}, 1
    for n, y in enumerate(net.rounds(x)):
        if n % every == 0:
            rounds[n] = y
        if len(rounds) >= MOST_FRAMES:
            every *= 2
            rounds = {kept: rounds[kept] for kept in rounds if kept % every == 0}
        yield None
    return rounds | {n: y}


@operation
def view(lesson: Lesson) -> Iterator[View | None]:
    space = Space(lesson)
    yield from space.learned()
    net, names = space.net, space.names
    (K, N), (S, _) = net.P.shape, net.states(space.x)
    rounds = yield from played(net, S[0])
    stable: list[bool] = []
    for which in chunks(K, K * N):
        stable += net.stable(which).tolist()
        yield None
    output = net.step(S)
    yield {
        "output": ink(output.reshape(net.shape)),
        "verdict": worded(net.verdict([S[0], output[0]], SETTLED), names),
        "overlaps": overlaps(output, net.P)[0].tolist(),
        "stable": stable,
        "facts": [
            {"name": "Best first score", "value": f"{rounds[0].max():,g} of {N:,}"},
            {"name": "ε", "value": f"{net.epsilon:.3g}"},
            {"name": "Rounds", "value": f"{max(rounds):,}"},
        ],
        "rounds": [f"Round {n:,}" if n else "First layer" for n in rounds],
        "figures": figures(rounds, names, N),
        "how": explanation(net, max(rounds)),
    }


def figures(rounds: dict[int, Array], names: list[str], N: int) -> list[Figure]:
    Y = np.array(list(rounds.values()))
    best = sorted(np.argsort(-Y[0], kind="stable")[:MOST_BARS].tolist())
    part = f", the best {len(best)} of {len(names):,}" if len(best) < len(names) else ""
    some = f", in {len(Y)} of {max(rounds) + 1:,} rounds" if len(Y) <= max(rounds) else ""
    curves: list[Curve] = [
        {"name": names[k], "x": list(rounds), "y": Y[:, k].tolist()} for k in best
    ]
    table: Table = [["Pattern", "Pixels that agree", "Hamming distance", "Score at the end"]]
    table += [
        [name, y, N - y, end] for name, y, end in zip(names, *Y[[0, -1]].tolist(), strict=True)
    ]
    return [
        {
            "kind": "bars",
            "name": f"Scores{part}{some}",
            "note": "In each round, every score loses ε times the sum of the others.",
            "y": "Score",
            "labels": [names[k] for k in best],
            "frames": Y[:, best].tolist(),
        },
        {
            "kind": "curves",
            "name": f"The competition{part}{some}",
            "note": "",
            "chart": {"x": "Round", "y": "Score", "curves": curves},
        },
        {"kind": "table", "name": "Distances", "note": "", "rows": table},
    ]


def explanation(net: Hamming, rounds: int) -> list[Paragraph]:
    K, N = net.P.shape
    return [
        {
            "title": "Score.",
            "text": f"The first layer has a neuron for each stored pattern, {K:,} here. It counts "
            f"how many of the {N:,} pixels agree with the input. An unknown pixel counts a half.",
        },
        {
            "title": "Compete.",
            "text": "In the second layer the scores inhibit each other: y ← max(0, y − ε·Σ others)."
            f" The weakest reach zero first. With ε = {net.epsilon:.3g}, it is decided here after "
            f"{counted(rounds, 'round')}. Equal scores sink together, and are a tie.",
        },
        {
            "title": "Never a false memory.",
            "text": "Unless there is a tie, the answer is the nearest stored pattern, however many "
            "there are and however alike. The price is a neuron for each, and an answer even when "
            "the input is like none of them.",
        },
    ]
