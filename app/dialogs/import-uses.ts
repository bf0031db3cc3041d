// What imported pictures can become in each tab.

import type { FoundPicture, Lesson, LessonPart } from "../generated";
import { blank, sizeText } from "../state/pictures";
import { same } from "../state/same";
import { type Item, storedIn, tooMany, withStored } from "../state/stored";

interface Use {
  label: string;
  /** Why it can't be done with these pictures. */
  problem?: string;
  apply(): LessonPart;
}

export function usesOf(lesson: Lesson, found: FoundPicture[]): Use[] {
  const first = found[0]?.rows;
  if (!first) return [];
  const onlyOne = found.length > 1 ? "An input is one picture." : undefined;
  if (lesson.model === "perceptron") {
    const apply = () => ({ perceptron: { input: first } });
    return [{ label: "Use as input", problem: onlyOne, apply }];
  }
  const { items, cues, noun } = storedIn(lesson);
  const locked = items.some((item) => item.locked)
    ? "Locked patterns can't be replaced."
    : undefined;

  return cues.flatMap((cue, layer) => {
    const fits = same(cue.shape, first.shape);
    const misfit = fits ? undefined : `To join what is there, they must be ${sizeText(cue.shape)}.`;
    const newCues = fits ? cues : cues.with(layer, first);
    // In a pair, the other layer keeps its picture if it has one.
    const placed = (kept: Item[]): Item[] =>
      found.map(({ name, rows }, n) => ({
        name: (layer > 0 && kept[n]?.name) || name,
        locked: false,
        pictures: (kept[n]?.pictures ?? cues.map(({ shape }) => blank(shape))).with(layer, rows),
      }));
    const crowded = (count: number) =>
      newCues.map(({ shape }) => tooMany(count, shape)).find(Boolean);
    const name = noun === "pair" ? "ab"[layer] : undefined;
    const uses: Use[] = [
      {
        label: name ? `Use as cue ${name}` : "Use as input",
        problem: onlyOne ?? misfit,
        apply: () => withStored(lesson, { cues: cues.with(layer, first) }),
      },
      {
        label: name ? `Add to layer ${name}` : "Add to patterns",
        problem: misfit ?? crowded(items.length + found.length),
        apply: () => withStored(lesson, { items: [...items, ...placed([])] }),
      },
      {
        label: name ? `Replace layer ${name}` : "Replace patterns",
        problem: locked ?? crowded(found.length),
        apply: () => withStored(lesson, { items: placed(items), cues: newCues }),
      },
    ];
    return lesson.hide.includes("patterns") ? uses.slice(0, 1) : uses;
  });
}
