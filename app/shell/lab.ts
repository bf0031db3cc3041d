// The <hebb-lab> element: it holds the open document and the way to Python, and shows a tab.

import { html, LitElement, nothing, type TemplateResult } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { cache } from "lit/directives/cache.js";
import { keyed } from "lit/directives/keyed.js";
import { exportDialog } from "../dialogs/export";
import type { Lesson } from "../generated";
import type { Dialog, Lab, PanelTab, Result } from "../parts/lab";
import { Python, sharedPython } from "../python/client";
import { jsonSource } from "../python/sources";
import { LabDocument } from "../state/document";
import type { Step } from "../state/history";
import type { Hideable } from "../state/lesson";
import { styles } from "../styles";
import { viewOf } from "../tabs";
import { iconButton } from "../widgets/buttons";
import type { ExportRequest } from "../widgets/figure";
import { embeddedBookmark, windowBookmark } from "./bookmark";
import { OpenDocuments } from "./documents";
import { listenForInput } from "./drop-and-keys";
import { header } from "./header";
import { keepingNotice, loadingNotice, messageNotice, offerNotice, pythonNotice } from "./notices";
import "./panel";
import { Runs } from "./runs";
import { scopeOf, sourceOf } from "./sources";
import { takeOverPage } from "./standalone";

const darkMode = matchMedia("(prefers-color-scheme: dark)");

@customElement("hebb-lab")
export class HebbLab extends LitElement implements Lab {
  static override styles = styles;

  /** "light" or "dark". Otherwise it follows the system. */
  @property() theme = "";
  @property({ type: Boolean }) standalone = false;
  @property({ attribute: false }) preview?: Lesson;

  @state() private message = "";
  @state() private panel?: PanelTab;
  @state() private dialog?: Dialog;
  @state() private open = false;
  @query("dialog") private dialogElement?: HTMLDialogElement;

  private readonly refresh = () => this.requestUpdate();
  readonly documents = new OpenDocuments(this);
  python = sharedPython;
  private runs = new Runs(this.refresh);
  /** A dialog is about things as they were when it opened, so Undo stops there. */
  private stepsBeforeDialog = new Set<Step>();

  private readonly firstAnswer = Promise.withResolvers<void>();
  /** Resolves once Python's first answer is drawn. */
  readonly ready = this.firstAnswer.promise;
  private awaited?: PromiseWithResolvers<Result>;
  private begun?: Promise<void>;
  private loading: Promise<unknown> = Promise.resolve();
  private connection = new AbortController();

  /** Show a lesson, given as an object or as JSON, and resolve to its result. */
  load(lesson: object | string): Promise<Result> {
    const text = typeof lesson === "string" ? lesson : (JSON.stringify(lesson) ?? "");
    const result = this.loading.then(async () => {
      await this.begin();
      const loaded = this.documents.load(jsonSource(text, this.python));
      this.attempt(loaded);
      await loaded;
      this.awaited = Promise.withResolvers();
      return this.awaited.promise;
    });
    this.loading = result.catch(() => {});
    return result;
  }

  announce(outcome: Result | Error): void {
    this.firstAnswer.resolve();
    if (outcome instanceof Error) {
      this.awaited?.reject(outcome);
    } else {
      this.awaited?.resolve(outcome);
      this.dispatchEvent(new CustomEvent("result", { detail: outcome, bubbles: true }));
    }
  }

  get doc(): LabDocument {
    return this.documents.doc;
  }

  get lesson(): Lesson {
    return this.doc.lesson;
  }

  get own(): Lab["own"] {
    return this.runs.own;
  }

  private get fillsWindow(): boolean {
    return this.standalone && parent === window;
  }

  shows(part: Hideable): boolean {
    return !this.lesson.hide.includes(part);
  }

  tell(message: string): void {
    this.message = message;
    this.requestUpdate();
  }

  attempt(work: Promise<unknown>): void {
    work.catch((error) => this.tell((error as Error).message));
  }

  step(way: "undo" | "redo"): void {
    const next = this.doc.contents[way === "undo" ? "past" : "future"].at(-1);
    if (next && !(this.dialog && this.stepsBeforeDialog.has(next))) this.doc[way]();
  }

  showDialog(dialog: Dialog): void {
    const { past, future } = this.doc.contents;
    this.stepsBeforeDialog = new Set([...past, ...future]);
    [this.dialog, this.message] = [dialog, ""];
  }

  /** Closing it the browser's way puts the focus back where it was. */
  closeDialog(): void {
    this.dialogElement?.close();
    this.dialog = undefined;
  }

  openPanel(panel: PanelTab): void {
    this.panel = panel;
    this.startOwnPython();
  }

  runCode(): void {
    if (this.shows("python")) this.panel = "editor";
    this.startOwnPython();
    const { runs, doc } = this;
    void runs.run(this.python, doc, doc.lesson.code, true).then(() => {
      const problem = runs.outputs.find((entry) => "problem" in entry)?.problem.text;
      if (problem && !this.panel && doc === this.doc) this.tell(problem);
    });
  }

  /** The student's code gets a Python of its own, where it can't disturb another lab. */
  private startOwnPython(): void {
    if (this.python.forStudent) return;
    if (this.python.status.stage === "failed") this.python.restart(); // frees its open questions
    this.python.removeEventListener("change", this.refresh);
    this.python = new Python(true);
    this.python.addEventListener("change", this.refresh, { signal: this.connection.signal });
    this.python.addEventListener("output", (event) =>
      this.runs.print((event as CustomEvent).detail),
    );
    this.python.start();
  }

  /** Nothing of the last document may show in this one: its dialog, its rules or its output. */
  documentOpened(): void {
    if (!this.dialog?.forAnyDocument) this.closeDialog();
    if (!this.shows("python")) this.panel = undefined;
    this.awaited?.reject(new Error("Another lesson was opened first."));
    if (this.runs.serves(this.doc)) return;
    this.runs = new Runs(this.refresh);
    this.python.restart();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.connection = new AbortController();
    const { signal } = this.connection;
    this.python.addEventListener("change", this.refresh, { signal });
    darkMode.addEventListener("change", this.refresh, { signal });
    listenForInput(this, signal);
    const warn = (event: Event) => this.documents.library.behind && event.preventDefault();
    if (!this.preview) addEventListener("beforeunload", warn, { signal });
    this.requestUpdate();
    if (this.begun) this.python.start();
    if (this.standalone || this.preview) return void this.begin();
    const watcher = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && this.begin(),
      { rootMargin: "400px" },
    );
    watcher.observe(this);
    signal.addEventListener("abort", () => watcher.disconnect());
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.connection.abort();
    if (this.python.forStudent) this.python.stop();
    void this.documents.library.close(this.doc);
  }

  private begin(): Promise<void> {
    this.begun ??= (this.preview ? this.showPreview(this.preview) : this.showGiven()).then(() => {
      this.open = true;
    });
    return this.begun;
  }

  private async showGiven(): Promise<void> {
    const { documents } = this;
    const arrive = () => documents.arrive(() => sourceOf(this));
    this.python.start();
    if (this.standalone) takeOverPage(this, arrive);
    else if (document.readyState === "loading") {
      await new Promise((parsed) => document.addEventListener("DOMContentLoaded", parsed));
    }
    documents.scope = scopeOf(this);
    documents.bookmark = this.fillsWindow ? windowBookmark() : embeddedBookmark(this);
    await arrive();
  }

  private async showPreview(lesson: Lesson): Promise<void> {
    this.documents.library.keepNothing();
    this.documents.put(LabDocument.of(lesson));
  }

  protected override willUpdate(changed: Map<string, unknown>): void {
    const { preview } = this;
    if (!preview || !changed.has("preview")) return;
    this.doc.update({}, { origin: preview, lesson: preview, past: [], future: [] });
  }

  protected override render(): TemplateResult {
    const { status } = this.python;
    const message = messageNotice(this, this.message);
    const exportIt = ({ detail }: CustomEvent<ExportRequest>) =>
      this.showDialog(exportDialog(this, detail));
    return html`
      <div class="root ${this.shows("files") ? "" : "no-export"}" data-theme=${this.theme} @hebb-export=${exportIt}>
        <div class="lab">
          ${this.open ? this.renderHeading() : nothing}
          ${this.begun && status.stage === "loading" ? loadingNotice(status.progress) : nothing}
          <div class="notices">
            ${pythonNotice(this, this.panel === "editor")}${this.dialog ? nothing : message}
          </div>
          ${this.open ? keyed(this.doc, this.renderDocument()) : html`<div class="waiting"></div>`}
        </div>
        ${this.dialog ? keyed(this.dialog, this.renderDialog(this.dialog, message)) : nothing}
      </div>`;
  }

  private renderHeading(): TemplateResult {
    const { title, instructions } = this.lesson;
    const { offer } = this.documents;
    const togglePanel = () => (this.panel ? this.closePanel() : this.openPanel("editor"));
    return html`
      ${header(this, !!this.panel, togglePanel)}
      ${keepingNotice(this)}
      ${offerNotice(this, offer ?? this.documents.wayBack(!this.fillsWindow))}
      ${title ? html`<h2 class="title">${title}</h2>` : nothing}
      ${instructions ? html`<p class="instructions">${instructions}</p>` : nothing}`;
  }

  private renderDocument(): TemplateResult {
    const panel = () => html`<hebb-panel .lab=${this} .runs=${this.runs} .tab=${this.panel}
      ?hidden=${!this.panel} .onClose=${() => this.closePanel()}></hebb-panel>`;
    return html`${cache(viewOf(this))}${this.python.forStudent ? panel() : nothing}`;
  }

  private closePanel(): void {
    this.panel = undefined;
  }

  private renderDialog(dialog: Dialog, message: unknown): TemplateResult {
    const closed = () => this.dialog === dialog && this.closeDialog();
    return html`
      <dialog class=${dialog.width ?? ""} aria-labelledby="dialog-title" @close=${closed}>
        <div class="dialog-head">
          <h2 id="dialog-title">${dialog.title}</h2>
          ${iconButton("close", "Close", () => this.closeDialog())}
        </div>
        <div class="notices">${message}</div>
        ${dialog.body()}
      </dialog>`;
  }

  protected override updated(changed: Map<string, unknown>): void {
    if (this.dialog && this.dialogElement?.open === false) this.dialogElement.showModal();
    if (this.standalone) document.title = this.lesson.title || "Hebb Lab";
    if (changed.has("panel") && this.panel) {
      const panel = this.renderRoot.querySelector<LitElement>("hebb-panel");
      void panel?.updateComplete.then(() => panel.scrollIntoView({ block: "nearest" }));
    }
    // In a tall frame it is the host that scrolls, so being sticky is not enough.
    if (changed.has("message") && this.message && this.matches(":focus-within")) {
      this.renderRoot.querySelector(".notices .notice")?.scrollIntoView({ block: "nearest" });
    }
  }
}
