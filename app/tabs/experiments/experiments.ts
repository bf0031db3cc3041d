import { html, nothing, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { opening, tabOf } from "../../built";
import type { Chart, Series } from "../../generated";
import {
  codeNaming,
  controls,
  keysAt,
  type Place,
  settings,
  settingsOf,
} from "../../parts/settings";
import { Query } from "../../python/query";
import { partOf, patched } from "../../state/lesson";
import { button, iconButton, mainButton } from "../../widgets/buttons";
import { table } from "../../widgets/figure";
import { percent } from "../../widgets/text";
import { MORE, View } from "../view";
import { censusFigure } from "./census";

const MOST_SERIES = 6;

@customElement("hebb-experiments")
export class Experiments extends View {
  protected readonly main = new Query(this, "experiments.run", () => {
    const { lesson } = this;
    const { source, series } = lesson.experiments;
    const stored = { random: {}, own: partOf(lesson, "patterns"), pairs: partOf(lesson, "bam") };
    const code = codeNaming(lesson, series);
    return { lesson: { ...partOf(lesson, "experiments"), ...stored[source], code } };
  });

  protected result() {
    const { value, stopped, current } = this.main;
    const done = current ? (value?.done ?? 0) : 0;
    if (stopped) return { summary: `Stopped at ${percent(done)}.` };
    if (done < 1) return undefined;
    const summary =
      value?.censuses?.map(({ sentence }) => sentence).join(" ") ??
      `Done.${this.offersTrials ? " Click a point to open one of its trials." : ""}`;
    return { summary, table: value?.study?.table ?? value?.censuses?.[0]?.table };
  }

  /** A trial is a document of its own, so the lesson's patterns stay as they are. */
  private async openTrial(curve: number, point: number): Promise<void> {
    const { doc, documents, python } = this.lab;
    const request = { lesson: this.main.answered?.lesson ?? {}, curve, point };
    const trial = await python.ask("experiments.trial", request);
    if (trial.model && !this.lab.shows(trial.model)) {
      throw new Error(
        `This trial belongs in the ${tabOf(trial.model).title} tab, which the lesson hides.`,
      );
    }
    const apart = { id: "", title: "", instructions: "", perceptron: opening.perceptron };
    const lesson = patched(doc.lesson, { ...trial, ...apart });
    const name = `A trial from ${doc.lesson.title || "an experiment"}`;
    const card = { kind: "trial" as const, name, parent: doc.card.key };
    await documents.open({ read: async () => lesson }, card);
  }

  private get offersTrials(): boolean {
    return this.lesson.experiments.series.some(({ model }) => this.lab.shows(model));
  }

  private renderSeries(): TemplateResult {
    const { lab } = this;
    const { series } = this.lesson.experiments;
    const change = (series: Series[]) => lab.doc.change({ experiments: { series } });
    const places: Place[] = this.isOpen(MORE) ? ["main", "more"] : ["main"];
    const row = (one: Series, n: number) => {
      const keys = keysAt("Series", one, ...places);
      return html`<div class="row" role="group" aria-label="Network ${n + 1}">
        ${controls(lab, "Series", one, keys, (patch) => change(series.with(n, { ...one, ...patch })))}
        ${iconButton("close", `Remove network ${n + 1}`, () => change(series.toSpliced(n, 1)), series.length === 1)}
      </div>`;
    };
    const add = () => change([...series, series.at(-1) as Series]);
    return html`${series.map(row)}<div>${button("Add a network", add, series.length >= MOST_SERIES)}</div>`;
  }

  private renderStudy(chart: Chart): TemplateResult {
    const pick = (curve: number, point: number) => this.lab.attempt(this.openTrial(curve, point));
    return html`<hebb-plot class="answer ${this.offersTrials ? "pickable" : ""}" name=${chart.y} height="300" .chart=${chart} .onPick=${this.offersTrials ? pick : undefined}></hebb-plot>`;
  }

  private renderTable({ table: rows = [], curves }: Chart): TemplateResult {
    const places = curves.flatMap(({ x }, curve) =>
      x.map((_, point): [number, number] => [curve, point]),
    );
    const open = (n: number) =>
      button("Open a trial", () => this.lab.attempt(this.openTrial(...(places[n] ?? [0, 0]))));
    return table(rows, "Results", this.offersTrials ? open : undefined);
  }

  protected override render(): TemplateResult {
    const { lab, main } = this;
    const { kind } = this.lesson.experiments;
    const { question, how } = settingsOf("ExperimentSettings").kind?.["x-about"]?.[kind] ?? {};
    const { study, censuses, done = 0 } = main.value ?? {};
    const setUp = html`<div class="stack panel">
      <div class="row">${settings(lab, "experiments", "main")}</div>
      ${this.renderSeries()}
    </div>`;
    return html`
      <p class="question">${question}</p>
      ${study ? this.renderStudy(study) : nothing}
      ${censuses?.map((census) => censusFigure(census))}
      <div class="row">
        ${mainButton(main.busy ? "Stop" : "Run again", () => (main.busy ? main.stop() : main.again()))}
        ${main.busy ? html`<progress aria-label="Progress" value=${main.current ? done : 0}></progress>` : nothing}
        ${this.status(this.result()?.summary ?? "Running…")}
      </div>
      ${lab.shows("settings") ? setUp : nothing}
      ${this.moreSettings(settings(lab, "experiments", "more"))}
      ${study ? this.fold("Table", () => this.renderTable(study)) : nothing}
      ${this.how(() => html`<p>${how}</p>`)}`;
  }
}
