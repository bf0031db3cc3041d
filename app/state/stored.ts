// The stored pictures of the current tab, and their cues, in one shape. Patterns have one layer
// and BAM pairs have two, so the same shelf and dialogs serve both.

import { limits } from "../built";
import type { Lesson, LessonPart, Picture } from "../generated";
import { type Reading, type Shape, sizeText } from "./pictures";

export interface Item {
  name: string;
  locked: boolean;
  /** It stays on the shelf, but the network does not learn it. */
  off?: boolean;
  pictures: Picture[];
}

export interface Stored {
  noun: "pattern" | "pair";
  /** What to put after an item's name, for each layer. */
  layers: string[];
  reading: Reading;
  items: Item[];
  cues: Picture[];
}

export function storedIn({ model, patterns, input, bam, hopfield }: Lesson): Stored {
  if (model === "bam") {
    const items = bam.pairs.map(({ a, b, ...rest }) => ({ ...rest, pictures: [a, b] }));
    const layers = [", layer a", ", layer b"];
    return { noun: "pair", layers, reading: "pattern", items, cues: [bam.a, bam.b] };
  }
  const items = patterns.map(({ rows, ...rest }) => ({ ...rest, pictures: [rows] }));
  const reading = model === "hopfield" && hopfield.rule === "modern" ? "grey" : "pattern";
  return { noun: "pattern", layers: [""], reading, items, cues: [input] };
}

export function withStored(lesson: Lesson, change: Partial<Stored>): LessonPart {
  const { items: given, cues } = { ...storedIn(lesson), ...change };
  const noneOn = given.every(({ off }) => off); // as when the only one that was on is removed
  const items = given.map((item, n) => ({ ...item, off: !!item.off && !(noneOn && n === 0) }));
  const layers = (pictures: Picture[]) => ({
    a: pictures[0] as Picture,
    b: pictures[1] as Picture,
  });
  if (lesson.model === "bam") {
    const pairs = items.map(({ name, pictures, locked, off }) => ({
      name,
      ...layers(pictures),
      locked,
      off,
    }));
    return { bam: { pairs, ...layers(cues) } };
  }
  const patterns = items.map(({ name, pictures, locked, off }) => ({
    name,
    rows: layers(pictures).a,
    locked,
    off,
  }));
  return { patterns, input: layers(cues).a };
}

/** Why `count` patterns of a shape would be too many, if they would. */
export function tooMany(count: number, shape: Shape): string | undefined {
  const most = Math.min(limits.PATTERNS, Math.floor(limits.PATTERN_PIXELS / (shape[0] * shape[1])));
  return count > most ? `At ${sizeText(shape)}, up to ${most} patterns fit.` : undefined;
}

/** Both lists in one. A second "A" becomes "A (2)", and a number goes on counting. */
export function withFreshNames(items: Item[], added: Item[]): Item[] {
  const all = [...items];
  const taken = new Set(items.map(({ name }) => name));
  for (const item of added) {
    let { name } = item;
    const isPosition = name === String(all.length - items.length + 1);
    if (taken.has(name) && isPosition) name = freshName(all);
    for (let copy = 2; taken.has(name); copy++) name = `${item.name} (${copy})`;
    taken.add(name);
    all.push({ ...item, name });
  }
  return all;
}

export function freshName(items: Item[]): string {
  let number = items.length + 1;
  while (items.some(({ name }) => name === String(number))) number++;
  return String(number);
}
