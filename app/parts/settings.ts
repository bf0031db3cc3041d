// Controls made from the lesson schema, so a setting's label and range are written once.

import { nothing, type TemplateResult } from "lit";
import { type Setting, schema } from "../built";
import type { Lesson, Section } from "../state/lesson";
import { type Change, checkbox, listField, menu, numberField } from "../widgets/controls";
import type { Lab } from "./lab";

export function controls<T extends object>(
  lab: Lab,
  type: string,
  values: T,
  keys: (keyof T & string)[],
  change: Change<Partial<T>>,
): TemplateResult[] {
  return keys.map((key) => {
    const setting = schema.$defs[type]?.properties[key] as Setting;
    const [value, set] = [values[key], (value: unknown) => change({ [key]: value } as Partial<T>)];
    if (typeof value === "boolean") return checkbox(setting.title, value, set);
    if (typeof value === "number") return numberField(setting, value, set);
    if (Array.isArray(value)) return listField(setting, value, set);
    // A setting that is free text, not a fixed choice, may also name the student's own function.
    const own = setting.type === "string" ? lab.own[key === "rule" ? "rules" : "updates"] : [];
    const choices: Record<string, string> = {
      ...setting["x-labels"],
      ...Object.fromEntries(own.map((name) => [name, name])),
    };
    // With File hidden there is no way to give the perceptron images, unless the lesson has some.
    if (!lab.shows("files") && !lab.lesson.perceptron.images) delete choices.files;
    return menu(setting.title, choices, String(value), set);
  });
}

const TYPES = {
  hopfield: "HopfieldSettings",
  bam: "BamSection",
  perceptron: "PerceptronSection",
  experiments: "ExperimentSettings",
};

/** The controls for some of a section's settings. `also` changes along with any of them. */
export function settings<Key extends Section>(
  lab: Lab,
  section: Key,
  keys: (keyof Lesson[Key] & string)[],
  also: Partial<Lesson[Key]> = {},
): unknown {
  if (!lab.shows("settings")) return nothing;
  return controls(lab, TYPES[section], lab.lesson[section], keys, (patch) =>
    lab.doc.change({ [section]: { ...patch, ...also } }),
  );
}
