// Choosing images to learn from, their labels, and which of them are for testing.

import { html, nothing, type TemplateResult } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { limits } from "../built";
import type { ImageSetContents, Lesson } from "../generated";
import type { Dialog, Lab } from "../parts/lab";
import { LabPart } from "../parts/lab";
import { controls } from "../parts/settings";
import { Query } from "../python/query";
import { perceptronLesson, UNTRAINED } from "../state/lesson";
import { sizeText } from "../state/pictures";
import { same } from "../state/same";
import type { NamedFile } from "../widgets/buttons";
import { fileButton, mainButton } from "../widgets/buttons";
import { menu, numberField } from "../widgets/controls";
import { counted, listed } from "../widgets/text";
import { FITS } from "./size";

type Section = Lesson["perceptron"];

export const imagesDialog = (lab: Lab, files: NamedFile[] = []): Dialog => ({
  title: "Images to learn from",
  body: () => html`<hebb-images class="stack" .lab=${lab} .given=${files}></hebb-images>`,
});

const ROLES = { "": "Not used", train_lists: "Training", test_lists: "Test" };

/** The network stays, unless it learned the built-in images and can make nothing of the new. */
async function dropUselessNetwork({ doc, python }: Lab, before: Lesson): Promise<void> {
  const suits = async (lesson: Lesson) => {
    const request = { lesson: perceptronLesson(lesson) };
    const report = await python.ask("training.report", request).catch(() => {});
    return !!report?.train;
  };
  const { data, network } = before.perceptron;
  if (!network || data === "files" || !(await suits(before)) || (await suits(doc.lesson))) return;
  if (network === doc.lesson.perceptron.network) doc.write({ perceptron: UNTRAINED });
}

@customElement("hebb-images")
export class Images extends LabPart {
  @property({ attribute: false }) given: NamedFile[] = [];
  @state() private chosen?: NamedFile[];
  /** Left alone, they follow the network, or else the files. */
  @state() private side?: number;
  @state() private fit?: string;
  /** Nothing changes in the lesson before Done. */
  @state() private draft: Partial<Section> = {};

  /** As it was when the dialog opened, so that training does not set the reading off again. */
  private network?: Blob | null;

  private readonly gathering = new Query(this, "images.gather", () => {
    const { files, side = null, fit = null, network = null } = this;
    return files.length > 0 && { files, side, fit, network };
  });
  private readonly shrinking = new Query(this, "images.shrink", () => {
    const { files, side } = this;
    const { images } = this.lesson.perceptron;
    return !files.length && !!images && !!side && { images, side };
  });
  private readonly contents = new Query(this, "images.describe", () => {
    const { images } = this.section;
    return !!images && { images };
  });
  private readonly split = new Query(this, "images.split", () => {
    const lesson = perceptronLesson({
      ...this.lesson,
      perceptron: { ...this.section, data: "files" },
    });
    return !!this.section.images && { lesson };
  });
  /** The files that the draft's labels and lists were chosen for. */
  private labelled?: NamedFile[];

  private get files(): NamedFile[] {
    return this.chosen ?? this.given;
  }

  private get section(): Section {
    return { ...this.lesson.perceptron, ...this.draft };
  }

  protected override willUpdate(): void {
    if (!this.hasUpdated) this.network = this.lesson.perceptron.network;
    const { value, answered } = this.gathering;
    const { done: _, images = this.shrinking.value, ...choices } = value ?? {};
    if (!images || images === this.draft.images) return;
    const afresh = value && answered?.files !== this.labelled;
    this.labelled = answered?.files;
    this.draft = afresh ? { ...choices, images, input: null } : { ...this.draft, images };
  }

  private done(): void {
    const { lab, section, draft } = this;
    const before = lab.lesson;
    lab.closeDialog();
    if (section.data === "files" && same(section, before.perceptron)) return;
    // With the network in the step, Undo brings it back even after training on the new images.
    const perceptron = {
      ...draft,
      data: "files" as const,
      network: section.network,
      reached_epoch: 0,
    };
    lab.doc.replace({ model: "perceptron", perceptron });
    void dropUselessNetwork(lab, before);
  }

  private renderContents({
    count,
    shape,
    path,
    labels,
    lists,
    skipped,
  }: ImageSetContents): TemplateResult {
    const { lab, section: perceptron } = this;
    const set = (patch: Partial<Section>) => {
      this.draft = { ...this.draft, ...patch };
    };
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
    const unlabelled = classes?.unlabelled ?? [];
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
      <p role="status">${counted(count, "image")} at ${sizeText(shape)}, such as ${path}.</p>
      ${menu("Label", Object.fromEntries(parts), String(perceptron.label_part), (part) => set({ label_part: Number(part) }))}
      <p class="note">${counted(classes?.count ?? 0, "class", "classes")}: ${classes?.first.map(([label, n]) => `${label} (${n})`).join(", ")}</p>
      ${unlabelled.length ? html`<p class="note">Left out for want of a class: ${unlabelled.length > 3 ? `${counted(unlabelled.length, "image")}, such as ` : ""}${listed(unlabelled.slice(0, 3))}.</p>` : nothing}
      <h3>Training and test</h3>
      <div class="row">${byLists ? nothing : controls(lab, "PerceptronSection", perceptron, ["test_share"], set)}${Object.entries(lists).map(role)}</div>
      ${
        skipped.length
          ? html`<details><summary>${counted(skipped.length, "file")} skipped</summary>
              <ul class="note">${skipped.slice(0, 500).map((line) => html`<li>${line}</li>`)}</ul></details>`
          : nothing
      }
      <div class="row end foot">${this.renderSplit()}${mainButton("Done", () => this.done())}</div>`;
  }

  private renderSplit(): TemplateResult {
    const { value, error } = this.split;
    if (!value) return html`<p class="problem" role="status">${error}</p>`;
    const { train, test, learned } = value;
    const leftOut = learned
      ? ` The network has learned ${learned} more, so they are not tested.`
      : "";
    return html`<p role="status">${counted(train, "image")} for training and ${test.toLocaleString("en")} for testing.${leftOut}</p>`;
  }

  protected override render(): TemplateResult {
    const { gathering, shrinking, contents, files } = this;
    const choose = (files: NamedFile[]) => {
      this.chosen = files;
    };
    const field = {
      title: "Longest side",
      type: "integer" as const,
      minimum: 1,
      maximum: limits.IMAGE_SIDE,
    };
    const longest = contents.value && Math.max(...contents.value.shape);
    const fit = this.fit ?? contents.value?.fit ?? "crop";
    const setFit = (fit: string) => {
      this.fit = fit;
    };
    const error = gathering.error ?? shrinking.error ?? contents.error;
    const busy = gathering.busy || shrinking.busy;
    const cannotGrow =
      !files.length && !busy && !contents.busy && longest && this.side && this.side > longest;
    const about = cannotGrow
      ? "The lesson keeps the images only at their present size. For larger ones, choose the files again."
      : "Pictures, labelled by their folders or names, or MNIST's idx or CSV. Nothing leaves your computer.";
    return html`
      <div class="row">
        ${fileButton("Files or a zip…", choose)}${fileButton("A folder…", choose, { folder: true })}
        ${numberField(field, this.side ?? longest ?? limits.IMAGE_SIDE, (side) => {
          this.side = side;
        })}
        ${files.length ? menu("Fit", FITS, fit, setFit) : nothing}
      </div>
      <p class="note">${about}</p>
      ${error ? html`<p class="problem" role="alert">${error}</p>` : nothing}
      ${busy ? html`<progress aria-label="Reading images" value=${gathering.value?.done ?? 0}></progress>` : nothing}
      ${contents.value && !busy && !gathering.error ? this.renderContents(contents.value) : nothing}`;
  }
}
