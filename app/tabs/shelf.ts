// The stored patterns or pairs, each one drawable in place.

import { html, nothing, type TemplateResult } from "lit";
import { addDialog } from "../dialogs/add";
import { patternDialog } from "../dialogs/pattern";
import { sizeDialog } from "../dialogs/size";
import type { HebbLab } from "../shell/lab";
import { type Picture, sizeText } from "../state/pictures";
import { type Item, storedIn, withStored } from "../state/stored";
import { button, iconButton } from "../widgets/buttons";
import "../widgets/editor";
import { number } from "../widgets/text";

export interface Facts {
  overlaps?: number[];
  stable?: boolean[];
  /** The pattern that came back. */
  recalled?: number;
}

export function changeItem(lab: HebbLab, index: number, patch: Partial<Item>, more = false): void {
  const items = storedIn(lab.lesson).items.map((item, n) =>
    n === index ? { ...item, ...patch } : item,
  );
  lab.store.change(withStored(lab.lesson, { items }), more);
}

export function itemEditors(
  lab: HebbLab,
  index: number,
  stored = storedIn(lab.lesson),
): TemplateResult[] {
  const { name, locked, pictures } = stored.items[index] as Item;
  const noun = stored.noun === "pair" ? "Pair" : "Pattern";
  return pictures.map(
    (
      picture,
      layer,
    ) => html`<hebb-editor .grid=${picture} label="${noun} ${name}${stored.layers[layer]}"
      reading=${stored.reading} ?locked=${locked}
      .onPaint=${(painted: Picture, more: boolean) =>
        changeItem(lab, index, { pictures: pictures.with(layer, painted) }, more)}></hebb-editor>`,
  );
}

export function bar(value: number, label: string, signed = true): TemplateResult {
  const [zero, reach] = signed ? [50, 50 * value] : [0, 100 * value];
  const place = `left: ${zero + Math.min(0, reach)}%; width: ${Math.abs(reach)}%`;
  return html`<div class="bar ${signed ? "signed" : ""}" role="img" aria-label="${label}: ${number(value, 2)}">
    <span class="track"><i .style=${place}></i></span><span>${value
      .toFixed(2)
      .replace(/^-(0\.00)/, "$1")
      .replace("-", "−")}</span>
  </div>`;
}

export function shelf(lab: HebbLab, { overlaps, stable, recalled }: Facts): TemplateResult {
  const stored = storedIn(lab.lesson);
  const { noun, items, cues } = stored;
  const arranging = lab.shows("patterns");
  const card = ({ name, locked, pictures }: Item, n: number) => {
    const use = () => lab.store.change(withStored(lab.lesson, { cues: pictures }));
    const [overlap, holds] = [overlaps?.[n], stable?.[n]];
    return html`<li class=${n === recalled ? "recalled" : ""}>
      <div class="pictures">${itemEditors(lab, n, stored)}</div>
      <div class="name">
        <span title=${name}>${name}</span>
        ${arranging ? iconButton("more", `Edit ${name}`, () => lab.showDialog(patternDialog(lab, n))) : nothing}
        ${iconButton("right", `Copy ${name} to the input`, use)}
      </div>
      ${noun === "pattern" ? html`<div class="fact">${overlap === undefined ? nothing : bar(overlap, `Overlap with ${name}`)}</div>` : nothing}
      <p class="note">${[holds === undefined ? "" : holds ? "✓ stable" : "✗ not stable", locked ? "locked" : ""].filter(Boolean).join(" · ")}</p>
    </li>`;
  };
  return html`<figure class="shelf ${noun}">
    <figcaption>
      <span>Stored ${noun}s</span>
      ${
        arranging
          ? html`${button(cues.map((cue) => sizeText(cue.shape)).join(" → "), () => lab.showDialog(sizeDialog(lab)))}
            ${iconButton("plus", `Add a ${noun}`, () => lab.showDialog(addDialog(lab)))}`
          : nothing
      }
    </figcaption>
    <ul class=${items.length > 4 ? "many" : ""}>${items.map(card)}</ul>
    ${noun === "pattern" ? html`<p class="note hint">Bars: overlap with the answer. 1 is a match, −1 its inverse.</p>` : nothing}
  </figure>`;
}
