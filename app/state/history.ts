// Undo and Redo. A step holds only what its edit replaced, so whatever else has changed since,
// such as typed code or a trained network, is left alone. Taking a step swaps it with the lesson.

import type { Lesson, LessonPart, Tab } from "../generated";
import { patched } from "./lesson";

export interface Step {
  values: LessonPart;
  /** Where the edit can be seen. */
  tab: Tab;
  /** It replaced much, so it outlasts the small steps that follow it. */
  lasting: boolean;
}

export interface History {
  lesson: Lesson;
  past: Step[];
  future: Step[];
}

const [SMALL_STEPS, LASTING_STEPS, SMALL_STEP_BYTES] = [200, 30, 100e6];

const pick = <T extends object>(whole: T, part: object): Partial<T> =>
  Object.fromEntries(Object.keys(part).map((key) => [key, whole[key as keyof T]])) as Partial<T>;

/** What a patch would replace, with whatever only makes sense beside that. */
function replacedBy(patch: LessonPart, lesson: Lesson): LessonPart {
  const values: LessonPart = pick(lesson, patch);
  if (patch.patterns || patch.input) {
    Object.assign(values, { patterns: lesson.patterns, input: lesson.input });
  }
  if (patch.perceptron && !("network" in patch.perceptron)) {
    values.perceptron = pick(lesson.perceptron, patch.perceptron);
  }
  return values;
}

function trimmed(past: Step[]): Step[] {
  let [small, lasting, bytes] = [0, 0, 0];
  const stays = (step: Step) => {
    if (step.lasting) return ++lasting <= LASTING_STEPS;
    const room = bytes < SMALL_STEP_BYTES;
    bytes += step.values.perceptron?.network?.size ?? 0;
    return room && ++small <= SMALL_STEPS;
  };
  return [...past].reverse().filter(stays).reverse();
}

export function record(
  { lesson, past, future }: History,
  patch: LessonPart,
  lasting: boolean,
): History {
  const step = { values: replacedBy(patch, lesson), tab: lesson.model, lasting };
  // An edit ends Redo. Steps that may hold code or training become Undo's, so that it is not lost.
  const rescued = future.filter(({ lasting, values }) => lasting || values.perceptron?.network);
  return { lesson: patched(lesson, patch), past: trimmed([...past, ...rescued, step]), future: [] };
}

function take(history: History, from: "past" | "future", to: "past" | "future"): History {
  const step = history[from].at(-1);
  if (!step) return history;
  const back = { ...step, values: replacedBy(step.values, history.lesson) };
  return {
    ...history,
    lesson: patched(history.lesson, { model: step.tab, ...step.values }),
    [from]: history[from].slice(0, -1),
    [to]: [...history[to], back],
  };
}

export const undo = (history: History): History => take(history, "past", "future");
export const redo = (history: History): History => take(history, "future", "past");
