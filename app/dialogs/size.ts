import { html } from "lit";
import { limits } from "../built";
import type { Dialog, HebbLab } from "../shell/lab";
import { type Picture, resize, type Shape } from "../state/pictures";
import { storedIn, tooMany, withStored } from "../state/stored";
import { mainButton } from "../widgets/buttons";
import { numberField } from "../widgets/controls";

export function shapeFields(
  shape: Shape | undefined,
  suffix: string,
  change: (shape: Shape) => void,
): unknown {
  const side = (title: string) => ({
    title: title + suffix,
    type: "integer" as const,
    minimum: 1,
    maximum: limits.SIDE,
  });
  return html`<div class="row">
    ${numberField(side("Width"), shape?.[1], (width) => change([shape?.[0] ?? width, width]))}
    ${numberField(side("Height"), shape?.[0], (height) => change([height, shape?.[1] ?? height]))}
  </div>`;
}

export function sizeDialog(lab: HebbLab): Dialog {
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
      const apply = () => {
        const resized = items.map((item) => ({ ...item, pictures: scaled(item.pictures) }));
        lab.store.change(withStored(lab.lesson, { items: resized, cues: scaled(cues) }));
        lab.closeDialog();
      };
      const fields = shapes.map((shape, n) =>
        shapeFields(shape, layers[n] ?? "", (changed) => {
          shapes = shapes.with(n, changed);
          lab.requestUpdate();
        }),
      );
      return html`${fields}
        <p class=${problem ? "problem" : "note"}>${problem ?? `Up to ${limits.SIDE} a side. The pictures are scaled to fit.`}</p>
        <div class="row end">${mainButton("Resize", apply, !!problem)}</div>`;
    },
  };
}
