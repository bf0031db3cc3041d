import { html, nothing, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import type { BamPass, Picture } from "../../generated";
import { settings } from "../../parts/settings";
import { Query } from "../../python/query";
import { partOf } from "../../state/lesson";
import { toRows } from "../../state/pictures";
import { icon } from "../../widgets/buttons";
import { caption } from "../../widgets/figure";
import { number } from "../../widgets/text";
import { shelf } from "../shelf";
import { recalledIn, View } from "../view";

type Layer = "a" | "b";

const KINDS = {
  cue: "Cue",
  forward: "Forward, a → b",
  feedback: "Feedback, b → a",
  sweep: "Sweep of neurons",
};

@customElement("hebb-bam")
export class Bam extends View {
  protected readonly main = new Query(
    this,
    "bam.run",
    () => ({ lesson: partOf(this.lesson, "bam") }),
    "all",
  );
  private readonly network = new Query(this, "bam.network", () => ({
    lesson: { hebblab: 1, bam: { pairs: this.lesson.bam.pairs } },
  }));

  protected result() {
    const last = this.main.value;
    if (!last?.verdict) return undefined;
    return {
      picture: last.b,
      summary: last.verdict.sentence,
      ending: last.verdict.kind,
      energy: last.energy,
      a: toRows(last.a),
    };
  }

  private renderPass({ kind, a, b, energy }: BamPass, n: number): TemplateResult {
    const layer = (grid: Picture, which: Layer, updated: boolean) => {
      const name = `Layer ${which}, step ${n}`;
      return html`<figure class=${updated ? "updated" : ""}>
        ${caption(which, { name, grid })}<hebb-grid .grid=${grid} label=${name}></hebb-grid>
      </figure>`;
    };
    return html`<li>
      <b>${KINDS[kind]}</b>
      <div class="pictures">${layer(a, "a", kind === "feedback")}${layer(b, "b", kind === "forward")}</div>
      <p class="note">Energy ${number(energy)}</p>
    </li>`;
  }

  private explanation(): TemplateResult {
    const { pairs, a, b } = this.lesson.bam;
    const energies = this.main.parts.map(({ energy }) => number(energy)).join(", ");
    return html`<ol class="steps">
      <li><b>Learn.</b> <math><mi>W</mi><mo>=</mo><mo>∑</mo><mi>a</mi><mo>·</mo><msup><mi>b</mi><mi mathvariant="normal">T</mi></msup></math>
        over the ${pairs.length} pairs. It joins each of layer a's ${a.data.length} neurons to each of layer b's ${b.data.length}, and none within a layer.</li>
      <li><b>Forward, then back.</b> Layer b becomes the sign of Wᵀ·a, and then layer a becomes the sign of W·b. The same synapses work both ways.
        A tie keeps its state, and a layer with no cue starts unknown.</li>
      <li><b>Until nothing changes.</b> No pass can raise the energy
        <math><mi>E</mi><mo>=</mo><mo>−</mo><msup><mi>a</mi><mi mathvariant="normal">T</mi></msup><mi>W</mi><mi>b</mi></math>, so it always settles. Here: ${energies}.</li>
      <li><b>Unknown is better than wrong.</b> A hidden pixel gives no vote, while a flipped one votes against. So it takes about twice as many to do the same harm.</li>
    </ol>`;
  }

  protected override render(): TemplateResult {
    const { lab, main } = this;
    const { bam } = this.lesson;
    const network = this.network.value;
    const layers = (["a", "b"] as const).filter((layer) => bam.cue === layer || bam.cue === "both");
    const set = (layer: Layer) => (picture: Picture, more?: boolean) =>
      lab.doc.change({ bam: { [layer]: picture } }, more);
    const cue = (layer: Layer) =>
      html`<hebb-cue name="Cue ${layer}" .picture=${bam[layer]} .onChange=${set(layer)}></hebb-cue>`;
    const tools = (layer: Layer) =>
      html`<hebb-tools name="Cue ${layer}" .picture=${bam[layer]} .onChange=${set(layer)}></hebb-tools>`;
    const other = bam.cue === "b" ? "a" : "b";
    const [name, recalled] = [`Recalled ${other}`, main.value?.[other]];
    const answer = html`<span class="arrow">${icon("right")}</span>
      <figure class="large answer">
        ${caption(name, recalled && { name, grid: recalled })}
        ${recalled ? html`<hebb-grid .grid=${recalled} label=${name}></hebb-grid>` : html`<div class="placeholder"></div>`}
      </figure>`;
    const weights = () =>
      network &&
      html`<hebb-heatmap .grid=${network.W} name="Weights W"
        note="A row for each neuron of a, and a column for each of b." .sample=${network.sample} .lesson=${partOf(this.lesson, "model", "bam")}></hebb-heatmap>`;
    return html`
      <div class="recall">
        ${shelf(lab, { stable: network?.stable, recalled: recalledIn(main.value?.verdict) })}
        <div class="flow">${layers.map(cue)}${bam.cue === "both" ? nothing : answer}</div>
      </div>
      ${this.status(main.value?.verdict?.sentence)}
      ${lab.shows("tools") ? layers.map(tools) : nothing}
      ${lab.shows("settings") ? html`<div class="row panel">${settings(lab, "bam", "main")}</div>` : nothing}
      <ol class="film answer" aria-label="Passes">${main.parts.map((pass, n) => this.renderPass(pass, n))}</ol>
      ${this.fold("Weights", weights)}
      ${this.how(() => this.explanation())}`;
  }
}
