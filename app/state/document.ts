// A document: someone's work on a lesson, with the lesson that it began from and its history.

import type { Lesson, LessonPart, Picture, Tab } from "../generated";
import { type History, record, redo, undo } from "./history";
import { patched } from "./lesson";
import { resize } from "./pictures";
import { same } from "./same";
import type { Sharing } from "./sharing";

/** What is known of a document without opening it. */
export interface Card {
  key: string;
  /** Given by the user, or else the name of its file. */
  name: string;
  /** How it came. `load` and trials make many, and drafts are from format 1. */
  kind: "lesson" | "file" | "loaded" | "trial" | "draft";
  /** The id of the lesson that it began from, and fingerprints of the forms that it came in. */
  id: string;
  marks: string[];
  /** The id of the element or frame that it belongs to. */
  scope: string;
  /** The key of the document that it was opened from, if it is a detour. */
  parent: string;
  /** How many edits it has had. Looking around is not one. */
  edits: number;
  time: number;
}

/** A card, with what "My work" shows of the contents. */
export interface Listing extends Card {
  title: string;
  tab: Tab;
  thumbnail: Picture[];
  /** Its lesson hides or locks something. */
  limited: boolean;
  /** The id under which it was last shared. */
  sharedAs?: string;
}

export interface Contents extends History {
  origin: Lesson;
  sharing: Sharing;
}

const THUMBNAIL_SIDE = 24;

export const newKey = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(12)), (n) => (n % 36).toString(36)).join("");

export const nameOf = ({ name, title }: Listing): string => name || title || "Untitled";

function shrunk(picture: Picture): Picture {
  const [rows, columns] = picture.shape;
  const scale = Math.min(1, THUMBNAIL_SIDE / Math.max(rows, columns));
  return resize(picture, [Math.ceil(rows * scale), Math.ceil(columns * scale)]);
}

function thumbnailOf({ model, patterns, input, bam, perceptron }: Lesson): Picture[] {
  if (model === "perceptron" && perceptron.input) return [perceptron.input];
  if (model === "bam") return [...bam.pairs.slice(0, 2).map(({ b }) => b), bam.a];
  return [...patterns.slice(0, 2).map(({ rows }) => rows), input];
}

/** Fires "change". Its card and contents are replaced, and never changed in place. */
export class LabDocument extends EventTarget {
  constructor(
    public card: Card,
    public contents: Contents,
  ) {
    super();
  }

  static of(lesson: Lesson, card: Partial<Card> = {}): LabDocument {
    const blank = { name: "", marks: [], scope: "", parent: "", edits: 0, time: Date.now() };
    return new LabDocument(
      { ...blank, key: newKey(), kind: "lesson", id: lesson.id, ...card },
      { origin: lesson, lesson, past: [], future: [], sharing: {} },
    );
  }

  get lesson(): Lesson {
    return this.contents.lesson;
  }

  get listing(): Listing {
    const { lesson, sharing } = this.contents;
    const locks = [...lesson.patterns, ...lesson.bam.pairs].some(({ locked }) => locked);
    return {
      ...this.card,
      title: lesson.title,
      tab: lesson.model,
      thumbnail: thumbnailOf(lesson).map(shrunk),
      limited: locks || lesson.hide.length > 0,
      sharedAs: sharing.last?.id,
    };
  }

  /** A step for Undo. With `more`, it is a part of the last step: more of a stroke. */
  change(patch: LessonPart, more = false): void {
    if (more) this.write(patch);
    else if (this.differs(patch)) this.edit(record(this.contents, patch, false));
  }

  /** A step that replaces much. */
  replace(patch: LessonPart): void {
    if (this.differs(patch)) this.edit(record(this.contents, patch, true));
  }

  /** Work that Undo passes over: typing, which has an undo of its own, and training. */
  write(patch: LessonPart): void {
    if (this.differs(patch)) this.edit({ lesson: patched(this.lesson, patch) });
  }

  /** A change that is no work, such as going to another tab. */
  look(patch: LessonPart): void {
    if (this.differs(patch)) this.update({}, { lesson: patched(this.lesson, patch) });
  }

  undo(): void {
    if (this.contents.past.length) this.edit(undo(this.contents));
  }

  redo(): void {
    if (this.contents.future.length) this.edit(redo(this.contents));
  }

  reset(): void {
    if (this.card.edits) this.replace(this.contents.origin);
    else this.look(this.contents.origin);
  }

  share(choices: Sharing): void {
    this.edit({ sharing: { ...this.contents.sharing, ...choices } });
  }

  rename(name: string): void {
    this.update({ name, edits: this.card.edits + 1 });
  }

  /** No lesson leads to a copy, and sharing it makes a new lesson. */
  copy(name: string): LabDocument {
    const { contents } = this;
    const copy = LabDocument.of(this.lesson, { name, id: "", scope: this.card.scope, edits: 1 });
    copy.update({}, { ...contents, sharing: { ...contents.sharing, last: undefined } });
    return copy;
  }

  update(card: Partial<Card>, contents: Partial<Contents> = {}): void {
    this.card = { ...this.card, ...card };
    this.contents = { ...this.contents, ...contents };
    this.dispatchEvent(new Event("change"));
  }

  private edit(contents: Partial<Contents>): void {
    this.update({ edits: this.card.edits + 1, time: Date.now() }, contents);
  }

  private differs(patch: LessonPart): boolean {
    return !same(patched(this.lesson, patch), this.lesson);
  }
}
