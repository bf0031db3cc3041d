// What tabs and dialogs may ask of the lab that they are in.

import { property } from "lit/decorators.js";
import type { Lesson } from "../generated";
import type { Python } from "../python/client";
import type { Card, LabDocument } from "../state/document";
import type { Source } from "../state/finding";
import type { Hideable } from "../state/lesson";
import type { Library } from "../state/library";
import { Part } from "../widgets/element";

export interface Dialog {
  title: string;
  body(): unknown;
  width?: "wide" | "widest";
  /** Any other dialog closes when another document opens. */
  forAnyDocument?: boolean;
}

/** What `load` resolves to, and the detail of a `result` event. See docs/embedding.md. */
export interface Result {
  model: string;
  output: (string | number[])[];
  summary: string;
  [more: string]: unknown;
}

/** Going from one document to another. */
export interface Documents {
  readonly library: Library;
  readonly scope: string;
  /** Go to a lesson's own document. */
  open(source: Source, card?: Partial<Card>): Promise<void>;
  show(doc: LabDocument): void;
  /** The open document itself, if the key is its own. */
  get(key: string): Promise<LabDocument>;
  remove(key: string): Promise<void>;
}

export type PanelTab = "editor" | "source";

export interface Lab {
  readonly doc: LabDocument;
  readonly lesson: Lesson;
  readonly documents: Documents;
  readonly python: Python;
  readonly standalone: boolean;
  readonly theme: string;
  /** Set in the Share dialog's preview, which keeps nothing. */
  readonly preview?: Lesson;
  /** The names of the rules that this document's code has defined. */
  readonly own: { rules: string[]; updates: string[] };
  shows(part: Hideable): boolean;
  tell(message: string): void;
  /** If the work fails, its message is shown. */
  attempt(work: Promise<unknown>): void;
  showDialog(dialog: Dialog): void;
  closeDialog(): void;
  openPanel(tab: PanelTab): void;
  runCode(): void;
  /** A tab has drawn a new result, or has found that there is none. */
  announce(outcome: Result | Error): void;
  requestUpdate(): void;
}

/** A part that is drawn again whenever the lab is. */
export class LabPart extends Part {
  @property({ attribute: false, hasChanged: () => true }) lab!: Lab;

  protected get lesson(): Lesson {
    return this.lab.lesson;
  }
}
