// Choosing what students see, and copying it as a link, an iframe or an element.

import { html, nothing, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import { home, singleFile } from "../assets";
import type { Dialog, HebbLab } from "../shell/lab";
import { CONTROLS, type Hideable, type Lesson, TABS, toFragment, toJson } from "../state/lesson";
import { same } from "../state/same";
import { storedIn, withStored } from "../state/stored";
import { button, mainButton } from "../widgets/buttons";
import { checkbox, menu, textField } from "../widgets/controls";
import { copy } from "../widgets/download";
import { LabPart } from "../widgets/element";
import { saveLesson, saveOfflinePage } from "./file";

export const shareDialog = (lab: HebbLab): Dialog => ({
  title: "Share",
  body: () => html`<hebb-share .lab=${lab}></hebb-share>`,
  wide: true,
});

const FORMS = { link: "Link", iframe: "iframe", element: "Script and element" };
const quoted = (text: string) => `"${text.replace(/[&"<]/g, (c) => `&#${c.charCodeAt(0)};`)}"`;

/** Nothing, if the lesson is too large for that form. */
async function snippet(form: string, lesson: Lesson, lab: HebbLab): Promise<string | undefined> {
  if (form === "element") {
    if (lesson.perceptron.images) return undefined;
    const json = (await toJson(lesson, false)).replaceAll("<", "\\u003c");
    const tag = `<script src=${quoted(`${home}hebb-lab.js`)}></script>`;
    return `${tag}\n<hebb-lab><script type="application/json">${json}</script></hebb-lab>`;
  }
  const fragment = await toFragment(lesson);
  const link =
    fragment &&
    (lab.standalone ? location.href.replace(/[?#].*/, "") : `${home}index.html`) + fragment;
  if (!link || form === "link") return link;
  const height =
    (lesson.model === "applet" ? 420 : 700) + (lesson.title || lesson.instructions ? 120 : 0);
  const title = quoted(lesson.title || "Hebb Lab");
  return `<iframe src=${quoted(link)} title=${title} width="100%" height="${height}" style="border: 0" allow="clipboard-write"></iframe>`;
}

@customElement("hebb-share")
export class Share extends LabPart {
  /** What is hidden or locked for the students stays free for the teacher. */
  @state() private limited: Partial<Lesson> = {};
  @state() private untrained?: boolean;
  @state() private form = "link";
  @state() private text?: string = "";
  @state() private said = "";
  private shared!: Lesson;

  protected override willUpdate(changed: Map<string, unknown>): void {
    const shared = { ...this.lesson, ...this.limited };
    // Just visiting the Perceptron tab leaves a network, which would make every link long.
    this.untrained ??= shared.model !== "perceptron";
    if (this.untrained) shared.perceptron = { ...shared.perceptron, network: null };
    if (same(shared, this.shared) && !changed.has("form")) return;
    [this.shared, this.text, this.said] = [shared, "", ""];
    const { form } = this;
    snippet(form, shared, this.lab).then((text) => {
      if (shared === this.shared && form === this.form) this.text = text;
    });
  }

  private renderChoices(): TemplateResult {
    const { shared, lab } = this;
    const limit = (patch: Partial<Lesson>) => {
      this.limited = { ...this.limited, ...patch };
    };
    const shown = ([part, label]: [string, string]) => {
      const others = shared.hide.filter((hidden) => hidden !== part);
      const show = (on: boolean) => limit({ hide: on ? others : [...others, part as Hideable] });
      return checkbox(label, others.length === shared.hide.length, show, part === shared.model);
    };
    const { items } = storedIn(shared);
    const lock = (index: number, locked: boolean) => {
      const { patterns, bam } = withStored(shared, {
        items: items.map((item, n) => (n === index ? { ...item, locked } : item)),
      });
      limit({ patterns, bam });
    };
    const write = ({ target }: Event) =>
      lab.store.change({ instructions: (target as HTMLTextAreaElement).value });
    return html`
      ${textField("Title", shared.title, 200, (title) => lab.store.change({ title }))}
      <label class="field"><span>Instructions</span>
        <textarea class="prose" rows="2" maxlength="20000" .value=${shared.instructions} @change=${write}></textarea>
      </label>
      <fieldset><legend>Tabs</legend>${Object.entries(TABS).map(shown)}</fieldset>
      <fieldset><legend>Controls</legend>${Object.entries(CONTROLS).map(shown)}</fieldset>
      <fieldset><legend>Locked</legend>
        ${items.map(({ name, locked }, n) => checkbox(name, locked, (on) => lock(n, on)))}
      </fieldset>`;
  }

  protected override render(): TemplateResult {
    const { shared, lab, text, form } = this;
    const { element: _, ...withoutElement } = FORMS;
    const choose = (form: string) => {
      this.form = form;
    };
    const leaveOut = (untrained: boolean) => {
      this.untrained = untrained;
    };
    const copyText = async () => {
      this.said = await copy(text ?? "", this.querySelector(".snippet"));
    };
    const local = /^(file:|https?:\/\/(localhost|127\.0\.0\.1)[:/])/.test(home);
    return html`<div class="beside"><div class="stack">
      ${this.renderChoices()}
      <div class="row">
        ${menu("Share as", singleFile ? withoutElement : FORMS, form, choose)}
        ${mainButton("Copy", copyText, !text)}
        ${button("Save as a file", () => lab.attempt(saveLesson(shared)))}
        ${button("Download offline page", () => lab.attempt(saveOfflinePage(shared)))}
        <span class="note" role="status">${this.said}</span>
      </div>
      ${lab.lesson.perceptron.network ? checkbox("Leave out the trained network. The seed trains it again.", !!this.untrained, leaveOut) : nothing}
      ${
        text === undefined
          ? html`<p class="problem" role="alert">This lesson is too large for a link or a snippet. Save it as a file.
              Students can open that, or you can put it beside the page and link to ?lesson=name.json.</p>`
          : html`<textarea class="snippet" readonly rows="2" aria-label="Text to copy" .value=${text}></textarea>`
      }
      ${local ? html`<p class="note">This address works only on your computer. For students, host the lab or hand out the offline page.</p>` : nothing}
      </div><div class="stack">
      <h3>What students will see</h3>
      <hebb-lab class="preview" theme=${lab.theme} .preview=${shared}></hebb-lab>
    </div></div>`;
  }
}
