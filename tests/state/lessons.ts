// A small lesson, and seeded randomness, for the state layer's tests.

import "fake-indexeddb/auto";
import { IDBFactory } from "fake-indexeddb";
import { patched } from "../../app/state/lesson";
import { blank, ON } from "../../app/state/pictures";

const square = blank([2, 2]);

export const opening = {
  hebblab: 1,
  id: "",
  model: "applet",
  title: "",
  patterns: [{ name: "A", rows: square, locked: false }],
  input: square,
  hopfield: { rule: "hebb", seed: 0 },
  bam: { pairs: [], a: square, b: square },
  perceptron: { hidden: 8, input: null, images: null, network: null, reached_epoch: 0 },
  code: "",
  hide: [],
};

export const lesson = (patch) => patched(opening, patch);
export const dark = (side = 2) => blank([side, side], ON);

export function emptyStorage() {
  globalThis.indexedDB = new IDBFactory();
}

export function seeded(seed) {
  let state = seed;
  return (below) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
}
