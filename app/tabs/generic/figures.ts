// Figures that describe themselves, as they stand in one round.

import { html, nothing, type TemplateResult } from "lit";
import type { BarsFigure, Figure, Lesson, PictureFigure } from "../../generated";
import { bars } from "../../widgets/bars";
import { caption, table } from "../../widgets/figure";
import "../../widgets/plot";

/** A figure with one frame does not move. */
const frameOf = <T>(frames: T[], round: number) => frames[Math.min(round, frames.length - 1)] as T;

const noted = (note: string) => (note ? html`<p class="note">${note}</p>` : nothing);

function barsFigure(
  { name, note, y, labels, frames }: BarsFigure,
  round: number,
  rounds: string[],
) {
  const all = () => [["", ...labels], ...frames.map((values, n) => [rounds[n] ?? y, ...values])];
  return html`<figure>
    ${caption(name, { name, table: all })}
    ${bars(labels, frameOf(frames, round), Math.max(...frames.flat()), y)}${noted(note)}
  </figure>`;
}

function pictureFigure({ name, note, frames }: PictureFigure, round: number) {
  const grid = frameOf(frames, round);
  return html`<figure class="large">
    ${caption(name, { name, grid })}<hebb-grid .grid=${grid} label=${name}></hebb-grid>${noted(note)}
  </figure>`;
}

export function figure(
  one: Figure,
  round: number,
  rounds: string[],
  lesson: Lesson,
): TemplateResult {
  const { name, note } = one;
  switch (one.kind) {
    case "bars":
      return barsFigure(one, round, rounds);
    case "picture":
      return pictureFigure(one, round);
    case "curves": {
      const now = round < rounds.length - 1 ? one.chart.curves[0]?.x[round] : undefined;
      return html`<div><hebb-plot name=${name} .chart=${one.chart} .now=${now}></hebb-plot>${noted(note)}</div>`;
    }
    case "matrix":
      return html`<hebb-heatmap name=${name} note=${note} .grid=${one.grid} .sample=${one.sample}
        .lesson=${lesson} .rowNames=${one.rowNames} .columnNames=${one.columnNames}></hebb-heatmap>`;
    case "table":
      return html`<figure class="whole-row">${caption(name, { name, table: () => one.rows })}${table(one.rows, name)}${noted(note)}</figure>`;
  }
}
