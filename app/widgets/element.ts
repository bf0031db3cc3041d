import { LitElement } from "lit";
import { property } from "lit/decorators.js";
import type { HebbLab } from "../shell/lab";
import type { Lesson } from "../state/lesson";

/** Renders into the lab's own shadow root, so that one set of styles serves every part. */
export class Part extends LitElement {
  protected override createRenderRoot(): HTMLElement {
    return this;
  }
}

/** A part that is drawn again whenever the lab is. */
export class LabPart extends Part {
  @property({ attribute: false, hasChanged: () => true }) lab!: HebbLab;

  protected get lesson(): Lesson {
    return this.lab.lesson;
  }
}
