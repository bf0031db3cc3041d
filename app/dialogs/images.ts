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
import { same } from "../state/same";
import type { NamedFile } from "../widgets/buttons";
import { fileButton, mainButton } from "../widgets/buttons";
import { menu, numberField } from "../widgets/controls";
import { counted } from "../widgets/text";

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
  @state() private side = limits.IMAGE_SIDE;
  /** Nothing changes in the lesson before Done. */
  @state() private draft: Partial<Section> = {};

  private readonly gathering = new Query(this, "images.gather", () => {
    const files = this.chosen ?? this.given;
    return files.length > 0 && { files, side: this.side };
  });
  private readonly contents = new Query(this, "images.describe", () => {
    const { images } = this.section;
    return !!images && { images };
  });

  private get section(): Section {
    return { ...this.lesson.perceptron, ...this.draft };
  }

  protected override willUpdate(): void {
    const { images, label_part = 0 } = this.gathering.value ?? {};
    if (!images || images === this.draft.images) return;
    this.draft = { images, label_part, input: null, train_lists: [], test_lists: [] };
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
    size,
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
      <div class="row">${byLists ? nothing : controls(lab, "PerceptronSection", perceptron, ["test_share"], set)}${Object.entries(lists).map(role)}</div>
      ${
        skipped.length
          ? html`<details><summary>${counted(skipped.length, "file")} skipped</summary>
              <ul class="note">${skipped.slice(0, 500).map((line) => html`<li>${line}</li>`)}</ul></details>`
          : nothing
      }
      <div class="row end">${mainButton("Done", () => this.done())}</div>`;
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
