// The stored pictures of the current tab, and their cues, in one shape. Patterns have one layer
// and BAM pairs have two, so the same shelf and dialogs serve both.

import { limits } from "../built";
import type { Lesson, LessonPart, Picture } from "../generated";
import { type Reading, type Shape, sizeText } from "./pictures";

export interface Item {
  name: string;
  locked: boolean;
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
  const { items, cues } = { ...storedIn(lesson), ...change };
  const layers = (pictures: Picture[]) => ({
    a: pictures[0] as Picture,
    b: pictures[1] as Picture,
  });
  if (lesson.model === "bam") {
    const pairs = items.map(({ name, pictures, locked }) => ({
      name,
      ...layers(pictures),
      locked,
    }));
    return { bam: { pairs, ...layers(cues) } };
  }
  const patterns = items.map(({ name, pictures, locked }) => ({
    name,
    rows: layers(pictures).a,
    locked,
  }));
  return { patterns, input: layers(cues).a };
}

/** Why `count` patterns of a shape would be too many, if they would. */
export function tooMany(count: number, shape: Shape): string | undefined {
  const most = Math.min(limits.PATTERNS, Math.floor(limits.PATTERN_PIXELS / (shape[0] * shape[1])));
  return count > most ? `At ${sizeText(shape)}, up to ${most} patterns fit.` : undefined;
}

export function freshName(items: Item[]): string {
  let number = items.length + 1;
  while (items.some(({ name }) => name === String(number))) number++;
  return String(number);
}
