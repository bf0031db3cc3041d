// Drawing on the stored patterns or pairs.

import { html, type TemplateResult } from "lit";
import type { Picture } from "../generated";
import { type Item, type Stored, storedIn, withStored } from "../state/stored";
import { checkbox } from "../widgets/controls";
import "../widgets/editor";
import type { Lab } from "./lab";

export function changeItem(lab: Lab, index: number, patch: Partial<Item>, more = false): void {
  const items = storedIn(lab.lesson).items.map((item, n) =>
    n === index ? { ...item, ...patch } : item,
  );
  lab.doc.change(withStored(lab.lesson, { items }), more);
}

/** Whether the network learns it. One always stays on. */
export function itemSwitch(
  lab: Lab,
  index: number,
  { items }: Stored,
  label: unknown,
): TemplateResult {
  const { off, locked } = items[index] as Item;
  const isLast = !off && !items.some((other, n) => n !== index && !other.off);
  return checkbox(label, !off, (on) => changeItem(lab, index, { off: !on }), locked || isLast);
}

export function itemEditors(
  lab: Lab,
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
