// How a file was read: what became of each line, and the readings to choose between.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { FileAccount, FileLine, OneReading, OpenQuestion } from "../generated";
import { sizeText } from "../state/pictures";
import { thumbnail } from "../widgets/figure";
import { counted } from "../widgets/text";

type Answer = OneReading["answer"];

const ROLES = { pixels: "pixels", name: "name", aside: "set aside", wrong: "problem", unread: "" };

export function accountOf({ name, lines, counts }: FileAccount, named: boolean): TemplateResult {
  const { pixels = 0, name: names = 0, aside = 0 } = counts;
  const summary = [
    `${counted(pixels, "line")} of pixels`,
    names ? counted(names, "name") : [],
    aside ? `${aside.toLocaleString("en")} set aside` : [],
  ];
  const more = Object.values(counts).reduce((sum, count) => sum + count, 0) - lines.length;
  const line = ({ number, text, role }: FileLine, n: number) => {
    const parted = n > 0 && lines[n - 1]?.number !== number - 1;
    const said = parted || lines[n - 1]?.role !== role;
    return html`<li class="${role} ${parted ? "parted" : ""}">
      <i>${number}</i><em>${said ? ROLES[role] : nothing}</em><samp>${text}</samp>
    </li>`;
  };
  return html`<figure class="account">
    <figcaption><span>${named ? name : "Lines"} <em>${pixels ? summary.flat().join(", ") : nothing}</em></span></figcaption>
    <ol tabindex="0" aria-label="How each line of ${name} was read">${lines.map(line)}</ol>
    ${more ? html`<p class="note">${counted(more, "more line is", "more lines are")} not shown.</p>` : nothing}
  </figure>`;
}

export function choiceOf(
  { argument, text, readings }: OpenQuestion,
  chosen: Answer | undefined,
  choose: (answer: Answer) => void,
): TemplateResult {
  const card = ({ answer, meaning, pictures, count }: OneReading) => html`<label>
    <span class="check">
      <input type="radio" name=${argument} .checked=${live(answer === chosen)} @change=${() => choose(answer)} />${meaning}
    </span>
    ${
      pictures[0]
        ? html`<span class="pictures" aria-hidden="true">${pictures.map((picture) => thumbnail(picture, meaning))}</span>
          <span class="note">${counted(count, "picture")}${count > 1 ? ", the first" : " of"} ${sizeText(pictures[0].shape)}</span>`
        : nothing
    }
  </label>`;
  return html`<fieldset class="readings"><legend>${text} Which is meant?</legend>${readings.map(card)}</fieldset>`;
}
