// The stored patterns or pairs, each one drawable in place.

import { html, nothing, type TemplateResult } from "lit";
import { addDialog } from "../dialogs/add";
import { chooseDialog } from "../dialogs/choose";
import { patternDialog } from "../dialogs/pattern";
import { sizeDialog } from "../dialogs/size";
import { itemEditors } from "../parts/items";
import type { Lab } from "../parts/lab";
import { sizeText } from "../state/pictures";
import { type Item, storedIn, withStored } from "../state/stored";
import { bar } from "../widgets/bar";
import { button, iconButton } from "../widgets/buttons";

export interface Facts {
  overlaps?: number[];
  stable?: boolean[];
  /** The pattern that came back. */
  recalled?: number;
}

export function shelf(lab: Lab, { overlaps, stable, recalled }: Facts): TemplateResult {
  const stored = storedIn(lab.lesson);
  const { noun, items, cues } = stored;
  const arranging = lab.shows("patterns");
  const on = items.filter(({ off }) => !off);
  const choosing = arranging && (items.length > 4 || on.length < items.length);
  const count = `${on.length} of ${items.length}`;
  const card = (item: Item, n: number) => {
    const { name, locked, off, pictures } = item;
    const k = on.indexOf(item); // the facts are about those that are on
    const use = () => lab.doc.change(withStored(lab.lesson, { cues: pictures }));
    const [overlap, holds] = [overlaps?.[k], stable?.[k]];
    return html`<li class=${off ? "off" : k === recalled ? "recalled" : ""}>
      <div class="pictures">${itemEditors(lab, n, stored)}</div>
      <div class="name">
        <span title=${name}>${name}</span>
        ${arranging ? iconButton("more", `Edit ${name}`, () => lab.showDialog(patternDialog(lab, n))) : nothing}
        ${iconButton("right", `Copy ${name} to the input`, use)}
      </div>
      ${noun === "pattern" ? html`<div class="fact">${overlap === undefined ? nothing : bar(overlap, `Overlap with ${name}`)}</div>` : nothing}
      <p class="note">${[holds === undefined ? "" : holds ? "✓ stable" : "✗ not stable", off ? "off" : "", locked ? "locked" : ""].filter(Boolean).join(" · ")}</p>
    </li>`;
  };
  return html`<figure class="shelf ${noun}">
    <figcaption>
      <span>Stored ${noun}s</span>
      ${choosing ? html`<button aria-label="Choose which to store: ${count}" @click=${() => lab.showDialog(chooseDialog(lab))}>${count}</button>` : nothing}
      ${
        arranging
          ? html`${button(cues.map((cue) => sizeText(cue.shape)).join(" → "), () => lab.showDialog(sizeDialog(lab)))}
            ${iconButton("plus", `Add a ${noun}`, () => lab.showDialog(addDialog(lab)))}`
          : nothing
      }
    </figcaption>
    <ul class=${items.length > 4 ? "many" : ""}>${[...items.entries()].sort(([, a], [, b]) => +!!a.off - +!!b.off).map(([n, item]) => card(item, n))}</ul>
    ${noun === "pattern" ? html`<p class="note hint">Bars: overlap with the answer. 1 is a match, −1 its inverse.</p>` : nothing}
  </figure>`;
}
