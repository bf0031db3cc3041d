import type { Lesson } from "../../state/lesson";

type Settings = Lesson["experiments"];

interface Kind {
  question: string;
  keys: (keyof Settings)[];
  more: (keyof Settings)[];
  how: string;
}

const BARS = "Each point is a mean over several networks, and its bar is the standard error.";

export const KINDS: Record<Settings["kind"], Kind> = {
  capacity: {
    question: "How many patterns can a network hold?",
    keys: ["measure", "stored", "flips"],
    more: ["trials", "probes"],
    how: `A network stores some patterns, starts from each one with some pixels flipped, and runs to the end. ${BARS} In a large network, Hebb's rule fails suddenly near 0.138 N random patterns. In a small one the fall is gradual. A BAM is cued on one layer and judged on both.`,
  },
  noise: {
    question: "How much damage can recall repair?",
    keys: ["measure", "stored", "each_pattern"],
    more: ["flips", "trials", "probes"],
    how: `More and more of a stored pattern's pixels are flipped before recall. ${BARS} At 50% nothing of the pattern is left. Beyond that the input is nearer to the inverse, and the overlap goes to −1.`,
  },
  one_step: {
    question: "How often does one update spoil a stored pattern?",
    keys: ["stored", "updates"],
    more: ["trials"],
    how: `The network is set to a stored pattern and one neuron is asked to update. Its field is a signal from that pattern plus crosstalk from the others. The theory treats the crosstalk as Gaussian, which gives ½ erfc(√(N/2K)) without self-connections. ${BARS}`,
  },
  temperature: {
    question: "How much heat can a memory stand?",
    keys: ["stored", "temperatures"],
    more: ["sweeps", "trials"],
    how: `Each neuron turns on with probability 1 / (1 + exp(−2h/T)), so β = 2 is T = 0.5. The network starts on a stored pattern, and the overlap with it is averaged over all the sweeps. With few patterns, theory gives m = tanh(m/T), which falls to 0 at T = 1. ${BARS}`,
  },
  census: {
    question: "Where can the network end up, and how often?",
    keys: ["stored"],
    more: ["samples"],
    how: "Up to 16 neurons, the network is started from every possible state. A larger one is started from a random sample, which can miss small basins. An attractor's basin is the number of starts that end there.",
  },
};
