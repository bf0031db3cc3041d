import { html, type TemplateResult } from "lit";
import { number } from "./text";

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
