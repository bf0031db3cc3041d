import { html, nothing, type TemplateResult } from "lit";
import type { Picture } from "../generated";
import type { Dialog, Lab } from "../parts/lab";
import { blank, checkerboard, LETTERS, letter, random, type Shape } from "../state/pictures";
import { freshName, storedIn, tooMany, withStored } from "../state/stored";
import { button } from "../widgets/buttons";
import { counted } from "../widgets/text";
import { importDialog } from "./import";

export type Maker = (shape: Shape) => Picture;

/** Ready-made pictures, drawn at whatever size the grid has. */
export const gallery = (pick: (make: Maker, name?: string) => void): TemplateResult => html`
  <div class="letters" role="group" aria-label="Letters and digits">
    ${LETTERS.map((name) => button(name, () => pick((shape) => letter(name, shape), name)))}
  </div>
  <div class="row">
    ${button("Blank", () => pick(blank))} ${button("Random", () => pick(random))}
    ${button("Checkerboard", () => pick(checkerboard, "Checkerboard"))}
  </div>`;

/** It stays open, so that a whole set of letters is one click each. */
export const addDialog = (lab: Lab): Dialog => ({
  title: `Add a ${storedIn(lab.lesson).noun}`,
  body() {
    const { items, cues, noun } = storedIn(lab.lesson);
    const full = cues.map((cue) => tooMany(items.length + 1, cue.shape)).find(Boolean);
    const add = (make: Maker, name = freshName(items)) => {
      const item = { name, locked: false, pictures: cues.map((cue) => make(cue.shape)) };
      lab.doc.change(withStored(lab.lesson, { items: [...items, item] }));
    };
    return html`
      ${full ? html`<p class="problem">${full}</p>` : gallery(add)}
      <p class="note" role="status">
        ${counted(items.length, noun)}: ${items
          .slice(-40)
          .map(({ name }) => name)
          .join(", ")}
      </p>
      <div class="row end">
        ${lab.shows("files") ? button("From a file or text…", () => lab.showDialog(importDialog(lab))) : nothing}
        <button class="main" @click=${() => lab.closeDialog()}>Done</button>
      </div>`;
  },
});
