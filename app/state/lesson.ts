// The page's one state is a lesson, with pictures as typed arrays. Python defines and reads the
// format (py/hebblab/lessons). Writing it is done here, so that Save works even without Python.

import { type Picture, toRows } from "./pictures";

export const TABS = {
  applet: "Applet",
  hopfield: "Hopfield",
  bam: "BAM",
  perceptron: "Perceptron",
  experiments: "Experiments",
};
export const CONTROLS = {
  patterns: "Adding and arranging patterns",
  tools: "Input tools",
  settings: "Settings",
  how: "How it works",
  files: "Files and export",
  share: "Share",
  python: "Python",
};
export type Tab = keyof typeof TABS;
export type Hideable = Tab | keyof typeof CONTROLS;

export interface Pattern {
  name: string;
  rows: Picture;
  locked: boolean;
}
export interface Pair {
  name: string;
  a: Picture;
  b: Picture;
  locked: boolean;
}

export interface Recall {
  rule: string;
  update: string;
  tie: string;
  self_connections: boolean;
  cut: number;
  beta: number;
}

type Numbers<Key extends string> = Record<Key, number>;

export interface Lesson {
  hebblab: 1;
  id: string;
  model: Tab;
  title: string;
  instructions: string;
  patterns: Pattern[];
  input: Picture;
  hopfield: Recall & Numbers<"temperature" | "max_sweeps" | "seed">;
  bam: { pairs: Pair[]; a: Picture; b: Picture; cue: string; update: string; seed: number };
  perceptron: {
    data: string;
    train_lists: string[];
    test_lists: string[];
    activation: string;
    loss: string;
    input: Picture | null;
    images: Blob | null;
    network: Blob | null;
  } & Numbers<"copies" | "noise" | "label_part" | "test_share" | "hidden" | "rate" | "momentum"> &
    Numbers<"batch_size" | "spread" | "accuracy" | "epochs" | "seed" | "reached_epoch">;
  experiments: {
    kind: "capacity" | "noise" | "one_step" | "temperature" | "census";
    series: (Recall & { model: string })[];
    measure: string;
    source: string;
    stored: number[];
    flips: number[];
    temperatures: number[];
    each_pattern: boolean;
  } & Numbers<
    "neurons" | "activity" | "trials" | "probes" | "updates" | "sweeps" | "samples" | "seed"
  >;
  code: string;
  hide: Hideable[];
}
export type Section = "hopfield" | "bam" | "perceptron" | "experiments";

/** Some of a lesson's keys, and of each section's. */
export type Patch = {
  [Key in keyof Lesson]?: Key extends Section ? Partial<Lesson[Key]> : Lesson[Key];
};

export const UNTRAINED = { network: null, reached_epoch: 0 };

const isSection = (value: unknown): value is object =>
  value?.constructor === Object && !("shape" in (value as object));

export function patched(lesson: Lesson, patch: Patch): Lesson {
  const merged = Object.entries(patch).map(([key, value]) => [
    key,
    isSection(value) ? { ...lesson[key as Section], ...value } : value,
  ]);
  return { ...lesson, ...Object.fromEntries(merged) };
}

/** Just the keys that a question depends on, so that other changes don't ask it again. */
export function partOf<Key extends keyof Lesson>(
  lesson: Lesson,
  ...keys: Key[]
): Pick<Lesson, Key> {
  return Object.fromEntries(["hebblab", ...keys].map((key) => [key, lesson[key as Key]])) as never;
}

/** What the perceptron depends on, apart from the picture being drawn. */
export function perceptronLesson(
  { perceptron, patterns }: Lesson,
  changes: Partial<Lesson["perceptron"]> = {},
) {
  const own = perceptron.data === "patterns" ? { patterns } : {};
  const settled = { input: null, reached_epoch: 0 };
  return { hebblab: 1, perceptron: { ...perceptron, ...settled, ...changes }, ...own };
}

/** JSON with a line for each row of pixels, or else all on one line. */
export async function toJson(lesson: Lesson, readable = true): Promise<string> {
  const files = new Map<unknown, string>();
  for (const file of [lesson.perceptron.images, lesson.perceptron.network]) {
    if (file) files.set(file, new Uint8Array(await file.arrayBuffer()).toBase64());
  }
  const plain = (_: string, value: Picture) =>
    files.get(value) ?? (value?.data instanceof Int8Array ? toRows(value) : value);
  if (!readable) return JSON.stringify(lesson, plain);
  const text = JSON.stringify(lesson, plain, 1);
  return `${text.replace(/\[\n[\s\d.,e-]+\]/g, (numbers) => numbers.replace(/\s/g, ""))}\n`;
}
