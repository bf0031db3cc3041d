// Choosing images to learn from, their labels, and which of them are for testing.

import { html, nothing, type TemplateResult } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { limits } from "../built";
import { Query } from "../python/query";
import type { NamedFile } from "../shell/drop-and-keys";
import type { Dialog, HebbLab } from "../shell/lab";
import { UNTRAINED } from "../tabs/perceptron/trainer";
import { fileButton, mainButton } from "../widgets/buttons";
import { menu, numberField, settings } from "../widgets/controls";
import { LabPart } from "../widgets/element";
import { counted } from "../widgets/text";

interface Gathered {
  done: number;
  images?: Blob;
  label_part?: number;
}

interface Contents {
  count: number;
  size: string;
  path: string;
  /** For the folder and for each part of the name: the classes that it would make. */
  labels: { count: number; first: [label: string, images: number][] }[];
  lists: Record<string, number>;
  skipped: string[];
}

export const imagesDialog = (lab: HebbLab, files: NamedFile[] = []): Dialog => ({
  title: "Images to learn from",
  body: () => html`<hebb-images class="stack" .lab=${lab} .given=${files}></hebb-images>`,
});

const ROLES = { "": "Not used", train_lists: "Training", test_lists: "Test" };

@customElement("hebb-images")
export class Images extends LabPart {
  @property({ attribute: false }) given: NamedFile[] = [];
  @state() private chosen?: NamedFile[];
  @state() private side = limits.IMAGE_SIDE;
  private taken?: Blob;

  private readonly gathering = new Query<Gathered>(this, "images.gather", () => {
    const files = this.chosen ?? this.given;
    return files.length > 0 && { files, side: this.side };
  });
  private readonly contents = new Query<Contents>(this, "images.describe", () => {
    const { images } = this.lesson.perceptron;
    return !!images && { images };
  });

  protected override updated(): void {
    const { images, label_part } = this.gathering.value ?? {};
    if (!images || images === this.taken) return;
    this.taken = images;
    const fresh = { ...UNTRAINED, data: "files", images, label_part: label_part ?? 0, input: null };
    const perceptron = { ...this.lesson.perceptron, ...fresh, train_lists: [], test_lists: [] };
    this.lab.store.change({ model: "perceptron", perceptron });
  }

  private renderContents({ count, size, path, labels, lists, skipped }: Contents): TemplateResult {
    const { lab } = this;
    const { perceptron } = this.lesson;
    const set = (patch: object) =>
      lab.store.set("perceptron", { ...UNTRAINED, data: "files", ...patch });
    const parts = labels.map(({ count, first }, n) => {
      const examples = first
        .slice(0, 3)
        .map(([label]) => label)
        .join(", ");
      return [
        n,
        `${n ? `Part ${n} of the name` : "The folder"}: ${examples || "none"}${count > 3 ? ", …" : ""}`,
      ];
    });
    const classes = labels[perceptron.label_part];
    const role = ([name, length]: [string, number]) => {
      const keys = ["train_lists", "test_lists"] as const;
      const assign = (role: string) =>
        set(
          Object.fromEntries(
            keys.map((key) => [
              key,
              [...perceptron[key].filter((n) => n !== name), ...(key === role ? [name] : [])],
            ]),
          ),
        );
      return menu(
        `${name} (${length})`,
        ROLES,
        keys.find((key) => perceptron[key].includes(name)) ?? "",
        assign,
      );
    };
    const byLists = perceptron.train_lists.length + perceptron.test_lists.length > 0;
    return html`
      <p role="status">${counted(count, "image")} at ${size}, such as ${path}.</p>
      ${menu("Label", Object.fromEntries(parts), String(perceptron.label_part), (part) => set({ label_part: Number(part) }))}
      <p class="note">${counted(classes?.count ?? 0, "class", "classes")}: ${classes?.first.map(([label, n]) => `${label} (${n})`).join(", ")}</p>
      <h3>Training and test</h3>
      <div class="row">${byLists ? nothing : settings(lab, "perceptron", ["test_share"], UNTRAINED)}${Object.entries(lists).map(role)}</div>
      ${
        skipped.length
          ? html`<details><summary>${counted(skipped.length, "file")} skipped</summary>
              <ul class="note">${skipped.slice(0, 500).map((line) => html`<li>${line}</li>`)}</ul></details>`
          : nothing
      }
      <div class="row end">${mainButton("Done", () => {
        lab.store.set(
          "perceptron",
          perceptron.data === "files" ? {} : { ...UNTRAINED, data: "files" },
        );
        lab.closeDialog();
      })}</div>`;
  }

  protected override render(): TemplateResult {
    const { gathering, contents } = this;
    const choose = (files: NamedFile[]) => {
      this.chosen = files;
    };
    const side = {
      title: "Longest side",
      type: "integer" as const,
      minimum: 1,
      maximum: limits.IMAGE_SIDE,
    };
    const error = gathering.error ?? contents.error;
    return html`
      <div class="row">
        ${fileButton("Files or a zip…", choose)}${fileButton("A folder…", choose, { folder: true })}
        ${numberField(side, this.side, (side) => {
          this.side = side;
        })}
      </div>
      <p class="note">PGM, PBM, PPM, PNG or JPEG. Labels come from folder names or file names. Nothing leaves your computer.</p>
      ${error ? html`<p class="problem" role="alert">${error}</p>` : nothing}
      ${gathering.busy ? html`<progress aria-label="Reading images" value=${gathering.value?.done ?? 0}></progress>` : nothing}
      ${contents.value && !gathering.busy ? this.renderContents(contents.value) : nothing}`;
  }
}
