import { html } from "lit";
import { limits } from "../built";
import type { Picture } from "../generated";
import type { Dialog, Lab } from "../parts/lab";
import { resize, type Shape } from "../state/pictures";
import { storedIn, tooMany, withStored } from "../state/stored";

export const FITS = { contain: "Show all of it", crop: "Crop to fill", stretch: "Stretch" };

/** They report each good size as it is typed. In a form, a bad one blocks the submit button. */
export function shapeFields(
  shape: Shape | undefined,
  suffix: string,
  change: (shape: Shape) => void,
): unknown {
  const field = (title: string, axis: 0 | 1) => {
    const typed = ({ target }: Event) => {
      const { validity, valueAsNumber: n } = target as HTMLInputElement;
      if (validity.valid) change(axis ? [shape?.[0] ?? n, n] : [n, shape?.[1] ?? n]);
    };
    return html`<label class="field"><span>${title}${suffix}</span>
      <input type="number" min="1" max=${limits.SIDE} ?required=${!!shape} .value=${String(shape?.[axis] ?? "")} @input=${typed} />
    </label>`;
  };
  return html`<div class="row">${field("Width", 1)}${field("Height", 0)}</div>`;
}

export function sizeDialog(lab: Lab): Dialog {
  let shapes = storedIn(lab.lesson).cues.map((cue) => cue.shape);
  return {
    title: "Grid size",
    body() {
      const { items, cues, layers } = storedIn(lab.lesson);
      if (items.some((item) => item.locked))
        return html`<p>Locked patterns keep the grid at this size.</p>`;
      const problem = shapes.map((shape) => tooMany(items.length, shape)).find(Boolean);
      const scaled = (pictures: Picture[]) =>
        pictures.map((picture, n) => resize(picture, shapes[n] as Shape));
      const apply = (event: Event) => {
        event.preventDefault();
        if (problem || !(event.target as HTMLElement).closest("form")?.reportValidity()) return;
        const resized = items.map((item) => ({ ...item, pictures: scaled(item.pictures) }));
        const { model, probes } = lab.lesson;
        const patch = withStored(lab.lesson, { items: resized, cues: scaled(cues) });
        if (model !== "bam" && probes.length) {
          patch.probes = probes.map(({ name, rows }) => ({
            name,
            rows: resize(rows, shapes[0] as Shape),
          }));
        }
        lab.doc.replace(patch);
        lab.closeDialog();
      };
      const fields = shapes.map((shape, n) =>
        shapeFields(shape, layers[n] ?? "", (changed) => {
          shapes = shapes.with(n, changed);
          lab.requestUpdate();
        }),
      );
      // On click and not on submit, which a sandboxed frame never fires. Enter clicks it too.
      return html`<form class="stack">${fields}
        <p class=${problem ? "problem" : "note"}>${problem ?? `Up to ${limits.SIDE} a side. The pictures are scaled to fit.`}</p>
        <div class="row end"><button class="main" ?disabled=${!!problem} @click=${apply}>Resize</button></div>
      </form>`;
    },
  };
}
