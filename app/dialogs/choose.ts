// Switching patterns on and off, by hand or by how near to orthogonal they are.

import { html, nothing, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import type { Picture } from "../generated";
import { itemSwitch } from "../parts/items";
import { type Dialog, type Lab, LabPart } from "../parts/lab";
import { Query } from "../python/query";
import { storedIn, withStored } from "../state/stored";
import { button, mainButton } from "../widgets/buttons";
import { numberField } from "../widgets/controls";
import { thumbnail } from "../widgets/figure";
import { listed, number } from "../widgets/text";

export const chooseDialog = (lab: Lab): Dialog => ({
  title: `Which ${storedIn(lab.lesson).noun}s to store`,
  body: () => html`<hebb-choose class="stack" .lab=${lab}></hebb-choose>`,
  width: "wide",
});

@customElement("hebb-choose")
export class Choose extends LabPart {
  @state() private wanted = 4;

  private readonly extremes = new Query(this, "patterns.extremes", () => {
    const { items } = storedIn(this.lesson);
    return {
      patterns: items.map(({ pictures }) => pictures[0] as Picture),
      present: items.flatMap(({ off }, n) => (off ? [] : n)),
      count: this.count,
    };
  });

  private get count(): number {
    return Math.min(this.wanted, storedIn(this.lesson).items.length);
  }

  private store(members: number[]): void {
    const items = storedIn(this.lesson).items.map((item, n) =>
      item.locked ? item : { ...item, off: !members.includes(n) },
    );
    if (items.some(({ off }) => !off)) this.lab.doc.change(withStored(this.lesson, { items }));
  }

  private async storeThe(which: "most" | "least"): Promise<void> {
    const found = await this.extremes.settled();
    if (found) this.store(found[which].members);
  }

  protected override render(): TemplateResult {
    const { lab, extremes } = this;
    const stored = storedIn(this.lesson);
    const { items, noun } = stored;
    const on = items.flatMap(({ name, off }) => (off ? [] : name));
    const field = {
      title: "How many",
      type: "integer" as const,
      minimum: 1,
      maximum: items.length,
    };
    const overlap = extremes.current && on.length > 1 && extremes.value?.present.overlap;
    return html`
      <div class="row">
        ${numberField(field, this.count, (count) => {
          this.wanted = count;
        })}
        ${button("Most orthogonal", () => this.storeThe("most"))}
        ${button("Least orthogonal", () => this.storeThe("least"))}
        ${button("All", () => this.store([...items.keys()]), on.length === items.length)}
        ${button("Only the first", () => this.store([0]))}
      </div>
      <p class="note">
        Sets are ranked by the mean size of the overlaps between their ${noun === "pair" ? "layers a" : "patterns"}: 0 is orthogonal.
        ${extremes.value?.exact === false ? "There are too many sets to try them all, so it picks a good one." : nothing}
      </p>
      <ul class="thumbnails">${items.map(
        ({ name, off, pictures }, n) => html`<li class=${off ? "off" : ""}>
          <div class="pictures">${pictures.map((picture) => thumbnail(picture, name))}</div>
          ${itemSwitch(lab, n, stored, name)}
        </li>`,
      )}</ul>
      <div class="row end foot">
        <p role="status">${extremes.error ?? `${on.length > 8 ? `${on.length} stored` : `Stored: ${listed(on)}`}.`}
          ${typeof overlap === "number" ? `Mean overlap ${number(overlap)}.` : nothing}</p>
        ${mainButton("Done", () => lab.closeDialog())}
      </div>`;
  }
}
