// What every tab has in common: a result to announce, folded sections, and "Show the code".

import { html, nothing, type TemplateResult } from "lit";
import { state } from "lit/decorators.js";
import type { Lesson, Picture, Verdict } from "../generated";
import { LabPart, type Result } from "../parts/lab";
import type { Query } from "../python/query";
import { asLearned } from "../state/lesson";
import { toRows } from "../state/pictures";
import { button } from "../widgets/buttons";
import type { ExportRequest } from "../widgets/figure";
import type { Player } from "./player";

export const recalledIn = (verdict?: Verdict | null): number | undefined =>
  verdict?.kind === "pattern" ? verdict.parts[0]?.[0] : undefined;

export abstract class View extends LabPart {
  @state() private unfolded = new Set<string>();
  private announced?: unknown;
  private exportedUnfinished = false;

  /** The question whose answer is this tab's result. */
  protected abstract readonly main: Query;

  /** Only asked once `main` is answered. Nothing means that more is still to come. */
  protected abstract result(): { picture?: Picture; summary: string } | undefined;

  constructor() {
    super();
    this.addEventListener("hebb-export", (event) => {
      (event as CustomEvent<ExportRequest>).detail.unfinished = () => this.unfinished;
      this.exportedUnfinished = this.unfinished;
    });
  }

  /** Without the patterns that are switched off. The shelf and the dialogs use the lab's. */
  protected override get lesson(): Lesson {
    return asLearned(this.lab.lesson);
  }

  /** Whether what is drawn is less than the answer to the lesson as it stands. */
  protected get unfinished(): boolean {
    return this.main.anyBusy || this.main.stopped;
  }

  /** Play the run from its start, once it is the run of the lesson as it now stands. */
  protected async replay(player: Player): Promise<void> {
    this.requestUpdate();
    if (!(await this.main.settled())) return;
    player.go(0);
    player.play();
  }

  protected isOpen(section: string): boolean {
    return this.unfolded.has(section);
  }

  /** A folded section costs nothing: its questions are asked only while it is open. */
  protected fold(title: string, body: () => unknown): TemplateResult {
    const toggled = ({ target }: Event) => {
      if ((target as HTMLDetailsElement).open === this.isOpen(title)) return;
      this.unfolded = this.unfolded.symmetricDifference(new Set([title]));
    };
    return html`<details @toggle=${toggled}>
      <summary>${title}</summary>
      ${this.isOpen(title) ? html`<div class="stack">${body()}</div>` : nothing}
    </details>`;
  }

  protected moreSettings(controls: unknown): unknown {
    return controls === nothing
      ? nothing
      : this.fold(MORE, () => html`<div class="row">${controls}</div>`);
  }

  protected how(body: () => unknown): TemplateResult {
    const { lab } = this;
    return html`<div class="how ${lab.shows("python") ? "with-code" : ""}">
      ${lab.shows("how") ? this.fold(HOW, body) : nothing}
      ${lab.shows("python") ? button("Show the code", () => lab.openPanel("source")) : nothing}
    </div>`;
  }

  protected status(text: string | undefined, error = this.main.error): TemplateResult {
    const needsCode = error?.includes("Run the code first") && this.lesson.code;
    return html`<p class="verdict ${error ? "problem" : ""}" role="status">${error ?? text}</p>
      ${needsCode ? html`<div>${button("Run the lesson's code", () => this.lab.runCode())}</div>` : nothing}`;
  }

  protected statusWithStop(text: string): TemplateResult {
    const stop = html`<span class="late">${button("Stop", () => this.main.stop())}</span>`;
    return html`<div class="row">${this.status(text)}${this.main.anyBusy ? stop : nothing}</div>`;
  }

  protected override updated(): void {
    const { main } = this;
    if (this.exportedUnfinished && !this.unfinished) {
      this.exportedUnfinished = false;
      void this.drawn().then(() => this.lab.requestUpdate());
    }
    // An answer that is about to be replaced fades, if the wait is long enough to notice.
    this.classList.toggle("stale", main.busy && !main.current);
    if (main.busy || main.parts === this.announced || !this.isConnected) return;
    const outcome = main.error ? new Error(main.error) : this.announcement();
    if (!outcome) return;
    this.announced = main.parts;
    void this.drawn().then(() => this.isConnected && this.lab.announce(outcome));
  }

  private announcement(): Result | undefined {
    const result = this.result();
    if (!result) return undefined;
    const { picture, ...rest } = result;
    let rows: Result["output"] | undefined;
    return {
      model: this.lesson.model,
      ...rest,
      // Spelled out only if someone reads it, since a large picture takes a while.
      get output() {
        rows ??= picture ? toRows(picture) : [];
        return rows;
      },
    };
  }

  private async drawn(): Promise<void> {
    await Promise.all(
      [...this.querySelectorAll<LabPart>("hebb-grid, hebb-cue")].map((part) => part.updateComplete),
    );
  }
}

export const HOW = "How it works";
export const MORE = "More settings";
