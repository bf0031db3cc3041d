// Bringing in pictures or numbers, with a preview of what will be stored.

import { html, nothing, type TemplateResult } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import type { FoundPicture } from "../generated";
import type { Dialog, Lab } from "../parts/lab";
import { LabPart } from "../parts/lab";
import type { RequestOf } from "../python/client";
import { Query } from "../python/query";
import { sizeText } from "../state/pictures";
import { storedIn } from "../state/stored";
import type { NamedFile } from "../widgets/buttons";
import { button, fileButton } from "../widgets/buttons";
import { checkbox, menu } from "../widgets/controls";
import { thumbnail } from "../widgets/figure";
import { counted } from "../widgets/text";
import { usesOf } from "./import-uses";
import { shapeFields } from "./size";

type Options = RequestOf<"files.preview">;

const FITS = { contain: "Show all of it", crop: "Crop to fill", stretch: "Stretch" };
// The dialog reopens on the last file, since a probe often comes from the same one as the patterns.
const last = new WeakMap<Lab, Options>();

export function importDialog(lab: Lab, files?: NamedFile[]): Dialog {
  const greys = storedIn(lab.lesson).reading === "grey" || lab.lesson.model === "perceptron";
  const plain = { shape: null, fit: "contain", threshold: 0.5, invert: false, transpose: false };
  const options = (!files && last.get(lab)) || {
    ...plain,
    answers: {},
    one_size: true,
    greys,
    files: files ?? [],
  };
  return {
    title: "Import pictures or numbers",
    body: () => html`<hebb-import class="stack" .lab=${lab} .options=${options}></hebb-import>`,
    width: "wide",
  };
}

@customElement("hebb-import")
export class Import extends LabPart {
  @property({ attribute: false }) options!: Options;
  @state() private changes: Partial<Options> = {};
  @state() private skipped = new Set<number>();
  private readonly preview = new Query(
    this,
    "files.preview",
    () => this.chosen.files.length > 0 && this.chosen,
  );

  private get chosen(): Options {
    return { ...this.options, ...this.changes };
  }

  private set(patch: Partial<Options>): void {
    this.changes = { ...this.changes, ...patch };
    if (patch.files || "shape" in patch) this.skipped = new Set();
  }

  protected override updated(): void {
    last.set(this.lab, this.chosen);
  }

  protected override render(): TemplateResult {
    const typed = ({ target }: Event) => {
      const { value } = target as HTMLTextAreaElement;
      this.set({ files: value.trim() ? [["Pasted text", new Blob([value])]] : [] });
    };
    return html`
      <div class="row">
        ${fileButton("Choose files…", (files) => this.set({ files, shape: null }))}
        <span class="note">PNG, JPEG, PBM, PGM, PPM, CSV, text or .npy. You can also drop or paste them on the page.</span>
      </div>
      <textarea rows="2" aria-label="Numbers or rows to import" @input=${typed}
        placeholder="Or paste [[1, -1], [-1, 1]], a MATLAB matrix, or rows of # and ."></textarea>
      ${this.chosen.files.length ? [this.renderChoices(), this.renderPreview()] : nothing}`;
  }

  private renderChoices(): TemplateResult {
    const { shape, fit, threshold, invert, transpose, greys } = this.chosen;
    const { cues } = storedIn(this.lesson);
    const found = this.preview.value?.pictures[0]?.rows.shape;
    const slide = ({ target }: Event) =>
      this.set({ threshold: (target as HTMLInputElement).valueAsNumber });
    const forPhotos = html`
      ${menu("Fit", FITS, fit, (fit) => this.set({ fit }))}
      <label class="field"><span>Threshold</span>
        <input type="range" min="0.02" max="0.98" step="0.02" .value=${live(String(threshold))} @input=${slide} />
      </label>
      ${checkbox("Keep greys", greys, (greys) => this.set({ greys }))}`;
    return html`<div class="row">
        ${shapeFields(shape ?? found, "", (shape) => this.set({ shape }))}
        ${button("As in the file", () => this.set({ shape: null }), !shape)}
        ${cues.map(({ shape }) => button(`Fit to ${sizeText(shape)}`, () => this.set({ shape })))}
      </div>
      <div class="row">
        ${this.preview.value?.photos ? forPhotos : nothing}
        ${checkbox("Invert", invert, (invert) => this.set({ invert }))}
        ${checkbox("Transpose", transpose, (transpose) => this.set({ transpose }))}
      </div>`;
  }

  /** A click may come before the preview has caught up with what was typed. */
  private async use(label: string): Promise<void> {
    const pictures = (await this.preview.settled())?.pictures ?? [];
    const fields = [...this.querySelectorAll("input")];
    if (!fields.every((field) => field.reportValidity())) return;
    const picked = pictures.filter((_, n) => !this.skipped.has(n));
    const use = usesOf(this.lesson, picked).find((use) => use.label === label);
    if (!use || use.problem) return;
    this.lab.doc.replace(use.apply());
    this.lab.closeDialog();
  }

  private renderPreview(): TemplateResult {
    const { value, error, busy } = this.preview;
    const problem = error ?? value?.problem ?? value?.questions[0]?.text;
    if (problem) return html`<p class="problem" role="alert">${problem}</p>`;
    if (!value) return html`<p class="note">Reading…</p>`;
    const picked = value.pictures.filter((_, n) => !this.skipped.has(n));
    const toggle = (n: number) => {
      this.skipped = this.skipped.symmetricDifference(new Set([n]));
    };
    const toggleAll = () => {
      this.skipped = new Set(picked.length ? value.pictures.keys() : []);
    };
    const card = ({ name, rows }: FoundPicture, n: number) =>
      html`<li>${thumbnail(rows, `Picture ${name}`)}${checkbox(name, !this.skipped.has(n), () => toggle(n))}</li>`;
    const uses = usesOf(this.lesson, picked);
    const problems = new Set(uses.flatMap(({ problem }) => problem ?? []));
    return html`
      <ul class="thumbnails large">${value.pictures.map(card)}</ul>
      <p class="note" role="status">${counted(picked.length, "picture")} chosen. ${[...problems].join(" ")}</p>
      <div class="row end">
        ${value.pictures.length > 1 ? button(picked.length ? "Choose none" : "Choose all", toggleAll) : nothing}
        ${uses.map(({ label, problem }) => button(label, () => this.use(label), !!problem && !busy))}
      </div>`;
  }
}
