// Labelled fields. Each reports a new value only when it is a good one.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Setting } from "../built";

export type Change<T> = (value: T) => unknown;

export function menu(
  label: string,
  choices: Record<string, string>,
  value: string,
  change: Change<string>,
): TemplateResult {
  const options = Object.entries(
    Object.hasOwn(choices, value) ? choices : { ...choices, [value]: value },
  );
  return html`<label class="field"><span>${label}</span>
    <select aria-label=${label} @change=${({ target }: Event) => change((target as HTMLSelectElement).value)}>
      ${options.map(([key, text]) => html`<option value=${key} .selected=${live(key === value)}>${text}</option>`)}
    </select></label>`;
}

export const checkbox = (
  label: unknown,
  value: boolean,
  change: Change<boolean>,
  disabled = false,
) =>
  html`<label class="check"><input type="checkbox" .checked=${live(value)} ?disabled=${disabled}
    @change=${({ target }: Event) => change((target as HTMLInputElement).checked)} />${label}</label>`;

export function textField(label: string, value: string, most: number, change: Change<string>) {
  return html`<label class="field"><span>${label}</span><input class="text" .value=${value} maxlength=${most}
    @change=${({ target }: Event) => change((target as HTMLInputElement).value)} /></label>`;
}

function problemWith(
  value: number,
  { type, minimum = -Infinity, maximum = Infinity }: Setting,
): string {
  const kind = type === "integer" ? "a whole number" : "a number";
  const fits =
    value >= minimum && value <= maximum && (type !== "integer" || Number.isInteger(value));
  return fits
    ? ""
    : `Enter ${kind} from ${minimum}${maximum < Infinity ? ` to ${maximum}` : " up"}.`;
}

/** A bad entry is explained beside the field and changes nothing. */
function entry(
  setting: Setting,
  text: string,
  take: (input: HTMLInputElement) => string,
): TemplateResult {
  const changed = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    const problem = take(input);
    input.setCustomValidity(problem);
    input.reportValidity();
  };
  const left = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    if (input.validity.valid || input.matches(":focus")) return;
    input.value = text;
    input.setCustomValidity("");
  };
  const isList = setting.type === "array";
  return html`<label class="field" title=${setting.description ?? nothing}><span>${setting.title}</span>
    <input type=${isList ? "text" : "number"} step="any" .value=${text} @change=${changed} @blur=${left}
      placeholder=${isList ? "automatic" : nothing} /></label>`;
}

export const numberField = (
  setting: Setting,
  value: number | undefined,
  change: Change<number>,
): TemplateResult =>
  entry(setting, String(value ?? ""), (input) => {
    const problem = problemWith(input.valueAsNumber, setting);
    if (!problem) change(input.valueAsNumber);
    return problem;
  });

/** "2, 4, 6", where an item may also be first:last or first:last:step. */
export const listField = (
  setting: Setting,
  values: number[],
  change: Change<number[]>,
): TemplateResult =>
  entry(setting, values.join(", "), (input) => {
    const most = setting.maxItems ?? 0;
    const numbers = (input.value.replace(/\s*:\s*/g, ":").match(/[^\s,;]+/g) ?? []).flatMap(
      (item) => {
        const [first = NaN, last = first, step = 1] = item.split(":").map(Number);
        const length = Math.min(most + 1, Math.floor((last - first) / step + 1e-9) + 1);
        return length > 0
          ? Array.from({ length }, (_, n) => +(first + n * step).toFixed(9))
          : [NaN];
      },
    );
    if (numbers.length > most) return `Enter at most ${most} numbers.`;
    const problem = numbers.map((n) => problemWith(n, setting.items as Setting)).find(Boolean);
    if (!problem) change(numbers);
    return problem ? `${problem} ${setting.description}` : "";
  });
