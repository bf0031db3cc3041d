// Choosing what students see, and handing it out.

import { html, nothing, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import { home, singleFile } from "../assets";
import { tabs } from "../built";
import type { Lesson } from "../generated";
import { type Dialog, type Lab, LabPart } from "../parts/lab";
import { newKey } from "../state/document";
import { CONTROLS, type Hideable, patched, UNTRAINED } from "../state/lesson";
import { same } from "../state/same";
import { forStudents, limitsOf } from "../state/sharing";
import { storedIn } from "../state/stored";
import { button, mainButton } from "../widgets/buttons";
import { checkbox, menu } from "../widgets/controls";
import { copy } from "../widgets/download";
import { saveLesson, saveOfflinePage } from "./saving";
import { FORMS, snippet } from "./snippets";

export const shareDialog = (lab: Lab): Dialog => ({
  title: "Share",
  body: () => html`<hebb-share .lab=${lab}></hebb-share>`,
  width: "widest",
});

const toggled = <T>(all: T[], one: T, on: boolean): T[] =>
  [all.filter((other) => other !== one), on ? [one] : []].flat() as T[];

@customElement("hebb-share")
export class Share extends LabPart {
  @state() private untrained?: boolean;
  /** Whether this replaces the lesson as it was last handed out, if the teacher has said. */
  @state() private revision?: boolean;
  @state() private form = "link";
  @state() private text?: string = "";
  @state() private said = "";
  private readonly freshId = newKey();
  private earlier?: { id: string; title: string };
  private isAuthor = false;
  private shared!: Lesson;
  private making: Promise<string | undefined> = Promise.resolve("");
  private typingIn?: string;

  /** Under a new title it is taken for a new lesson, and so is what a student passes on. */
  private get isRevision(): boolean {
    const likely = this.isAuthor && this.earlier?.title === this.lesson.title;
    return !!this.earlier && (this.revision ?? likely);
  }

  protected override willUpdate(changed: Map<string, unknown>): void {
    const { lesson, sharing, origin } = this.lab.doc.contents;
    if (!this.hasUpdated) {
      this.earlier = sharing.last ?? (origin.id ? origin : undefined);
      this.isAuthor = !!sharing.last || this.lab.doc.card.kind === "file";
    }
    // Just visiting the Perceptron tab leaves a network, which would make every link long.
    this.untrained ??= lesson.model !== "perceptron";
    const shared = patched(forStudents(lesson, sharing), {
      id: (this.isRevision && this.earlier?.id) || this.freshId,
      perceptron: this.untrained ? UNTRAINED : {},
    });
    if (same(shared, this.shared) && !changed.has("form")) return;
    const page = this.lab.standalone ? location.href.replace(/[?#].*/, "") : `${home}index.html`;
    const making = snippet(this.form, shared, page);
    [this.shared, this.making, this.text, this.said] = [shared, making, "", ""];
    making.then((text) => {
      if (making === this.making) this.text = text;
    });
  }

  private async handOut(way: (lesson: Lesson) => Promise<void>): Promise<void> {
    await this.updateComplete;
    const { id, title } = this.shared;
    this.lab.doc.share({ last: { id, title } });
    this.lab.doc.write({ id });
    await way(this.shared);
  }

  private async copy(): Promise<void> {
    const text = await this.making;
    await this.updateComplete;
    if (text) this.said = await copy(text, this.querySelector(".snippet"));
  }

  private renderWords(): TemplateResult {
    const { title, instructions } = this.lesson;
    // At each key, since a change on leaving the field would move the button that is being clicked.
    const type = (key: "title" | "instructions") => (event: Event) => {
      this.lab.doc.change(
        { [key]: (event.target as HTMLInputElement).value },
        this.typingIn === key,
      );
      this.typingIn = key;
    };
    const leave = () => {
      this.typingIn = undefined;
    };
    return html`
      <label class="field"><span>Title</span>
        <input class="text" maxlength="200" .value=${title} @input=${type("title")} @blur=${leave} />
      </label>
      <label class="field"><span>Instructions</span>
        <textarea class="prose" rows="2" maxlength="20000" .value=${instructions} @input=${type("instructions")} @blur=${leave}></textarea>
      </label>`;
  }

  private renderLimits(): TemplateResult {
    const { shared, lab } = this;
    const { hide, locked } = limitsOf(shared);
    const choice = ([part, label]: [string, string]) => {
      const show = (on: boolean) => lab.doc.share({ hide: toggled(hide, part as Hideable, !on) });
      return checkbox(label, !hide.includes(part as Hideable), show, part === shared.model);
    };
    const { items, noun } = storedIn(shared);
    const lock = (name: string, on: boolean) =>
      lab.doc.share({ locked: { ...locked, [`${noun}s`]: toggled(locked[`${noun}s`], name, on) } });
    return html`
      <fieldset><legend>Tabs</legend>${tabs.map(({ name, title }) => choice([name, title]))}</fieldset>
      <fieldset><legend>Controls</legend>${Object.entries(CONTROLS).map(choice)}</fieldset>
      <fieldset><legend>Locked</legend>
        ${items.map(({ name, locked }) => checkbox(name, locked, (on) => lock(name, on)))}
      </fieldset>`;
  }

  private renderExtras(): unknown {
    const leaveOut = (untrained: boolean) => {
      this.untrained = untrained;
    };
    const revise = (revision: boolean) => {
      this.revision = revision;
    };
    const name = this.earlier?.title ? `“${this.earlier.title}”` : "the lesson shared before";
    return html`
      ${this.earlier ? checkbox(`A new version of ${name}. Its students are told.`, this.isRevision, revise) : nothing}
      ${this.lesson.perceptron.network ? checkbox("Leave out the trained network. The seed trains it again.", !!this.untrained, leaveOut) : nothing}`;
  }

  protected override render(): TemplateResult {
    const { shared, lab, text, form } = this;
    const { element: _, ...withoutElement } = FORMS;
    const choose = (form: string) => {
      this.form = form;
    };
    const by = (way: (lesson: Lesson) => Promise<void>) => () => lab.attempt(this.handOut(way));
    const local = /^(file:|https?:\/\/(localhost|127\.0\.0\.1)[:/])/.test(home);
    return html`<div class="beside"><div class="stack">
      ${this.renderWords()}${this.renderLimits()}${this.renderExtras()}
      <div class="row">
        ${menu("Share as", singleFile ? withoutElement : FORMS, form, choose)}
        ${mainButton(
          "Copy",
          by(() => this.copy()),
          text === undefined,
        )}
        ${button("Save as a file", by(saveLesson))}
        ${button("Download offline page", by(saveOfflinePage))}
        <span class="note" role="status">${this.said}</span>
      </div>
      ${
        text === undefined
          ? html`<p class="problem" role="alert">This lesson is too large for a link or a snippet. Save it as a file.
              Students can open that, or you can put it beside the page and link to ?lesson=name.json.</p>`
          : html`<textarea class="snippet" readonly rows="2" aria-label="Text to copy" .value=${text} @copy=${by(async () => {})}></textarea>`
      }
      ${local ? html`<p class="note">This address works only on your computer. For students, host the lab or hand out the offline page.</p>` : nothing}
      </div><div class="stack">
      <h3>What students will see</h3>
      <hebb-lab class="preview" theme=${lab.theme} .preview=${shared}></hebb-lab>
    </div></div>`;
  }
}
