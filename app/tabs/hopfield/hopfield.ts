import { html, nothing, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import type { Chart, Sweep } from "../../generated";
import { codeNaming, settings } from "../../parts/settings";
import { Query } from "../../python/query";
import { partOf } from "../../state/lesson";
import "../../widgets/plot";
import { counted } from "../../widgets/text";
import { probes } from "../probes";
import { inputTools, recallFigure } from "../recall-figure";
import { recalledIn, View } from "../view";
import { explanation, OWN_CLASS } from "./how";
import "./landscape";
import { nearestPatterns, Timeline } from "./timeline";

const CURVES = 6;

@customElement("hebb-hopfield")
export class Hopfield extends View {
  protected readonly main = new Query(
    this,
    "hopfield.run",
    () => ({ lesson: { ...this.learning, input: this.lesson.input } }),
    "all",
  );
  private readonly network = new Query(this, "hopfield.network", () => ({ lesson: this.learning }));
  private readonly timeline = new Timeline(this, this.main);
  private charted?: { sweeps: Sweep[]; names: unknown; energy: Chart; overlaps: Chart };

  private get learning() {
    const { lesson } = this;
    const code = codeNaming(lesson, [lesson.hopfield]);
    return { ...partOf(lesson, "model", "patterns", "hopfield"), code };
  }

  protected result() {
    const { value, parts, stopped } = this.main;
    if (!value?.verdict)
      return stopped ? { picture: value?.state, summary: "Stopped." } : undefined;
    const { kind, sentence } = value.verdict;
    const sweeps = parts.length - 1;
    const settled = !["cycle", "limit", "near", "lost"].includes(kind);
    const took = settled ? `Sweep ${sweeps} changed nothing.` : `(${counted(sweeps, "sweep")})`;
    const summary = value.onePass ? sentence : `${sentence} ${took}`;
    return {
      picture: value.state,
      summary,
      ending: value.verdict.kind,
      energy: value.energies.at(-1),
    };
  }

  private charts(): { energy: Chart; overlaps: Chart } {
    const [sweeps, names] = [this.main.parts, this.lesson.patterns];
    if (this.charted?.sweeps === sweeps && this.charted.names === names) return this.charted;
    const x = sweeps.flatMap(({ times }) => times);
    const K = sweeps[0]?.overlaps.shape[1] ?? 0;
    const course = (k: number) =>
      sweeps.flatMap(({ times, overlaps }) => times.map((_, t) => overlaps.data[t * K + k] ?? 0));
    const nearest = nearestPatterns(sweeps.at(-1))
      .slice(0, CURVES)
      .sort((a, b) => a - b);
    this.charted = {
      sweeps,
      names,
      energy: {
        x: "Sweep",
        y: "Energy",
        curves: [{ name: "Energy", x, y: sweeps.flatMap((s) => s.energies) }],
      },
      overlaps: {
        x: "Sweep",
        y: "Overlap",
        curves: nearest.map((k) => ({ name: names[k]?.name ?? "", x, y: course(k) })),
      },
    };
    return this.charted;
  }

  private renderWeights(): unknown {
    if (!this.network.value) return nothing;
    const { W, every, sample, overlaps } = this.network.value;
    const names = this.lesson.patterns.slice(0, overlaps.shape[0]).map(({ name }) => name);
    const neuron = this.timeline.moment?.neuron;
    const row = neuron === undefined ? undefined : Math.floor(neuron / every);
    return html`<div class="beside">
      ${W ? html`<hebb-heatmap .grid=${W} name="Weights W" .litRow=${row} .sample=${sample} .lesson=${this.learning}></hebb-heatmap>` : nothing}
      <hebb-heatmap .grid=${overlaps} name="Overlaps between ${names.length < this.lesson.patterns.length ? `the first ${names.length} ` : ""}patterns" .rowNames=${names}
        .columnNames=${names} note="0 means orthogonal. Patterns far from 0 disturb each other."></hebb-heatmap>
    </div>`;
  }

  protected override render(): TemplateResult {
    const { lab, main, timeline } = this;
    const { moment } = timeline;
    const modern = this.lesson.hopfield.rule === "modern";
    const reading = modern ? "grey" : "cue";
    const facts = {
      overlaps: moment?.overlaps,
      stable: this.network.value?.stable,
      recalled: timeline.player.atEnd ? recalledIn(main.value?.verdict) : undefined,
    };
    const { energy, overlaps } = this.charts();
    const greys = main.value?.greys;
    const exported =
      greys &&
      (timeline.player.atEnd ? { exact: greys } : { label: "State", name: "State, rounded" });
    const [, sweep] = main.parts;
    const thinned = sweep && sweep.times.length < (main.parts[0]?.turns ?? 1);
    const lacking = thinned ? `at ${counted(sweep.times.length, "moment")} a sweep` : "";
    const ownSettings = this.network.value?.ownSettings;
    const only = ownSettings ? ["rule", ...ownSettings] : undefined;
    const energyPlot = html`<hebb-plot name="Energy" lacking=${lacking} .chart=${energy} .now=${timeline.time}></hebb-plot>`;
    const landscape = () =>
      html`<hebb-landscape .lab=${lab} .run=${main} .now=${timeline.time}></hebb-landscape>`;
    return html`
      ${recallFigure(lab, reading, facts, { name: "State", picture: moment?.state, litCell: moment?.neuron, exported })}
      ${this.statusWithStop(this.result()?.summary ?? "Running…")}
      ${inputTools(lab, reading)}
      <div class="row panel">${timeline.render()}${settings(lab, "hopfield", "main", { only })}</div>
      ${probes(lab, this.learning, () => this.replay(timeline.player))}
      <div class="plots answer">
        ${main.value?.energies[0] === null ? nothing : energyPlot}
        <hebb-plot name="Overlap with ${this.lesson.patterns.length > CURVES ? `the ${CURVES} nearest patterns` : "each pattern"}" lacking=${lacking} .chart=${overlaps} .now=${timeline.time}></hebb-plot>
      </div>
      ${this.moreSettings(settings(lab, "hopfield", "more", { only }))}
      ${this.fold("Weights and overlaps", () => this.renderWeights())}
      ${this.fold("Energy landscape", landscape)}
      ${this.how(() => (ownSettings ? OWN_CLASS : explanation(this.lesson, energy.curves[0]?.y ?? [], this.network.value?.stable)))}`;
  }
}
