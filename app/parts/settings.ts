// Controls made from the lesson schema, so a setting is declared once, in its model's folder.

import { nothing, type TemplateResult } from "lit";
import { type Setting, schema, tabOf } from "../built";
import type { Lesson, Section } from "../generated";
import { type Change, checkbox, listField, menu, numberField } from "../widgets/controls";
import type { Lab } from "./lab";

export type Place = "main" | "more";

export const settingsOf = (definition: string): Record<string, Setting> =>
  schema.$defs[definition]?.properties ?? {};

function applies(setting: Setting, values: object): boolean {
  const holds = ([key, wanted]: [string, unknown[]]) => wanted.includes(Reflect.get(values, key));
  const [when = {}, unless = {}] = [setting["x-when"], setting["x-unless"]];
  return Object.entries(when).every(holds) && !Object.entries(unless).some(holds);
}

/** The settings that belong in a place, of those that mean something beside `values`. */
export const keysAt = <T extends object>(definition: string, values: T, ...places: Place[]) =>
  Object.entries(settingsOf(definition))
    .filter(([, one]) => places.includes(one["x-place"] as Place) && applies(one, values))
    .map(([key]) => key as keyof T & string);

function choicesOf(lab: Lab, setting: Setting): Record<string, string> {
  const own = setting["x-own"] ? lab.own[setting["x-own"]] : [];
  const choices = {
    ...setting["x-labels"],
    ...Object.fromEntries(own.map((name) => [name, name])),
  };
  // With File hidden there is no way to give the perceptron images, unless the lesson has some.
  if (!lab.shows("files") && !lab.lesson.perceptron.images) delete choices.files;
  return choices;
}

function control(lab: Lab, setting: Setting, value: unknown, set: Change<unknown>): TemplateResult {
  if (typeof value === "boolean") return checkbox(setting.title, value, set);
  if (typeof value === "number") return numberField(setting, value, set);
  if (Array.isArray(value)) return listField(setting, value, set);
  return menu(setting.title, choicesOf(lab, setting), String(value), set);
}

/** `change` gets the new value, and whatever else that puts back to the start. */
export function controls<T extends object>(
  lab: Lab,
  definition: string,
  values: T,
  keys: (keyof T & string)[],
  change: (patch: Partial<T>, also: Partial<T>) => void,
): TemplateResult[] {
  return keys.map((key) => {
    const setting = settingsOf(definition)[key] as Setting;
    const set = (value: unknown) => change({ [key]: value } as Partial<T>, setting["x-also"] ?? {});
    return control(lab, setting, values[key], set);
  });
}

interface Exceptions<Values> {
  /** What a change is to leave as it is. */
  kept?(patch: Partial<Values>): Partial<Values>;
  only?: string[];
}

/** The controls of a tab's section. */
export function settings<Key extends Section>(
  lab: Lab,
  section: Key,
  place: Place,
  { kept, only }: Exceptions<Lesson[Key]> = {},
): unknown {
  const definition = tabOf(section).definition ?? "";
  const values: Lesson[Key] = lab.lesson[section];
  const keys = keysAt(definition, values, place).filter((key) => only?.includes(key) ?? true);
  if (!lab.shows("settings") || !keys.length) return nothing;
  return controls(lab, definition, values, keys, (patch, also) =>
    lab.doc.change({ [section]: { ...also, ...kept?.(patch), ...patch } }),
  );
}

/** The lines of the lesson's code that name a rule in use, by which Python tells a rule that has
 * not been run from a mistyped one. Typing on any other line asks nothing again. */
export function codeNaming({ code }: Lesson, recalls: { rule: string; update: string }[]): string {
  const known = settingsOf("HopfieldSettings");
  const own = (["rule", "update"] as const).flatMap((key) =>
    recalls.map((recall) => recall[key]).filter((name) => !known[key]?.["x-labels"]?.[name]),
  );
  if (!own.length) return "";
  return code
    .split("\n")
    .filter((line) => own.some((name) => line.includes(name)))
    .join("\n");
}
