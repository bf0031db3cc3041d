// Opening lessons and keeping work: what a lab starts on, and what Reset goes back to.

import { opening } from "./built";
import { Drafts } from "./drafts";
import type { HebbLab } from "./shell/lab";
import { placeOf, type Source, sourceOf } from "./shell/sources";
import type { Lesson } from "./state/lesson";

export class Desk {
  drafts?: Drafts;
  /** Counts the lessons opened, so that views can start afresh with each. */
  opened = 0;
  private teachers?: Source;
  private putting = false;
  private warned = false;

  constructor(private readonly lab: HebbLab) {}

  /** Saved work if there is any, or else the teacher's lesson. A bad lesson leaves a message. */
  async begin(): Promise<void> {
    const { lab } = this;
    this.drafts = new Drafts(placeOf(lab, lab.standalone), () => this.warn());
    this.teachers = await sourceOf(lab, lab.standalone).catch((error) => void lab.complain(error));
    const { own, newest } = await this.drafts.restore(this.teachers?.fingerprint ?? "");
    if (own) {
      lab.store.lesson = own.lesson;
      return;
    }
    try {
      lab.store.lesson = await this.teachersLesson();
      if (newest && lab.standalone && parent === window) lab.store.remember(newest.lesson);
    } catch (error) {
      lab.complain(error);
      this.teachers = undefined;
      this.drafts.source = newest?.source ?? "";
      lab.store.lesson = newest?.lesson ?? opening;
    }
  }

  changed(): void {
    if (!this.drafts) return;
    this.drafts.edited = !this.putting;
    void this.drafts.save(this.lab.store.lesson);
  }

  /** Show another lesson. Undo brings the last one back, and so does File → Earlier work. */
  put(lesson: Lesson): void {
    this.drafts?.turnPage();
    this.opened++;
    this.putting = true;
    this.lab.store.change(lesson);
    this.putting = false;
    this.lab.tell("");
  }

  /** A lesson that takes the teacher's place: from a new link, or from `load`. */
  async adopt(source: Source, fromLink = false): Promise<void> {
    const lesson = await source.read(this.lab.python);
    this.teachers = source;
    if (fromLink && this.drafts) this.drafts.source = source.fingerprint;
    this.put(lesson);
  }

  async reset(): Promise<void> {
    this.put(await this.teachersLesson());
  }

  private async teachersLesson(): Promise<Lesson> {
    return (await this.teachers?.read(this.lab.python)) ?? this.lab.preview ?? opening;
  }

  private warn(): void {
    if (this.warned) return;
    this.warned = true;
    this.lab.tell(
      "The browser's storage is full, so a reload would lose this work. Use File → Save.",
    );
  }
}
