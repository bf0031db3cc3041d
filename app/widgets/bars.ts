// Named values as bars, on a scale that stays put while they change.

import { html, type TemplateResult } from "lit";
import { number } from "./text";

export function bars(
  labels: string[],
  values: number[],
  most: number,
  name: string,
): TemplateResult {
  const best = Math.max(...values);
  const row = (value: number, k: number) => html`<li class=${value === best ? "recalled" : ""}>
    <span>${labels[k]}</span>
    <div class="bar" role="img" aria-label="${name} for ${labels[k]}: ${number(value, 2)}">
      <span class="track"><i .style=${`width: ${(100 * value) / (most || 1)}%`}></i></span>
      <span class="value">${number(value, 2)}</span>
    </div>
  </li>`;
  return html`<ul class="scores">${values.map(row)}</ul>`;
}
