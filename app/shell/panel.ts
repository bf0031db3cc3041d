// The Python panel: an editor, a console, and the source behind the current tab.

import { html, nothing, type TemplateResult } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import ownMemory from "../../static/starters/own_memory.py";
import asymmetric from "../../static/starters/random_weights.py";
import sparse from "../../static/starters/sparse_patterns.py";
import greedy from "../../static/starters/update_rule.py";
import welcome from "../../static/starters/welcome.py";
import type { Grid } from "../generated";
import { LabPart, type PanelTab } from "../parts/lab";
import { Query } from "../python/query";
import { button, iconButton, mainButton } from "../widgets/buttons";
import "../widgets/code";
import type { Code } from "../widgets/code";
import { menu } from "../widgets/controls";
import { tile } from "../widgets/figure";
import "../widgets/plot";
import type { Entry, Runs } from "./runs";

const STARTERS: Record<string, string> = {
  "First steps": welcome,
  "Random weights": asymmetric,
  "Sparse patterns": sparse,
  "An update rule": greedy,
  "Your own memory": ownMemory,
};

@customElement("hebb-panel")
export class Panel extends LabPart {
  @property({ attribute: false }) runs!: Runs;
  @property({ attribute: false }) tab?: PanelTab;
  onClose = () => {};
  @state() private file = "";
  @query("hebb-code") private editor?: Code;
  private typed = false;

  private readonly behind = new Query(
    this,
    "code.show",
    () => this.tab === "source" && { lesson: this.lesson },
  );

  private get code(): string {
    return this.typed ? this.lesson.code : this.lesson.code || welcome;
  }

  private run(code: string, whole: boolean): void {
    void this.runs.run(this.lab.python, this.lab.doc, code, whole);
  }

  private renderOutput(entry: Entry): unknown {
    if ("text" in entry) return html`<pre>${entry.text}</pre>`;
    if ("plot" in entry)
      return html`<hebb-plot name=${entry.plot.y} .chart=${entry.plot}></hebb-plot>`;
    if ("problem" in entry) {
      const { text, line } = entry.problem;
      const go = () => line && this.editor?.editor?.selectLine(line);
      return html`<pre class="problem">${text}</pre>${line ? html`<div>${button(`Go to line ${line}`, go)}</div>` : nothing}`;
    }
    const { title, pictures, numbers } = entry;
    const picture = (grid: Grid, n: number) =>
      tile({ name: `${title || "Picture"} ${n + 1}`, grid, exact: numbers[n] }, "");
    return html`<div>${title}<ul class="thumbnails large">${pictures.map(picture)}</ul></div>`;
  }

  private renderEditor(): TemplateResult {
    const { lab } = this;
    const { running, outputs } = this.runs;
    const run = () => this.run(this.code, true);
    const type = (code: string) => {
      this.typed = true;
      lab.doc.write({ code });
    };
    const start = ({ target }: Event) => {
      const select = target as HTMLSelectElement;
      lab.doc.replace({ code: STARTERS[select.value] });
      select.value = "";
    };
    const enter = (event: KeyboardEvent) => {
      const input = event.target as HTMLInputElement;
      if (event.key !== "Enter" || running) return;
      this.run(input.value, false);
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
        <span class="note" role="status">${!lab.python.running ? "Starting Python…" : running || stuck ? "Running…" : this.runs.begun ? "Ctrl+Enter runs it again." : "Nothing runs until you press Run (Ctrl+Enter)."}</span>
      </div>
      <div class="split">
        <hebb-code label="Python code" .code=${this.code} .onChange=${type} .onRun=${run}></hebb-code>
        <div class="stack">
          <div class="console" role="log" tabindex="0" aria-label="Output">${outputs.map((output) => this.renderOutput(output))}</div>
          <input class="prompt" aria-label="Console" placeholder=">>>" spellcheck="false" autocapitalize="off" @keydown=${enter} />
        </div>
      </div>`;
  }

  private renderSource(): TemplateResult {
    const { lab } = this;
    const { script = "", sources = {} } = this.behind.value ?? {};
    const file = this.file in sources ? this.file : (Object.keys(sources)[0] ?? "");
    const use = () => {
      lab.doc.replace({
        code: this.lesson.code ? `${this.lesson.code.trimEnd()}\n\n${script}` : script,
      });
      lab.openPanel("editor");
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
    const tab = (panel: PanelTab, label: string) =>
      html`<button aria-current=${this.tab === panel} @click=${() => lab.openPanel(panel)}>${label}</button>`;
    return html`
      <div class="header">
        <div class="tabs">${tab("editor", "My code")}${tab("source", "Behind this tab")}</div>
        <div class="actions">${iconButton("close", "Close the Python panel", this.onClose)}</div>
      </div>
      ${this.tab === "source" ? this.renderSource() : this.renderEditor()}`;
  }
}
