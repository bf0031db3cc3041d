// What the build learned from Python, so that the page can draw before Python has started.

import type { Lesson } from "./state/lesson";

export type AssetName = "worker" | "wasm" | "core" | "models" | "library" | "editor" | "notices";

export interface Setting {
  title: string;
  description?: string;
  type?: "string" | "number" | "integer" | "boolean" | "array";
  minimum?: number;
  maximum?: number;
  items?: Setting;
  maxItems?: number;
  "x-labels"?: Record<string, string>;
}

type Limit = "SIDE" | "PATTERNS" | "PATTERN_PIXELS" | "LINK_CHARACTERS" | "LINK_INFLATED_BYTES";

declare const BUILT: {
  schema: { $defs: Record<string, { properties: Record<string, Setting> }> };
  limits: Record<
    Limit | "UNPACKED_BYTES" | "ARCHIVE_BYTES" | "IMAGE_SIDE" | "OUTPUT_CHARACTERS",
    number
  >;
  opening: unknown;
  assets: Record<AssetName, { file: string; size: number }>;
  lessons: string[];
};

export const { schema, limits, assets, lessons } = BUILT;

export const opening: Lesson = JSON.parse(JSON.stringify(BUILT.opening), (key, value) =>
  key === "data" && Array.isArray(value) ? Int8Array.from(value) : value,
);
