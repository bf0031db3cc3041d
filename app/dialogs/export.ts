// Any grid or plot, as a picture or as numbers.

import { html, nothing, type TemplateResult } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { Dialog, Lab } from "../parts/lab";
import { LabPart } from "../parts/lab";
import { Query } from "../python/query";
import { type Grid, type Picture, read } from "../state/pictures";
import { button } from "../widgets/buttons";
import { menu } from "../widgets/controls";
import { copy, download, fileName } from "../widgets/download";
import { type Exportable, type Table, table } from "../widgets/figure";
import { toCanvas } from "../widgets/paint";

const FORMS = {
  csv: "CSV",
  text: "Numbers with spaces",
  python: "Python list",
  matlab: "MATLAB matrix",
};
const SHOWN_CHARACTERS = 200_000;

export const exportDialog = (lab: Lab, item: Exportable): Dialog => ({
  title: `Export: ${item.name}`,
  body: () => html`<hebb-export class="stack" .lab=${lab} .item=${item}></hebb-export>`,
});

@customElement("hebb-export")
export class Export extends LabPart {
  @property({ attribute: false }) item!: Exportable;
  @state() private form = "csv";
  @state() private said = "";
  private grid?: { numbers: Grid; scale: number };
  private rows?: Table;
  private readonly gridText = new Query<string>(
    this,
    "files.grid",
    () => this.grid && { ...this.grid, form: this.form },
  );
  private readonly tableText = new Query<string>(
    this,
    "files.table",
    () => this.rows && { rows: this.rows },
  );

  protected override willUpdate(changed: Map<string, unknown>): void {
    if (!changed.has("item")) return;
    const { grid, reading } = this.item;
    const numbers = grid && reading ? read(grid as Picture, reading) : grid;
    this.grid = numbers && { numbers, scale: reading === "levels" ? 3 : 1 };
    this.rows = this.item.table?.();
  }

  private savePicture(): void {
    const { name, grid, canvas } = this.item;
    (canvas?.() ?? toCanvas(grid as Grid, this.item)).toBlob(
      (png) => png && download(fileName(name, "png"), png),
    );
  }

  private async saveArray(): Promise<void> {
    download(
      fileName(this.item.name, "npy"),
      await this.lab.python.ask<Blob>("files.grid", { ...this.grid, form: "npy" }),
    );
  }

  protected override render(): TemplateResult {
    const { grid, name, canvas } = this.item;
    const query = grid ? this.gridText : this.tableText;
    const text = query.busy ? "" : (query.value ?? "");
    const forms = grid?.data instanceof Int8Array ? { ...FORMS, rows: "Rows of # and ." } : FORMS;
    const extension = this.form === "csv" ? "csv" : "txt";
    const choose = (form: string) => {
      [this.form, this.said] = [form, ""];
    };
    const copyText = async () => {
      this.said = await copy(
        text,
        text.length > SHOWN_CHARACTERS ? null : this.querySelector("textarea"),
      );
    };
    return html`
      ${grid ? menu("Form", forms, this.form, choose) : table(this.rows ?? [], name)}
      <textarea readonly wrap="off" rows=${grid ? 9 : 2} aria-label="${name} as text" .value=${text.slice(0, SHOWN_CHARACTERS)}></textarea>
      <div class="row">
        ${button("Copy", copyText, !text)}
        ${button(`Download .${extension}`, () => download(fileName(name, extension), text), !text)}
        ${grid ? button("Download .npy", () => this.lab.attempt(this.saveArray())) : nothing}
        ${grid || canvas ? button("Download .png", () => this.savePicture()) : nothing}
      </div>
      <p class="note" role="status">${query.error ?? this.said}</p>`;
  }
}
