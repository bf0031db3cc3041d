// A captioned grid with its export button, and the heat map.

import { html, nothing, type TemplateResult } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { Grid } from "../state/pictures";
import { icon } from "./buttons";
import { Part } from "./element";
import "./grid";
import { type Look, largest, SCALE } from "./paint";
import { cellName, number } from "./text";

export interface Exportable extends Look {
  name: string;
  grid?: Grid;
  table?: () => Table;
  canvas?: () => HTMLCanvasElement;
}

/** Fires "hebb-export", with the item as its detail. */
function exportButton(item: Exportable, look: string, face: unknown): TemplateResult {
  const ask = ({ target }: Event) =>
    target?.dispatchEvent(new CustomEvent("hebb-export", { detail: item, bubbles: true }));
  const label = `Export ${item.name}`;
  return html`<button class="export ${look}" aria-label=${label} title=${label} @click=${ask}>${face}</button>`;
}

export const caption = (text: unknown, item?: Exportable): TemplateResult => html`<figcaption>
  <span>${text}</span>${item ? exportButton(item, "icon-button", icon("export")) : nothing}
</figcaption>`;

/** A small picture that only needs a name. */
export const thumbnail = (grid: Grid, label: string): TemplateResult =>
  html`<hebb-grid class="thumbnail" .grid=${grid} label=${label}></hebb-grid>`;

/** One of many small pictures. A click on it exports it, which spares a button for each. */
export const tile = (grid: Grid, name: string, short: unknown): TemplateResult => html`<li>
  <div class="tile">${thumbnail(grid, name)}${exportButton({ name, grid }, "", nothing)}</div>
  <span class="note">${short}</span>
</li>`;

/** Pointing at a cell reads out its value. */
@customElement("hebb-heatmap")
export class Heatmap extends Part {
  @property({ attribute: false }) grid!: Grid;
  @property() name = "";
  @property() note = "";
  @property({ attribute: false }) litRow?: number;
  @property({ attribute: false }) rowNames?: string[];
  @property({ attribute: false }) columnNames?: string[];
  onPick?: (index: number) => void;
  @state() private pointed?: number;

  private readout(): string {
    const { pointed = -1, grid, rowNames, columnNames } = this;
    const value = grid.data[pointed];
    if (value === undefined) return "";
    const columns = grid.shape[1];
    const names = `${rowNames?.[Math.floor(pointed / columns)]}, ${columnNames?.[pointed % columns]}`;
    return `${rowNames ? names : cellName(pointed, columns)}: ${number(value)}`;
  }

  protected override render(): TemplateResult {
    const { grid, name, rowNames, columnNames } = this;
    const most = largest(grid);
    const axis = (names: string[] | undefined, side: string) =>
      names && names.length <= 16
        ? html`<div class="axis ${side}" aria-hidden="true">${names.map((n) => html`<span>${n}</span>`)}</div>`
        : nothing;
    const point = (index: number) => {
      this.pointed = index;
    };
    return html`<figure>
      ${caption(name, { name, grid, numbers: true })}
      <div class="axes">
        ${axis(columnNames, "top")}${axis(rowNames, "side")}
        <hebb-grid .grid=${grid} label=${name} numbers .litRow=${this.litRow}
          .onPoint=${point} .onPick=${this.onPick}></hebb-grid>
      </div>
      <p class="scale">${number(-most)}<i .style=${`background: ${SCALE}`}></i>${number(most)}</p>
      <p class="note readout">${this.readout() || this.note}</p>
    </figure>`;
  }
}

export const sampleNote = (every: number): string =>
  every > 1 ? `One neuron in every ${every} is shown.` : "";

export type Table = (string | number | null)[][];

export function table(
  [head = [], ...rows]: Table,
  label: string,
  extra?: (row: number) => unknown,
): TemplateResult {
  const cell = (value: Table[0][0]) => (typeof value === "number" ? number(value, 5) : value);
  return html`<div class="table" tabindex="0" role="group" aria-label=${label}><table>
    <thead><tr>${head.map((name) => html`<th>${name}</th>`)}${extra ? html`<td></td>` : nothing}</tr></thead>
    <tbody>${rows.slice(0, 1000).map(
      (row, n) => html`<tr>
        ${row.map((value) => html`<td>${cell(value)}</td>`)}${extra ? html`<td>${extra(n)}</td>` : nothing}
      </tr>`,
    )}</tbody>
  </table></div>`;
}
