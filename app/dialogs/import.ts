// Bringing in pictures or numbers, with a preview of what will be stored.

import { html, nothing, type TemplateResult } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import type { FoundPicture, Preview } from "../generated";
import type { Dialog, Lab } from "../parts/lab";
import { LabPart } from "../parts/lab";
import type { RequestOf } from "../python/client";
import { Query } from "../python/query";
import { type Shape, sizeText } from "../state/pictures";
import { same } from "../state/same";
import { storedIn } from "../state/stored";
import type { NamedFile } from "../widgets/buttons";
import { button, fileButton } from "../widgets/buttons";
import { checkbox, menu } from "../widgets/controls";
import { thumbnail } from "../widgets/figure";
import { counted } from "../widgets/text";
import { accountOf, choiceOf } from "./import-reading";
import { ARRANGEMENTS, type Arrangement, layersOf, likelyArrangement, usesOf } from "./import-uses";
import { FITS, shapeFields } from "./size";

type Options = RequestOf<"files.preview">;

const PASTED = "Pasted text";
const EDITABLE_BYTES = 100_000;
// The dialog reopens on the last file, since a probe often comes from the same one as the patterns.
const last = new WeakMap<Lab, Options>();

/** Settings belong to the files that they were chosen for. */
function plainOptions({ lesson }: Lab, files: NamedFile[]): Options {
  const greys = storedIn(lesson).reading === "grey" || lesson.model === "perceptron";
  const look = { shape: null, fit: "contain", threshold: 0.5, invert: false, transpose: false };
  return { ...look, greys, answers: {}, one_size: lesson.model !== "bam", files };
}

export function importDialog(lab: Lab, files?: NamedFile[]): Dialog {
  const plain = plainOptions(lab, files ?? []);
  const { greys, one_size } = plain; // these follow the tab
  const options = files ? plain : { ...plain, ...last.get(lab), greys, one_size };
  return {
    title: "Import pictures or numbers",
    body: () => html`<hebb-import class="stack" .lab=${lab} .given=${options}></hebb-import>`,
    width: "wide",
  };
}

@customElement("hebb-import")
export class Import extends LabPart {
  @property({ attribute: false }) given!: Options;
  @state() private options!: Options;
  @state() private text = "";
  /** The pictures that are not ticked. That holds for as long as there are `among` in all. */
  @state() private skipped = { among: 0, numbers: new Set<number>() };
  @state() private arrangement?: Arrangement;
  private readonly preview = new Query(
    this,
    "files.preview",
    () => this.options.files.length > 0 && this.options,
  );

  protected override willUpdate(changed: Map<string, unknown>): void {
    if (changed.has("given")) this.begin(this.given);
  }

  private begin(options: Options, text = ""): void {
    [this.options, this.text, this.arrangement] = [options, text, undefined];
    this.skipped = { among: 0, numbers: new Set() };
    const [name, file] = options.files[0] ?? [];
    if (name !== PASTED || text || !file || file.size > EDITABLE_BYTES) return;
    void file.text().then((pasted) => {
      if (this.options.files === options.files) this.text = pasted;
    });
  }

  private set(patch: Partial<Options>): void {
    this.options = { ...this.options, ...patch };
  }

  /** Mending a line keeps the settings. Text that takes the place of most of the old does not. */
  private typed(text: string): void {
    const files: NamedFile[] = text.trim() ? [[PASTED, new Blob([text])]] : [];
    const [before, after] = [this.text.split("\n"), text.split("\n")];
    const lines = new Set(after);
    const changed = before.filter((line) => !lines.has(line)).length;
    const slight =
      Math.abs(text.length - this.text.length) === 1 || (changed <= 1 && before.length > 2);
    if (this.text && slight) [this.options, this.text] = [{ ...this.options, files }, text];
    else this.begin(plainOptions(this.lab, files), text);
  }

  protected override updated(): void {
    last.set(this.lab, this.options);
    const wrong = this.querySelector<HTMLElement>(".account .wrong");
    if (wrong?.parentElement) wrong.parentElement.scrollTop = wrong.offsetTop - 60;
  }

  protected override render(): TemplateResult {
    const { value, error } = this.preview;
    const problem = error ?? value?.problem;
    const { files } = this.options;
    const isFile = files.length > 0 && files[0]?.[0] !== PASTED;
    const note = isFile
      ? files.length > 1
        ? counted(files.length, "file")
        : files[0]?.[0]
      : "Pictures, text, CSV, .xlsx, .npy and more. You can also drop or paste them on the page.";
    return html`
      <div class="row">
        ${fileButton("Choose files…", (files) => this.begin(plainOptions(this.lab, files)))}
        <span class="note">${note}</span>
      </div>
      <textarea rows=${isFile ? 1 : 3} wrap="off" spellcheck="false" aria-label="Numbers or rows to import" .value=${live(this.text)}
        @input=${({ target }: Event) => this.typed((target as HTMLTextAreaElement).value)}
        placeholder="Or paste a drawing, cells or lists"></textarea>
      ${files.length ? this.renderChoices() : nothing}
      ${problem ? html`<p class="problem" role="alert">${problem}</p>` : nothing}
      ${value ? this.renderPreview(value) : files.length && !error ? html`<p class="note">Reading…</p>` : nothing}`;
  }

  private renderChoices(): TemplateResult {
    const { shape, fit, threshold, invert, transpose, greys } = this.options;
    const { value } = this.preview;
    const found = value?.pictures[0]?.rows.shape;
    const slide = ({ target }: Event) =>
      this.set({ threshold: (target as HTMLInputElement).valueAsNumber });
    const forPhotos = html`<div class="row">
      ${menu("Fit", FITS, fit, (fit) => this.set({ fit }))}
      <label class="field"><span>Threshold</span>
        <input type="range" min="0.02" max="0.98" step="0.02" .value=${live(String(threshold))} @input=${slide} />
      </label>
      ${checkbox("Keep greys", greys, (greys) => this.set({ greys }))}
    </div>`;
    const offer = (size: Shape) =>
      button(`Fit to ${sizeText(size)}`, () => this.set({ shape: size }));
    return html`<div class="row">
        ${shapeFields(shape ?? found, "", (shape) => this.set({ shape }))}
        ${this.likelySizes(found).map(offer)}
        ${shape ? button("As in the file", () => this.set({ shape: null })) : nothing}
        ${checkbox("Invert", invert, (invert) => this.set({ invert }))}
        ${checkbox("Transpose", transpose, (transpose) => this.set({ transpose }))}
      </div>
      ${value?.photos ? forPhotos : nothing}`;
  }

  /** The grid's own size, and the square that a long row would fold into. */
  private likelySizes(found?: Shape): Shape[] {
    const side = Math.sqrt(found?.[1] ?? 0);
    const folds = Number.isInteger(side) && side > 2 && !this.preview.value?.photos;
    const sizes = storedIn(this.lesson).cues.map(({ shape }) => shape);
    if (folds && !this.options.shape) sizes.push([side, side]);
    const isNew = (size: Shape, n: number) =>
      ![found, ...sizes.slice(0, n)].some((other) => same(other, size));
    return this.lesson.model === "perceptron" ? [] : sizes.filter(isNew);
  }

  private pickedFrom(pictures: FoundPicture[]): FoundPicture[] {
    const { among, numbers } = this.skipped;
    return pictures.filter((_, n) => among !== pictures.length || !numbers.has(n));
  }

  private usesOf(picked: FoundPicture[]) {
    return usesOf(this.lesson, picked, this.arrangement ?? likelyArrangement(picked));
  }

  /** A click may come before the preview has caught up with what was typed. */
  private async use(label: string): Promise<void> {
    const pictures = (await this.preview.settled())?.pictures ?? [];
    const fields = [...this.querySelectorAll("input")];
    if (!fields.every((field) => field.reportValidity())) return;
    const use = this.usesOf(this.pickedFrom(pictures)).find((use) => use.label === label);
    if (!use || use.problem) return;
    this.lab.doc.replace(use.apply());
    this.lab.closeDialog();
  }

  private renderPreview({ pictures, questions, accounts }: Preview): TemplateResult {
    const { answers, files } = this.options;
    const choices = questions.map((question) =>
      choiceOf(question, answers[question.argument], (answer) =>
        this.set({ answers: { ...answers, [question.argument]: answer } }),
      ),
    );
    const lines = accounts.map((account) => accountOf(account, files.length > 1));
    return html`${choices}
      <div class="found">
        ${pictures.length ? this.renderPictures(pictures) : nothing}
        ${lines.length ? html`<div class="stack">${lines}</div>` : nothing}
      </div>
      ${pictures.length ? this.renderUses(this.pickedFrom(pictures)) : nothing}`;
  }

  private renderPictures(pictures: FoundPicture[]): TemplateResult {
    const picked = this.pickedFrom(pictures);
    const ticked = new Set(picked);
    const pick = (wanted: (picture: FoundPicture) => boolean) => {
      const numbers = pictures.flatMap((picture, n) => (wanted(picture) ? [] : n));
      this.skipped = { among: pictures.length, numbers: new Set(numbers) };
    };
    const how = this.arrangement ?? likelyArrangement(picked);
    const inPairs = this.lesson.model === "bam" && how !== "a" && how !== "b";
    const places = layersOf(inPairs ? picked : [], how).flatMap((layer, side) =>
      layer.map((picture, n) => [picture, `pair ${n + 1}, ${"ab"[side]}`] as const),
    );
    const placeOf = new Map(places);
    const card = (picture: FoundPicture) => html`<li class=${ticked.has(picture) ? "" : "off"}>
      ${thumbnail(picture.rows, `Picture ${picture.name}`)}
      ${checkbox(picture.name, ticked.has(picture), (on) => pick((p) => (p === picture ? on : ticked.has(p))))}
      ${inPairs ? html`<span class="note">${placeOf.get(picture)}</span>` : nothing}
    </li>`;
    const sizeOf = ({ rows }: FoundPicture) => sizeText(rows.shape);
    const sizes = [...new Set(pictures.map(sizeOf))].slice(0, 3);
    return html`<figure>
      <figcaption>
        <span>Pictures</span>
        ${sizes.length > 1 ? sizes.map((size) => button(`Only ${size}`, () => pick((p) => sizeOf(p) === size))) : nothing}
        ${pictures.length > 1 ? button(picked.length ? "Choose none" : "Choose all", () => pick(() => !picked.length)) : nothing}
      </figcaption>
      <ul class="thumbnails ${pictures.length > 6 ? "" : "large"}">${pictures.map(card)}</ul>
    </figure>`;
  }

  private renderUses(picked: FoundPicture[]): TemplateResult {
    const uses = this.usesOf(picked);
    const problems = new Set(uses.flatMap(({ problem }) => problem ?? []));
    const arrange = (how: string) => {
      this.arrangement = how as Arrangement;
    };
    const how = this.arrangement ?? likelyArrangement(picked);
    const main = uses.filter(({ problem }) => !problem).at(picked.length > 1 ? -1 : 0);
    return html`<div class="row end foot">
      <p class="note" role="status">${counted(picked.length, "picture")} chosen. ${[...problems].join(" ")}</p>
      ${this.lesson.model === "bam" ? menu("Use as", ARRANGEMENTS, how, arrange) : nothing}
      ${uses.map((use) => html`<button class=${use === main ? "main" : ""} ?disabled=${!!use.problem && !this.preview.busy} @click=${() => this.use(use.label)}>${use.label}</button>`)}
    </div>`;
  }
}
