import { html, nothing, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { settings } from "../../parts/settings";
import { Query } from "../../python/query";
import { partOf, type Recall } from "../../state/lesson";
import type { Grid } from "../../state/pictures";
import { button } from "../../widgets/buttons";
import { sampleNote } from "../../widgets/figure";
import "../../widgets/plot";
import type { Chart } from "../../widgets/plot";
import { counted } from "../../widgets/text";
import { inputTools, recallFigure } from "../recall-figure";
import { recalledIn, sentence, View } from "../view";
import { explanation } from "./how";
import "./landscape";
import { nearestPatterns, type Sweep, Timeline } from "./timeline";

interface Network {
  W: Grid | null;
  every: number;
  overlaps: Grid;
  stable: boolean[];
}

const CURVES = 6;

/** The settings that mean something under a rule: the main ones, and the rest. */
export const recallKeys = ({ rule }: Recall): [(keyof Recall)[], (keyof Recall)[]] =>
  rule === "modern"
    ? [["rule", "beta"], []]
    : [
        ["rule", "update"],
        ["tie", "self_connections", "cut"],
      ];

@customElement("hebb-hopfield")
export class Hopfield extends View {
  protected readonly main = new Query<Sweep, { lesson: object }>(
    this,
    "hopfield.run",
    () => ({ lesson: partOf(this.lesson, "model", "patterns", "input", "hopfield") }),
    "all",
  );
  private readonly network = new Query<Network>(this, "hopfield.network", () => ({
    lesson: partOf(this.lesson, "model", "patterns", "hopfield"),
  }));
  private readonly timeline = new Timeline(this, this.main);
  private charted?: { sweeps: Sweep[]; names: unknown; energy: Chart; overlaps: Chart };

  protected result() {
    const { value, parts, stopped } = this.main;
    if (!value?.verdict)
      return stopped ? { picture: value?.state, summary: "Stopped." } : undefined;
    const settled = value.verdict.kind !== "cycle" && value.verdict.kind !== "limit";
    const took = settled
      ? ` Sweep ${parts.length - 1} changed nothing.`
      : ` (${counted(parts.length - 1, "sweep")})`;
    const summary = sentence(value.verdict, this.lesson.patterns) + took;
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
    const shown = nearestPatterns(sweeps.at(-1))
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
        curves: shown.map((k) => ({ name: names[k]?.name ?? "", x, y: course(k) })),
      },
    };
    return this.charted;
  }

  private renderWeights(): unknown {
    if (!this.network.value) return nothing;
    const { W, every, overlaps } = this.network.value;
    const names = this.lesson.patterns.slice(0, overlaps.shape[0]).map(({ name }) => name);
    const neuron = this.timeline.moment?.neuron;
    const row = neuron === undefined ? undefined : Math.floor(neuron / every);
    return html`<div class="beside">
      ${W ? html`<hebb-heatmap .grid=${W} name="Weights W" .litRow=${row} note=${sampleNote(every)}></hebb-heatmap>` : nothing}
      <hebb-heatmap .grid=${overlaps} name="Overlaps between patterns" .rowNames=${names}
        .columnNames=${names} note="0 means orthogonal. Patterns far from 0 disturb each other."></hebb-heatmap>
    </div>`;
  }

  protected override render(): TemplateResult {
    const { lab, main, timeline } = this;
    const { moment } = timeline;
    const modern = this.lesson.hopfield.rule === "modern";
    const reading = modern ? "grey" : "cue";
    const [first, rest] = recallKeys(this.lesson.hopfield);
    const more = modern
      ? (["max_sweeps"] as const)
      : ([...rest, "temperature", "max_sweeps", "seed"] as const);
    const facts = {
      overlaps: moment?.overlaps,
      stable: this.network.value?.stable,
      recalled: timeline.atEnd ? recalledIn(main.value?.verdict) : undefined,
    };
    const { energy, overlaps } = this.charts();
    const landscape = () =>
      html`<hebb-landscape .lab=${lab} .run=${main} .now=${timeline.time}></hebb-landscape>`;
    return html`
      ${recallFigure(lab, reading, facts, { name: "State", picture: moment?.state, litCell: moment?.neuron })}
      <div class="row">
        ${this.status(this.result()?.summary ?? "Running…")}
        ${main.anyBusy ? html`<span class="late">${button("Stop", () => main.stop())}</span>` : nothing}
      </div>
      ${inputTools(lab, reading)}
      <div class="row panel">${timeline.render()}${settings(lab, "hopfield", first)}</div>
      <div class="plots answer">
        <hebb-plot name="Energy" .chart=${energy} .now=${timeline.time}></hebb-plot>
        <hebb-plot name="Overlap with each pattern" .chart=${overlaps} .now=${timeline.time}></hebb-plot>
      </div>
      ${lab.shows("settings") ? this.fold("More settings", () => html`<div class="row">${settings(lab, "hopfield", [...more])}</div>`) : nothing}
      ${this.fold("Weights and overlaps", () => this.renderWeights())}
      ${this.fold("Energy landscape", landscape)}
      ${this.how(() => explanation(this.lesson, energy.curves[0]?.y ?? [], this.network.value?.stable))}`;
  }
}
