import { html, svg, type TemplateResult } from "lit";

// Strokes on a 16×16 square.
const ICONS = {
  undo: "M6 3 2.5 6.5 6 10M3 6.5h6.5a3.5 3.5 0 0 1 0 7H7",
  redo: "m10 3 3.5 3.5L10 10M13 6.5H6.5a3.5 3.5 0 0 0 0 7H9",
  close: "m4 4 8 8M12 4l-8 8",
  plus: "M8 3v10M3 8h10",
  more: "M3 8h.5M7.75 8h.5M12.5 8h.5",
  export: "M8 2.5v8M5 7.5l3 3 3-3M3 13.5h10",
  left: "M13 8H3m4-4L3 8l4 4",
  right: "M3 8h10M9 4l4 4-4 4",
  up: "M8 13V3M4 7l4-4 4 4",
  down: "M8 3v10M4 9l4 4 4-4",
  folder: "M2 12.5v-9h4L7.5 5H14v7.5z",
  open: "m4 6.5 4 4 4-4",
  start: "M4 3v10M12 3 6 8l6 5z",
};

export const icon = (name: keyof typeof ICONS): TemplateResult =>
  html`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true">${svg`<path d=${ICONS[name]} />`}</svg>`;

type Action = () => unknown;

export const button = (label: string, action: Action, disabled = false): TemplateResult =>
  html`<button @click=${action} ?disabled=${disabled}>${label}</button>`;

export const mainButton = (label: string, action: Action, disabled = false): TemplateResult =>
  html`<button class="main" @click=${action} ?disabled=${disabled}>${label}</button>`;

/** It keeps the focus when it has nothing left to do, as Undo does at the first step. */
export const iconButton = (
  name: keyof typeof ICONS,
  label: string,
  action: Action,
  disabled = false,
) =>
  html`<button class="icon-button" aria-label=${label} title=${label} aria-disabled=${disabled}
    @click=${() => disabled || action()}>${icon(name)}</button>`;

/** A file, with its path inside a chosen folder. */
export type NamedFile = [path: string, file: Blob];

export function fileButton(
  label: string,
  take: (files: NamedFile[]) => unknown,
  { folder = false, accept = "" } = {},
): TemplateResult {
  const chosen = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length) take(files.map((file) => [file.webkitRelativePath || file.name, file]));
  };
  const choose = ({ target }: Event) =>
    ((target as HTMLElement).nextElementSibling as HTMLElement).click();
  return html`<button @click=${choose}>${label}</button>
    <input type="file" hidden multiple accept=${accept} ?webkitdirectory=${folder} @change=${chosen} />`;
}
