// The lesson, with undo as a list of earlier lessons.

import type { Lesson, Section } from "./state/lesson";
import { same } from "./state/same";

const UNDO_STEPS = 200;

export class Store {
  private past: Lesson[] = [];
  private future: Lesson[] = [];

  constructor(
    public lesson: Lesson,
    private readonly changed: () => void,
  ) {}

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** A step that can be undone. With `amend`, it is a part of the last step: more of a stroke. */
  change(patch: Partial<Lesson>, amend = false): void {
    const lesson = { ...this.lesson, ...patch };
    if (same(lesson, this.lesson)) return;
    if (!amend) {
      this.remember(this.lesson);
      this.future = [];
    }
    this.show(lesson);
  }

  set<Key extends Section>(section: Key, patch: Partial<Lesson[Key]>, amend = false): void {
    this.change({ [section]: { ...this.lesson[section], ...patch } }, amend);
  }

  remember(lesson: Lesson): void {
    this.past = [...this.past.slice(1 - UNDO_STEPS), lesson];
  }

  undo(): void {
    this.move(this.past, this.future);
  }

  redo(): void {
    this.move(this.future, this.past);
  }

  private move(from: Lesson[], to: Lesson[]): void {
    const lesson = from.pop();
    if (!lesson) return;
    to.push(this.lesson);
    this.show(lesson);
  }

  private show(lesson: Lesson): void {
    this.lesson = lesson;
    this.changed();
  }
}
