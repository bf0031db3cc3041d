// Any grid or plot, as a picture or as numbers. It is whole and exact, or its name says otherwise.

import { html, nothing, type TemplateResult } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { Grid, Picture } from "../generated";
import { type Dialog, type Lab, LabPart } from "../parts/lab";
import type { RequestOf } from "../python/client";
import { Query } from "../python/query";
import { read } from "../state/pictures";
import { button } from "../widgets/buttons";
import { menu } from "../widgets/controls";
import { copy, download, fileName } from "../widgets/download";
import { type Exportable, type ExportRequest, table } from "../widgets/figure";
import { toCanvas } from "../widgets/paint";

type Form = RequestOf<"exports.matrix">["form"];

const FORMS = {
  csv: "CSV",
  text: "Numbers with spaces",
  python: "Python list",
  matlab: "MATLAB matrix",
};
const SHOWN_CHARACTERS = 200_000;

/** What is exported during a run says so, and is replaced when the run ends. */
export function exportDialog(lab: Lab, request: ExportRequest): Dialog {
  let item: Exportable | undefined;
  let unfinished = false;
  const latest = () => {
    if (!item || unfinished !== !!request.unfinished?.()) {
      unfinished = !!request.unfinished?.();
      item = request.item();
      if (unfinished) item = { ...item, name: `${item.name}, unfinished` };
    }
    return item;
  };
  return {
    get title() {
      return `Export: ${latest().name}`;
    },
    body: () => html`<hebb-export class="stack" .lab=${lab} .item=${latest()}></hebb-export>`,
  };
}

const isPicture = (grid?: Grid): grid is Picture => grid?.data instanceof Int8Array;

@customElement("hebb-export")
export class Export extends LabPart {
  @property({ attribute: false }) item!: Exportable;
  @state() private form: Form | "rows" = "csv";
  @state() private said = "";
  private numbers?: Grid;
  private rows?: RequestOf<"files.table">["rows"];

  private readonly text = new Query(
    this,
    () => this.question(this.form)[0],
    () => this.question(this.form)[1],
  );

  private question(chosen: Form | "rows") {
    const { numbers, rows = [], item } = this;
    const [form, levels] = [chosen as Form, item.reading === "levels"];
    if (item.whole) return ["exports.weights", { lesson: item.whole.lesson, form }] as const;
    if (isPicture(numbers)) return ["exports.picture", { picture: numbers, form, levels }] as const;
    if (numbers) return ["exports.matrix", { matrix: numbers, form }] as const;
    return ["files.table", { rows }] as const;
  }

  protected override willUpdate(changed: Map<string, unknown>): void {
    if (!changed.has("item")) return;
    const { grid, exact, reading, table } = this.item;
    this.numbers = exact ?? (isPicture(grid) && reading ? read(grid, reading) : grid);
    this.rows = table?.();
  }

  private async savePicture(): Promise<void> {
    const { name, whole, grid, canvas } = this.item;
    const drawn = canvas?.() ?? toCanvas(grid as Grid, this.item);
    const drawing = await new Promise<Blob | null>((done) => drawn.toBlob(done));
    if (!drawing) return;
    const { python } = this.lab;
    const picture = this.numbers;
    const stamping =
      isPicture(picture) && python.running && python.ask("exports.png", { drawing, picture });
    download(fileName(whole?.pictureName ?? name, "png"), (await stamping) || drawing);
  }

  private async saveArray(): Promise<void> {
    const [operation, request] = this.question("npy");
    download(fileName(this.item.name, "npy"), await this.lab.python.ask(operation, request));
  }

  protected override render(): TemplateResult {
    const { grid, name, note, canvas } = this.item;
    const text = this.text.busy ? "" : String(this.text.value ?? "");
    const forms = isPicture(this.numbers) ? { ...FORMS, rows: "Rows of # and ." } : FORMS;
    const extension = this.form === "csv" ? "csv" : "txt";
    const choose = (form: string) => {
      [this.form, this.said] = [form as Form, ""];
    };
    const isLong = text.length > SHOWN_CHARACTERS;
    const copyText = async () => {
      this.said = await copy(text, isLong ? null : this.querySelector("textarea"));
    };
    const onlyStart = isLong ? "Only the start is shown here. Copy and Download give it all." : "";
    return html`
      ${note ? html`<p>${note}</p>` : nothing}
      ${grid ? menu("Form", forms, this.form, choose) : table(this.rows ?? [], name)}
      <textarea readonly wrap="off" rows=${grid ? 9 : 2} aria-label="${name} as text" .value=${text.slice(0, SHOWN_CHARACTERS)}></textarea>
      <div class="row">
        ${button("Copy", copyText, !text)}
        ${button(`Download .${extension}`, () => download(fileName(name, extension), text), !text)}
        ${grid ? button("Download .npy", () => this.lab.attempt(this.saveArray())) : nothing}
        ${grid || canvas ? button("Download .png", () => this.lab.attempt(this.savePicture())) : nothing}
      </div>
      <p class="note" role="status">${this.text.error ?? (this.said || onlyStart)}</p>`;
  }
}
