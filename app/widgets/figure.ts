// A captioned grid with its export button, and the heat map.

import { html, nothing, type TemplateResult } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { Grid, LessonPart, Sample, Table } from "../generated";
import { icon } from "./buttons";
import { Part } from "./element";
import "./grid";
import { type Look, largest, SCALE } from "./paint";
import { number } from "./text";

export interface Exportable extends Look {
  name: string;
  /** What the page calls it, where the name says more. */
  label?: string;
  /** What it lacks, if it is not the whole thing. */
  note?: string;
  grid?: Grid;
  /** The numbers, where `grid` only draws them. */
  exact?: Grid | null;
  /** Where `grid` is a sample of a lesson's weights, which Python can give in full. */
  whole?: { lesson: LessonPart; pictureName: string };
  table?: () => Table;
  canvas?: () => HTMLCanvasElement;
}

/** The detail of a "hebb-export" event. On its way up, the tab adds whether it is still at work. */
export interface ExportRequest {
  item(): Exportable;
  unfinished?(): boolean;
}

function exportButton(item: Exportable, look: string, face: unknown): TemplateResult {
  const ask = (event: Event) => {
    const button = event.currentTarget as HTMLElement & { item: Exportable };
    const detail: ExportRequest = { item: () => button.item };
    button.dispatchEvent(new CustomEvent("hebb-export", { detail, bubbles: true }));
  };
  const label = `Export ${item.label ?? item.name}`;
  return html`<button class="export ${look}" aria-label=${label} title=${label} .item=${item} @click=${ask}>${face}</button>`;
}

/** A sample exports as the whole where Python can give that, and else says what it is. */
export function sampled(item: Exportable, sample?: Sample | null, lesson?: LessonPart): Exportable {
  if (!sample) return item;
  if (!sample.whole || !lesson)
    return { ...item, label: item.name, name: sample.name, note: sample.note };
  const note = `The numbers are all there. The .png is the sample on screen. ${sample.note}`;
  return { ...item, note, whole: { lesson, pictureName: sample.name } };
}

export const caption = (text: unknown, item?: Exportable): TemplateResult => html`<figcaption>
  <span>${text}</span>${item ? exportButton(item, "icon-button", icon("export")) : nothing}
</figcaption>`;

/** A small picture that only needs a name. */
export const thumbnail = (grid: Grid, label: string): TemplateResult =>
  html`<hebb-grid class="thumbnail" .grid=${grid} label=${label}></hebb-grid>`;

/** One of many small pictures. A click on it exports it, which spares a button for each. */
export const tile = (item: Exportable & { grid: Grid }, short: unknown): TemplateResult => html`<li>
  <div class="tile">${thumbnail(item.grid, item.name)}${exportButton(item, "", nothing)}</div>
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
  @property({ attribute: false }) sample?: Sample | null;
  /** The lesson whose weights these are. */
  lesson?: LessonPart;
  onPick?: (index: number) => void;
  @state() private pointed?: number;

  private readout(): string {
    const { pointed = -1, grid, rowNames, columnNames } = this;
    const value = grid.data[pointed];
    if (value === undefined) return "";
    const columns = grid.shape[1];
    const names = `${rowNames?.[Math.floor(pointed / columns)]}, ${columnNames?.[pointed % columns]}`;
    const [down, across] = this.sample?.step ?? [1, 1];
    const [row, column] = [Math.floor(pointed / columns) * down, (pointed % columns) * across];
    return `${rowNames ? names : `row ${row + 1}, column ${column + 1}`}: ${number(value)}`;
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
      ${caption(name, sampled({ name, grid, numbers: true }, this.sample, this.lesson))}
      <div class="axes">
        ${axis(columnNames, "top")}${axis(rowNames, "side")}
        <hebb-grid .grid=${grid} label=${name} numbers .litRow=${this.litRow}
          .onPoint=${point} .onPick=${this.onPick}></hebb-grid>
      </div>
      <p class="scale">${number(-most)}<i .style=${`background: ${SCALE}`}></i>${number(most)}</p>
      <p class="note readout">${this.readout() || `${this.note} ${this.sample?.note ?? ""}`}</p>
    </figure>`;
  }
}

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
