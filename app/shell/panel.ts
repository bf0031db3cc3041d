// The Python panel: an editor, a console, and the source behind the current tab.

import { html, nothing, type TemplateResult } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import asymmetric from "../../static/starters/random_weights.py";
import sparse from "../../static/starters/sparse_patterns.py";
import greedy from "../../static/starters/update_rule.py";
import welcome from "../../static/starters/welcome.py";
import { limits } from "../built";
import { Query } from "../python/query";
import { Interrupted } from "../python/session";
import type { Grid } from "../state/pictures";
import { button, iconButton, mainButton } from "../widgets/buttons";
import { menu } from "../widgets/controls";
import { LabPart } from "../widgets/element";
import { tile } from "../widgets/figure";
import type { Chart } from "../widgets/plot";
import "../widgets/code";
import type { Code } from "../widgets/code";

interface Output {
  text?: string;
  problem?: boolean;
  line?: number | null;
  pictures?: Grid[];
  title?: string;
  plot?: Chart;
}

interface Finished {
  problem: { line: number | null; text: string } | null;
  rules: string[];
  updates: string[];
}

const STARTERS: Record<string, string> = {
  "First steps": welcome,
  "Random weights": asymmetric,
  "Sparse patterns": sparse,
  "An update rule": greedy,
};
const KEPT_OUTPUTS = 200;

@customElement("hebb-panel")
export class Panel extends LabPart {
  @state() private outputs: Output[] = [];
  @state() private running = false;
  @state() private file = "";
  @query("hebb-code") private editor?: Code;
  private typed?: string;
  private shownAs?: string;

  private readonly behind = new Query<{ script: string; sources: Record<string, string> }>(
    this,
    "code.show",
    () => this.lab.panel === "source" && { lesson: this.lesson },
  );

  protected override firstUpdated(): void {
    this.lab.python.addEventListener("output", (event) =>
      this.print((event as CustomEvent<Output>).detail),
    );
  }

  protected override updated(): void {
    if (this.lab.panel && this.lab.panel !== this.shownAs)
      this.scrollIntoView({ block: "nearest" });
    this.shownAs = this.lab.panel;
  }

  private get code(): string {
    return this.typed === "" ? this.lesson.code : this.lesson.code || welcome;
  }

  private print(output: Output): void {
    const last = this.outputs.at(-1);
    const joins = last?.text && output.text && !last.problem && !output.problem;
    const text = `${last?.text}${output.text}`.slice(-2 * limits.OUTPUT_CHARACTERS);
    this.outputs = joins
      ? this.outputs.with(-1, { text })
      : [...this.outputs.slice(-KEPT_OUTPUTS), output];
  }

  /** The only place where code runs, and only a click or a key press leads here. */
  private async run(code: string, fromEditor: boolean): Promise<void> {
    if (this.running) return;
    const { lab } = this;
    this.running = true;
    if (fromEditor) this.outputs = [];
    else this.print({ text: `>>> ${code}\n` });
    try {
      for await (const [done] of lab.python.run<Finished>("console.run", {
        code,
        lesson: this.lesson,
        refresh: fromEditor,
      })) {
        if (!done) continue;
        if (done.problem)
          this.print({
            ...done.problem,
            problem: true,
            line: fromEditor ? done.problem.line : null,
          });
        lab.own = done;
        // A lesson that uses a rule must carry the code that defines it.
        if (fromEditor) lab.store.change({ code }, true);
        if (done.rules.length + done.updates.length) lab.python.refresh();
      }
    } catch (error) {
      const stopped = "Stopped. Python starts afresh, so run the code again to define your rules.";
      this.print({
        text: error instanceof Interrupted ? stopped : (error as Error).message,
        problem: true,
      });
    }
    this.running = false;
  }

  private renderOutput({ text, problem, line, pictures, title, plot }: Output): unknown {
    if (plot) return html`<hebb-plot .lab=${this.lab} name=${plot.y} .chart=${plot}></hebb-plot>`;
    const picture = (grid: Grid, n: number) =>
      tile(this.lab, grid, `${title || "Picture"} ${n + 1}`, "");
    if (pictures)
      return html`<div>${title}<ul class="thumbnails large">${pictures.map(picture)}</ul></div>`;
    return html`<pre class=${problem ? "problem" : ""}>${text}</pre>
      ${line ? html`<div>${button(`Go to line ${line}`, () => this.editor?.editor?.selectLine(line))}</div>` : nothing}`;
  }

  private renderEditor(): TemplateResult {
    const { lab, running } = this;
    const run = () => this.run(this.code, true);
    // A run of typing is one step for Undo. The editor has a finer undo of its own.
    const type = (code: string) => {
      const more = this.typed === this.lesson.code;
      this.typed = code;
      lab.store.change({ code }, more);
    };
    const start = ({ target }: Event) => {
      const select = target as HTMLSelectElement;
      lab.store.change({ code: STARTERS[select.value] });
      select.value = "";
    };
    const enter = (event: KeyboardEvent) => {
      const input = event.target as HTMLInputElement;
      if (event.key !== "Enter" || running) return;
      void this.run(input.value, false);
      input.value = "";
    };
    const stuck = lab.python.status.stage === "silent";
    return html`
      <div class="row">
        ${mainButton("Run", run, running || !lab.python.running)}
        ${button("Stop", () => lab.python.restart(), !running && !stuck)}
        <select aria-label="Starters" @change=${start}>
          <option value="" hidden selected>Starters…</option>
          ${Object.keys(STARTERS).map((name) => html`<option>${name}</option>`)}
        </select>
        <span class="note" role="status">${!lab.python.running ? "Starting Python…" : running || stuck ? "Running…" : "Nothing runs until you press Run (Ctrl+Enter)."}</span>
      </div>
      <div class="split">
        <hebb-code label="Python code" .code=${this.code} .onChange=${type} .onRun=${run}></hebb-code>
        <div class="stack">
          <div class="console" role="log" tabindex="0" aria-label="Output">${this.outputs.map((output) => this.renderOutput(output))}</div>
          <input class="prompt" aria-label="Console" placeholder=">>>" spellcheck="false" autocapitalize="off" @keydown=${enter} />
        </div>
      </div>`;
  }

  private renderSource(): TemplateResult {
    const { lab } = this;
    const { script = "", sources = {} } = this.behind.value ?? {};
    const file = this.file in sources ? this.file : (Object.keys(sources)[0] ?? "");
    const use = () => {
      lab.store.change({
        code: this.lesson.code ? `${this.lesson.code.trimEnd()}\n\n${script}` : script,
      });
      lab.panel = "editor";
    };
    const choose = (file: string) => {
      this.file = file;
    };
    return html`
      <h3>A script that does what this tab shows</h3>
      <pre class="script ${this.behind.error ? "problem" : ""}">${this.behind.error ?? (script || "Starting Python…")}</pre>
      <div class="row">
        ${mainButton("Add it to my code", use, !script)}
        ${menu("The source that ran", Object.fromEntries(Object.keys(sources).map((name) => [name, name])), file, choose)}
      </div>
      <hebb-code label="Source" .code=${sources[file] ?? ""}></hebb-code>`;
  }

  protected override render(): TemplateResult {
    const { lab } = this;
    const tab = (panel: "editor" | "source", label: string) =>
      html`<button aria-current=${lab.panel === panel} @click=${() => lab.openPanel(panel)}>${label}</button>`;
    const close = () => {
      lab.panel = undefined;
    };
    return html`
      <div class="header">
        <div class="tabs">${tab("editor", "My code")}${tab("source", "Behind this tab")}</div>
        <div class="actions">${iconButton("close", "Close the Python panel", close)}</div>
      </div>
      ${lab.panel === "source" ? this.renderSource() : this.renderEditor()}`;
  }
}
