// Lessons that Python reads, when they are first needed.

import { type Source, textSource } from "../state/finding";
import type { Python } from "./client";

export const jsonSource = (text: string, python: Python): Source =>
  textSource(text, () => python.ask("lessons.from_text", { text }));

export const fragmentSource = (fragment: string, python: Python): Source =>
  textSource(fragment, () => python.ask("lessons.from_link", { fragment }));
