// The <hebb-lab> element: it owns the lesson and the way to Python, and shows the current tab.

import { html, LitElement, nothing, type TemplateResult } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { cache } from "lit/directives/cache.js";
import { keyed } from "lit/directives/keyed.js";
import { opening } from "../built";
import { Desk } from "../desk";
import type { Hideable, Lesson } from "../state/lesson";
import { listenForInput } from "./drop-and-keys";
import { header, notices } from "./header";
import "./panel";
import { Python, sharedPython } from "../python/client";
import { Store } from "../store";
import { styles } from "../styles";
import { VIEWS } from "../tabs";
import type { Result } from "../tabs/view";
import { iconButton } from "../widgets/buttons";
import { textSource } from "./sources";
import { takeOverPage } from "./standalone";

export interface Dialog {
  title: string;
  body(): unknown;
  wide?: boolean;
}

const darkMode = matchMedia("(prefers-color-scheme: dark)");

@customElement("hebb-lab")
export class HebbLab extends LitElement {
  static override styles = styles;

  /** "light" or "dark". Otherwise it follows the system. */
  @property() theme = "";
  @property({ type: Boolean }) standalone = false;
  /** The Share dialog's preview shows this lesson, and keeps nothing. */
  @property({ attribute: false }) preview?: Lesson;

  @state() message = "";
  @state() panel?: "editor" | "source";
  @state() private dialog?: Dialog;
  @state() private open = false;
  @query("dialog") private dialogElement?: HTMLDialogElement;

  readonly desk = new Desk(this);
  readonly store = new Store(opening, () => {
    this.desk.changed();
    this.requestUpdate();
  });
  python = sharedPython;
  /** The names of the rules that the student's code has defined. */
  own = { rules: [] as string[], updates: [] as string[] };

  private readonly firstAnswer = Promise.withResolvers<void>();
  /** Resolves once Python's first answer is drawn. */
  readonly ready = this.firstAnswer.promise;
  private awaited?: PromiseWithResolvers<Result>;
  private begun?: Promise<void>;
  private loading: Promise<unknown> = Promise.resolve();
  private connection = new AbortController();
  private readonly refresh = () => this.requestUpdate();

  /** Show a lesson, given as an object or as JSON, and resolve to its result. */
  load(lesson: object | string): Promise<Result> {
    const text = typeof lesson === "string" ? lesson : (JSON.stringify(lesson) ?? "");
    const result = this.loading.then(async () => {
      await this.begin();
      await this.desk.adopt(textSource(text)).catch((error) => {
        this.complain(error);
        throw error;
      });
      this.awaited = Promise.withResolvers();
      return this.awaited.promise;
    });
    this.loading = result.catch(() => {});
    return result;
  }

  /** A view has drawn a new result, or has found that there is none. */
  announce(outcome: Result | Error): void {
    this.firstAnswer.resolve();
    if (outcome instanceof Error) {
      this.awaited?.reject(outcome);
    } else {
      this.awaited?.resolve(outcome);
      this.dispatchEvent(new CustomEvent("result", { detail: outcome, bubbles: true }));
    }
  }

  get lesson(): Lesson {
    return this.store.lesson;
  }

  shows(part: Hideable): boolean {
    return !this.lesson.hide.includes(part);
  }

  tell(message: string): void {
    this.message = message;
    this.requestUpdate();
  }

  complain(error: unknown): void {
    this.tell((error as Error).message);
  }

  attempt(work: Promise<unknown>): void {
    work.catch((error) => this.complain(error));
  }

  showDialog(dialog?: Dialog): void {
    this.dialog = dialog;
  }

  /** The student's code gets a Python of its own, where it can't disturb another lab. */
  openPanel(panel: "editor" | "source"): void {
    this.panel = panel;
    if (this.python.forStudent) return;
    if (this.python.status.stage === "failed") this.python.restart(); // frees its open questions
    this.python.removeEventListener("change", this.refresh);
    this.python = new Python(true);
    this.python.addEventListener("change", this.refresh, { signal: this.connection.signal });
    this.python.start();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.connection = new AbortController();
    const { signal } = this.connection;
    this.python.addEventListener("change", this.refresh, { signal });
    darkMode.addEventListener("change", this.refresh, { signal });
    if (!this.preview) listenForInput(this, signal);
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
  }

  private begin(): Promise<void> {
    this.begun ??= (async () => {
      this.python.start();
      if (this.standalone) takeOverPage(this);
      else if (document.readyState === "loading") {
        await new Promise((parsed) => document.addEventListener("DOMContentLoaded", parsed));
      }
      if (!this.preview) await this.desk.begin();
      this.open = true;
    })();
    return this.begun;
  }

  protected override willUpdate(changed: Map<string, unknown>): void {
    if (this.preview && changed.has("preview")) this.store.lesson = this.preview;
  }

  protected override render(): TemplateResult {
    const { title, instructions, model } = this.lesson;
    const page = () => html`
      ${header(this)}
      ${title ? html`<h2 class="title">${title}</h2>` : nothing}
      ${instructions ? html`<p class="instructions">${instructions}</p>` : nothing}`;
    return html`
      <div class="root" data-theme=${this.theme}>
        <div class="lab">
          ${this.open ? page() : nothing}
          ${notices(this, this.begun !== undefined)}
          ${this.open ? keyed(this.desk.opened, html`${cache(VIEWS[model](this))}`) : html`<div class="waiting"></div>`}
          ${this.python.forStudent ? html`<hebb-panel .lab=${this} ?hidden=${!this.panel}></hebb-panel>` : nothing}
        </div>
        ${this.dialog ? keyed(this.dialog, this.renderDialog(this.dialog)) : nothing}
      </div>`;
  }

  private renderDialog(dialog: Dialog): TemplateResult {
    const closed = () => this.dialog === dialog && this.showDialog();
    return html`
      <dialog class=${dialog.wide ? "wide" : ""} aria-labelledby="dialog-title" @close=${closed}>
        <div class="dialog-head">
          <h2 id="dialog-title">${dialog.title}</h2>
          ${iconButton("close", "Close", () => this.closeDialog())}
        </div>
        ${dialog.body()}
      </dialog>`;
  }

  /** Closing it the browser's way puts the focus back where it was. */
  closeDialog(): void {
    this.dialogElement?.close();
    this.showDialog();
  }

  protected override updated(): void {
    if (this.dialogElement && !this.dialogElement.open && this.dialog)
      this.dialogElement.showModal();
    if (this.standalone) document.title = this.lesson.title || "Hebb Lab";
  }
}
