// What imported pictures can become in each tab.

import type { FoundPicture, Lesson, LessonPart, Picture } from "../generated";
import { blank, read, sizeText } from "../state/pictures";
import { same } from "../state/same";
import { type Item, storedIn, tooMany, withFreshNames, withStored } from "../state/stored";

export interface Use {
  label: string;
  /** Why it can't be done with these pictures. */
  problem?: string;
  apply(): LessonPart;
}

export const ARRANGEMENTS = {
  turns: "Pairs: a, b, a, b…",
  halves: "Pairs: every a, then every b",
  a: "Layer a only",
  b: "Layer b only",
};
export type Arrangement = keyof typeof ARRANGEMENTS;

const sizesOf = (pictures: Picture[]) => new Set(pictures.map(({ shape }) => sizeText(shape)));
const rowsOf = (found: FoundPicture[]) => found.map(({ rows }) => rows);
const isBlank = (picture?: Picture) => !!picture?.data.every((ink) => ink < 0);

function mixed(pictures: Picture[]): string | undefined {
  const sizes = [...sizesOf(pictures)];
  return sizes.length > 1 ? `They differ in size: ${sizes.slice(0, 4).join(", ")}.` : undefined;
}

function misfit(pictures: Picture[], { shape }: Picture): string | undefined {
  if (pictures.every((picture) => same(picture.shape, shape))) return undefined;
  return `To join what is there, they must be ${sizeText(shape)}.`;
}

/** The pictures for layer a, and those for layer b. */
export function layersOf<T>(found: T[], how: Arrangement): [T[], T[]] {
  const inA = (n: number) => (how === "turns" ? n % 2 === 0 : n < found.length / 2);
  return [found.filter((_, n) => inA(n)), found.filter((_, n) => !inA(n))];
}

/** The sizes of the pictures usually tell, or else the files that they came in. */
export function likelyArrangement(found: FoundPicture[]): Arrangement {
  const works = (how: Arrangement) => layersOf(rowsOf(found), how).every((side) => !mixed(side));
  const twoFiles = layersOf(found, "halves").every((side, n) =>
    side.every(({ file }) => file === n),
  );
  if (found.length % 2) return "a";
  return works("halves") && (twoFiles || !works("turns")) ? "halves" : "turns";
}

export function usesOf(lesson: Lesson, found: FoundPicture[], how: Arrangement): Use[] {
  const [first] = rowsOf(found);
  if (!first) return [];
  if (lesson.model === "perceptron") {
    const problem = found.length > 1 ? "An input is one picture." : undefined;
    return [{ label: "Use as input", problem, apply: () => ({ perceptron: { input: first } }) }];
  }
  const layer = how === "b" ? 1 : 0;
  const [cueUses, storeUses] =
    lesson.model !== "bam"
      ? [asInputs(lesson, found, first), asItems(lesson, [found], "to patterns", "patterns")]
      : how === "a" || how === "b"
        ? [asCues(lesson, found, first), asLayer(lesson, found, layer)]
        : [[], asItems(lesson, layersOf(found, how), "pairs", "pairs")];
  return lesson.hide.includes("patterns") ? cueUses : [...cueUses, ...storeUses];
}

function asInputs(lesson: Lesson, found: FoundPicture[], input: Picture): Use[] {
  const problem = misfit(rowsOf(found), lesson.input);
  if (found.length === 1) return [{ label: "Use as input", problem, apply: () => ({ input }) }];
  const probes = found.map(({ name, rows }) => ({ name, rows }));
  const apply = () => ({ probes, input });
  return lesson.model === "experiments" ? [] : [{ label: "Use as probes", problem, apply }];
}

/** A cue is drawn only if the run starts from it, so using one makes that so. */
function asCues({ bam }: Lesson, found: FoundPicture[], picture: Picture): Use[] {
  if (found.length > 1) return [];
  return (["a", "b"] as const).map((layer) => ({
    label: `Use as cue ${layer}`,
    problem: misfit([picture], bam[layer]) && `Cue ${layer} is ${sizeText(bam[layer].shape)}.`,
    apply: () => ({ bam: { [layer]: picture, cue: bam.cue === "both" ? "both" : layer } }),
  }));
}

/** A cue that no longer fits gives way to the first of the new pictures. */
function storing(lesson: Lesson, label: string, items: Item[], problem?: string): Use {
  const { cues, reading } = storedIn(lesson);
  const firsts = items[0]?.pictures ?? [];
  const crowded = firsts.map(({ shape }) => tooMany(items.length, shape)).find(Boolean);
  const old = new Set(storedIn(lesson).items.flatMap(({ pictures }) => pictures));
  const asShown = (picture: Picture) => (old.has(picture) ? picture : read(picture, reading));
  const apply = () =>
    withStored(lesson, {
      items: items.map((item) => ({ ...item, pictures: item.pictures.map(asShown) })),
      cues: firsts.map((first, n) => (same(first.shape, cues[n]?.shape) && cues[n]) || first),
    });
  return { label, problem: problem ?? crowded, apply };
}

function asItems(lesson: Lesson, layers: FoundPicture[][], added: string, replaced: string): Use[] {
  const { items, cues } = storedIn(lesson);
  const [as = [], bs = as] = layers;
  const made = as.map((_, n) => {
    const parts = layers.flatMap((layer) => layer[n] ?? []);
    const names = parts.map(({ name }) => name);
    const numbered = names.length > 1 && names.every((name) => /^\d+$/.test(name));
    const name = numbered ? String(n + 1) : names.join("→").slice(0, 90);
    return { name, locked: false, pictures: rowsOf(parts) };
  });
  const odd = as.length === bs.length ? undefined : "Pairs need an even number of pictures.";
  const problem = odd ?? layers.map((layer) => mixed(rowsOf(layer))).find(Boolean);
  const unfit = layers.map((layer, n) => misfit(rowsOf(layer), cues[n] as Picture)).find(Boolean);
  const locked = items.some((item) => item.locked) ? LOCKED : undefined;
  return [
    storing(lesson, `Add ${added}`, withFreshNames(items, made), problem ?? unfit),
    storing(lesson, `Replace ${replaced}`, made, problem ?? locked),
  ];
}

const LOCKED = "Locked patterns can't be replaced.";

/** One layer of the pairs. No pair is lost, and a half-made one is completed before another begins. */
function asLayer(lesson: Lesson, found: FoundPicture[], layer: number): Use[] {
  const { items, cues } = storedIn(lesson);
  const placed = (isOpen: (item: Item) => boolean) => {
    const left = [...found];
    const filled = items.map((item) => {
      const next = isOpen(item) && left.shift();
      return next ? { ...item, pictures: item.pictures.with(layer, next.rows) } : item;
    });
    const begun = left.map(({ name, rows }) => ({
      name,
      locked: false,
      pictures: cues.map(({ shape }) => blank(shape)).with(layer, rows),
    }));
    return withFreshNames(filled, begun);
  };
  const unfit = misfit(rowsOf(found), cues[layer] as Picture);
  const locked = items.slice(0, found.length).some((item) => item.locked) ? LOCKED : undefined;
  const some = found.length < items.length ? unfit : mixed(rowsOf(found));
  const halfMade = (item: Item) => !item.locked && isBlank(item.pictures[layer]);
  return [
    storing(lesson, `Add to layer ${"ab"[layer]}`, placed(halfMade), unfit),
    storing(
      lesson,
      `Replace layer ${"ab"[layer]}`,
      placed(() => true),
      locked ?? some,
    ),
  ];
}
