// Cutting a value into pieces for storage. Most of a document stays the same from one edit to the
// next, so each large part is stored once, under an id, and the rest only names it.

import { newKey } from "./document";
import { isPlain } from "./same";

export interface Piece {
  id: string;
  /** A file, or data in which `{ piece: id }` stands for another piece. */
  value: unknown;
  within: Piece[];
}

const PIECE_BYTES = 1000;
const known = new WeakMap<object, Piece>();

const mapValues = (data: Record<string, unknown>, change: (value: unknown) => unknown) =>
  Array.isArray(data)
    ? data.map(change)
    : Object.fromEntries(Object.entries(data).map(([key, value]) => [key, change(value)]));

/** The value with its large parts named, and its size. Those parts are added to `pieces`. */
function shorten(value: unknown, pieces: Piece[]): [short: unknown, bytes: number] {
  if (typeof value === "string") return [value, value.length];
  if (typeof value !== "object" || value === null) return [value, 8];
  let piece = known.get(value);
  if (!piece) {
    const within: Piece[] = [];
    let bytes = ArrayBuffer.isView(value) ? value.byteLength : value instanceof Blob ? Infinity : 0;
    const part = (item: unknown) => {
      const [short, size] = shorten(item, within);
      bytes += 8 + size;
      return short;
    };
    const short = isPlain(value) ? mapValues(value, part) : value;
    if (bytes < PIECE_BYTES) {
      pieces.push(...within);
      return [short, bytes];
    }
    piece = { id: newKey(), value: short, within };
    known.set(value, piece);
  }
  pieces.push(piece);
  return [{ piece: piece.id }, 24];
}

export function cut(value: unknown): { top: unknown; pieces: Map<string, unknown> } {
  const outer: Piece[] = [];
  const [top] = shorten(value, outer);
  const all = new Set(outer);
  for (const piece of all) for (const inner of piece.within) all.add(inner);
  return { top, pieces: new Map([...all].map(({ id, value }) => [id, value])) };
}

/** The value again. Parts that were one are one again, and keep their ids for the next cut. */
export function join(top: unknown, pieces: Map<string, unknown>): unknown {
  const joined = new Map<string, object>();
  const restore = (value: unknown, within: Piece[]): unknown => {
    if (!isPlain(value)) return value;
    if (typeof value.piece !== "string") return mapValues(value, (item) => restore(item, within));
    const id = value.piece;
    let whole = joined.get(id);
    if (!whole) {
      if (!pieces.has(id)) throw new Error("A part of it is missing from the browser's storage.");
      const piece = { id, value: pieces.get(id), within: [] };
      whole = restore(piece.value, piece.within) as object;
      joined.set(id, whole);
      known.set(whole, piece);
    }
    within.push(known.get(whole) as Piece);
    return whole;
  };
  return restore(top, []);
}
