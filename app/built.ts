// What the build learned from Python, so that the page can draw before Python has started.

import type { Lesson, Tab, TabFacts } from "./generated";

export type AssetName =
  "worker" | "wasm" | "core" | "models" | "sheets" | "library" | "editor" | "notices";

export interface Setting {
  title: string;
  description?: string;
  type?: "string" | "number" | "integer" | "boolean" | "array";
  minimum?: number;
  maximum?: number;
  items?: Setting;
  maxItems?: number;
  /** These are described in py/hebblab/core/settings.py. */
  "x-labels"?: Record<string, string>;
  "x-place"?: string;
  "x-when"?: Record<string, unknown[]>;
  "x-unless"?: Record<string, unknown[]>;
  "x-also"?: object;
  "x-own"?: "rules" | "updates";
  "x-about"?: Record<string, { question: string; how: string }>;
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
  tabs: TabFacts[];
};

export const { schema, limits, assets, lessons, tabs } = BUILT;

export const tabOf = (name: Tab) => tabs.find((tab) => tab.name === name) as TabFacts;

export const opening: Lesson = JSON.parse(JSON.stringify(BUILT.opening), (key, value) =>
  key === "data" && Array.isArray(value) ? Int8Array.from(value) : value,
);
