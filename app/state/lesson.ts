// The page's one state is a lesson, with pictures as typed arrays. Python defines and reads the
// format (py/hebblab/lessons). Writing it is done here, so that Save works even without Python.

import type { Control, Lesson, LessonPart, Picture, Section, Tab } from "../generated";
import { toRows } from "./pictures";

export const CONTROLS: Record<Control, string> = {
  patterns: "Adding and arranging patterns",
  tools: "Input tools",
  settings: "Settings",
  how: "How it works",
  files: "Files and export",
  share: "Share",
  python: "Python",
};
export type Hideable = Tab | Control;

export const UNTRAINED = { network: null, reached_epoch: 0 };

const isSection = (value: unknown): value is object =>
  value?.constructor === Object && !("shape" in (value as object));

export function patched(lesson: Lesson, patch: LessonPart): Lesson {
  const merged = Object.entries(patch).map(([key, value]) => [
    key,
    isSection(value) ? { ...lesson[key as Section], ...value } : value,
  ]);
  return { ...lesson, ...Object.fromEntries(merged) };
}

/** A stored lesson, with what has been added since. If it hid any tab, it hides the new ones. */
export function upgraded(stored: Lesson, opening: Lesson): Lesson {
  const lesson = patched(opening, stored);
  if (lesson.hide.every((part) => part in CONTROLS)) return lesson;
  const added = Object.entries(opening).filter(
    ([key, value]) => isSection(value) && !(key in stored),
  );
  return { ...lesson, hide: [...lesson.hide, ...added.map(([key]) => key as Tab)] };
}

const withoutOff = new WeakMap<object, unknown[]>();

/** The same list each time, so that nothing is asked or drawn again without need. */
export function switchedOn<T extends { off: boolean }>(items: T[]): T[] {
  if (!items.some(({ off }) => off)) return items;
  const on = withoutOff.get(items) ?? items.filter(({ off }) => !off);
  withoutOff.set(items, on);
  return on as T[];
}

/** The lesson as its networks see it. */
export function asLearned(lesson: Lesson): Lesson {
  const [patterns, pairs] = [switchedOn(lesson.patterns), switchedOn(lesson.bam.pairs)];
  if (patterns === lesson.patterns && pairs === lesson.bam.pairs) return lesson;
  return { ...lesson, patterns, bam: { ...lesson.bam, pairs } };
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
  const own = perceptron.data === "patterns" ? { patterns: switchedOn(patterns) } : {};
  const settled = { input: null, reached_epoch: 0 };
  return { hebblab: 1 as const, perceptron: { ...perceptron, ...settled, ...changes }, ...own };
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
