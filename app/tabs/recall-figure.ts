// The figure that the applet and the Hopfield network share: patterns, input → response.

import { html, nothing, type TemplateResult } from "lit";
import type { Grid, Picture } from "../generated";
import type { Lab } from "../parts/lab";
import type { Reading } from "../state/pictures";
import { icon } from "../widgets/buttons";
import "../widgets/cue";
import { caption, type Exportable } from "../widgets/figure";
import { type Facts, shelf } from "./shelf";

interface Response {
  name: string;
  picture?: Picture;
  marks?: Grid | null;
  litCell?: number;
  /** Where the export differs from the picture. */
  exported?: Partial<Exportable>;
  onPoint?: (index: number) => void;
}

const setInput = (lab: Lab) => (input: Picture, more?: boolean) => lab.doc.change({ input }, more);

export function recallFigure(
  lab: Lab,
  reading: Reading,
  facts: Facts,
  response: Response,
): TemplateResult {
  const { input } = lab.lesson;
  const { name, picture, marks, litCell, onPoint, exported } = response;
  const output = picture
    ? html`<hebb-grid .grid=${picture} label=${name} .marks=${marks} .litCell=${litCell} .onPoint=${onPoint}></hebb-grid>`
    : html`<div class="placeholder" .style=${`--aspect: ${input.shape[1] / input.shape[0]}`}></div>`;
  return html`<div class="recall">
    ${shelf(lab, facts)}
    <div class="flow">
      <hebb-cue .picture=${input} reading=${reading} .onChange=${setInput(lab)}></hebb-cue>
      <span class="arrow">${icon("right")}</span>
      <figure class="large answer">${caption(name, picture && { name, grid: picture, marks, ...exported })}${output}</figure>
    </div>
  </div>`;
}

export const inputTools = (lab: Lab, reading: Reading): unknown =>
  !lab.shows("tools")
    ? nothing
    : html`<hebb-tools .picture=${lab.lesson.input} reading=${reading} .onChange=${setInput(lab)}></hebb-tools>`;
