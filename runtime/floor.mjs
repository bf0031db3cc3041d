// The oldest browsers that the page runs in, and what is added to make up for their age.

import { readFileSync } from "node:fs";

/** Pyodide's own floor. In a worker it must be a module, which Firefox has from 114. */
export const FLOOR = { chrome: "112", firefox: "114", safari: "16.4" };

/** Methods above the floor that the source may use, and their modules in core-js. */
export const POLYFILLS = {
  "Array.fromAsync": "es.array.from-async",
  "Array.toReversed": "es.array.to-reversed",
  "Array.toSorted": "es.array.to-sorted",
  "Array.toSpliced": "es.array.to-spliced",
  "Array.with": "es.array.with",
  "Map.groupBy": "es.map.group-by",
  "Object.groupBy": "es.object.group-by",
  "Promise.withResolvers": "es.promise.with-resolvers",
  "Set.difference": "es.set.difference.v2",
  "Set.intersection": "es.set.intersection.v2",
  "Set.symmetricDifference": "es.set.symmetric-difference.v2",
  "Set.union": "es.set.union.v2",
  "Uint8Array.fromBase64": "es.uint8-array.from-base64",
  "Uint8Array.toBase64": "es.uint8-array.to-base64",
  "URL.canParse": "web.url.can-parse",
  "URL.parse": "web.url.parse",
};

/** Above the floor, but a browser that ignores them loses only polish. */
const HARMLESS = new Set([
  "OffscreenCanvasRenderingContext2D.imageSmoothingQuality",
  "CanvasRenderingContext2D.imageSmoothingQuality",
  "accent-color",
  "overscroll-behavior",
  "scrollbar-color",
  "scrollbar-gutter",
  "scrollbar-width",
  "text-wrap",
]);

let data;

/** MDN's tables of browser support. They are large, so they are read only when needed. */
export function support() {
  data ??= JSON.parse(readFileSync(new URL(import.meta.resolve("@mdn/browser-compat-data"))));
  return data;
}

const isAfter = (a, b) => a.localeCompare(b, "en", { numeric: true }) > 0;

/** A sentence, if the feature with this entry in MDN's tables is above the floor. */
export function complaint(name, entry) {
  if (!entry?.__compat || name in POLYFILLS || HARMLESS.has(name)) return;
  const lacking = Object.entries(FLOOR).filter(([browser, floor]) => {
    const has = ({ version_added: added, version_removed: removed, flags, alternative_name }) =>
      added &&
      !(flags || alternative_name) &&
      !isAfter(added.replace("≤", ""), floor) &&
      (!removed || isAfter(removed, floor));
    return ![entry.__compat.support[browser]].flat().some(has);
  });
  if (lacking.length) return `${name} is not in ${lacking.map((b) => b.join(" ")).join(" or ")}`;
}

export function refuse(complaints) {
  if (!complaints.length) return;
  const advice =
    "Do without it, follow it with ?. and a fallback, or add it to POLYFILLS or HARMLESS in runtime/floor.mjs.";
  throw new Error(`Too new for the oldest browsers:\n${complaints.join("\n")}\n${advice}`);
}
