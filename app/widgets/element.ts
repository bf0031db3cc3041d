import { LitElement } from "lit";

/** Renders into the lab's own shadow root, so that one set of styles serves every part. */
export class Part extends LitElement {
  protected override createRenderRoot(): HTMLElement {
    return this;
  }
}
