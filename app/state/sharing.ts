// What a teacher hides and locks for students. It is kept beside the lesson and not in it, so that
// the teacher's own page stays whole.

import type { Lesson } from "../generated";
import type { Hideable } from "./lesson";

export interface Sharing {
  hide?: Hideable[];
  /** The names of the locked patterns and pairs. */
  locked?: { patterns: string[]; pairs: string[] };
  /** The lesson as it was last handed out. */
  last?: { id: string; title: string };
}

interface Lockable {
  name: string;
  locked: boolean;
}

const lockedNames = (items: Lockable[]) =>
  items.flatMap(({ name, locked }) => (locked ? name : []));

const locking = <T extends Lockable>(items: T[], names: string[]): T[] =>
  items.map((item) => ({ ...item, locked: names.includes(item.name) }));

export const limitsOf = ({ hide, patterns, bam }: Lesson) => ({
  hide,
  locked: { patterns: lockedNames(patterns), pairs: lockedNames(bam.pairs) },
});

export function forStudents(lesson: Lesson, sharing: Sharing): Lesson {
  const { hide, locked } = { ...limitsOf(lesson), ...sharing };
  return {
    ...lesson,
    hide: hide.filter((part) => part !== lesson.model),
    patterns: locking(lesson.patterns, locked.patterns),
    bam: { ...lesson.bam, pairs: locking(lesson.bam.pairs, locked.pairs) },
  };
}

/** The other way: a lesson with nothing hidden or locked, and the choices that Share then shows. */
export function forTeacher(shared: Lesson): { lesson: Lesson; sharing: Sharing } {
  return {
    lesson: forStudents(shared, { hide: [], locked: { patterns: [], pairs: [] } }),
    sharing: limitsOf(shared),
  };
}
