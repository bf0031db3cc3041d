import { html, nothing } from "lit";
import type { Lesson, Picture } from "../generated";
import { changeItem, itemEditors, itemSwitch } from "../parts/items";
import type { Dialog, Lab } from "../parts/lab";
import { invert, read } from "../state/pictures";
import { storedIn, withStored } from "../state/stored";
import { button } from "../widgets/buttons";
import { textField } from "../widgets/controls";
import { gallery, type Maker } from "./add";
import { exportDialog } from "./export";

const listIn = ({ model, bam, patterns }: Lesson) => (model === "bam" ? bam.pairs : patterns);

/** One stored pattern or pair, large, with everything that can be done to it. */
export function patternDialog(lab: Lab, index: number): Dialog {
  // Undo brings back an earlier list, in which the pattern may have had another place.
  const places = new WeakMap<object, number>();
  return {
    title: `Edit the ${storedIn(lab.lesson).noun}`,
    body() {
      const { items, cues, layers, reading, noun } = storedIn(lab.lesson);
      index = places.get(listIn(lab.lesson)) ?? index;
      places.set(listIn(lab.lesson), index);
      const item = items[index];
      if (!item) return nothing;
      const { name, pictures, locked } = item;
      const redraw = (pictures: Picture[], newName = name) =>
        changeItem(lab, index, { pictures, name: newName });
      const replace = (make: Maker, name?: string) =>
        redraw(
          pictures.map(({ shape }) => make(shape)),
          name,
        );
      const others = items.toSpliced(index, 1);
      const move = (by: number) => {
        lab.doc.change(withStored(lab.lesson, { items: others.toSpliced(index + by, 0, item) }));
        places.set(listIn(lab.lesson), index + by);
      };
      const remove = () => {
        lab.closeDialog();
        lab.doc.replace(withStored(lab.lesson, { items: others }));
      };
      const save = (grid: Picture, layer: number) =>
        button(`Export${layers[layer]}…`, () =>
          lab.showDialog(exportDialog(lab, { item: () => ({ name, grid, reading }) })),
        );
      const changes = html`
        ${textField("Name", name, 100, (text) => changeItem(lab, index, { name: text.trim() || name }))}
        ${itemSwitch(lab, index, storedIn(lab.lesson), "Stored in the network")}
        ${gallery(replace)}
        <div class="row">
          ${button("Invert", () => redraw(pictures.map(invert)))}
          ${button("Take the input", () => redraw(cues.map((cue) => read(cue, reading))))}
          ${button("Remove", remove, !others.length)}
        </div>`;
      return html`<div class="beside">
        <div class="pictures huge ${noun}">${itemEditors(lab, index)}</div>
        <div class="stack">
          ${locked ? html`<p>${name} is locked by the lesson.</p>` : changes}
          <div class="row">
            ${button("Move earlier", () => move(-1), index === 0)}
            ${button("Move later", () => move(1), index === others.length)}
            ${lab.shows("files") ? pictures.map(save) : nothing}
          </div>
        </div>
      </div>`;
    },
    width: "wide",
  };
}
