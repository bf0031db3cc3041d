// One image on its way through the layers, and one step of learning from it.

import { html, nothing, type TemplateResult } from "lit";
import type { Example, Grid, Picture, Score } from "../../generated";
import type { Lab } from "../../parts/lab";
import { blank } from "../../state/pictures";
import { bar } from "../../widgets/bar";
import { button, icon } from "../../widgets/buttons";
import { menu } from "../../widgets/controls";
import { caption, table } from "../../widgets/figure";
import { number } from "../../widgets/text";
import { casesOf, type Relabel, tryImage } from "./mistakes";

const SCORES_SHOWN = 10;

function asGrid(values: number[]): Grid {
  const most = Math.ceil(Math.sqrt(values.length / 2));
  const columns =
    Array.from({ length: most }, (_, n) => most - n).find((n) => values.length % n === 0) ?? 1;
  return { shape: [values.length / columns, columns], data: Float32Array.from(values) };
}

export function forwardPass(
  lab: Lab,
  example: Example,
  score: Score | undefined,
  relabel: Relabel,
): TemplateResult {
  const { hidden, scores, classes, guess } = example;
  const drawn = lab.lesson.perceptron.input;
  const input =
    drawn && String(drawn.shape) === String(example.input.shape) ? drawn : example.input;
  const draw = (input: Picture, more?: boolean) => lab.doc.change({ perceptron: { input } }, more);
  const another = () => {
    const cases = score ? casesOf(score) : [];
    const chosen = cases[Math.floor(Math.random() * cases.length)];
    if (chosen) tryImage(lab, chosen.row, relabel);
  };
  const best = [...scores.keys()]
    .sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0))
    .slice(0, SCORES_SHOWN);
  const row = (k: number) =>
    html`<li class=${k === guess ? "recalled" : ""}><span>${classes[k]}</span>${bar(scores[k] ?? 0, `Score for ${classes[k]}`, false)}</li>`;
  const arrow = html`<span class="arrow">${icon("right")}</span>`;
  const activity = asGrid(hidden);
  return html`<div class="flow layers-flow">
    <figure class="large">
      ${caption(html`Input <em>draw or drop</em>`, { name: "Input", grid: input })}
      <hebb-editor .grid=${input} label="Input" .onPaint=${draw}></hebb-editor>
      <div class="row">${button("Clear", () => draw(blank(input.shape)))}${button("Another", another, !score)}</div>
    </figure>
    ${arrow}
    ${
      hidden.length
        ? html`<figure class="large hidden-layer">
            ${caption("Hidden", { name: "Hidden layer", grid: activity })}
            <hebb-grid .grid=${activity} label="Hidden layer" ?numbers=${hidden.length <= 8}></hebb-grid>
          </figure>${arrow}`
        : nothing
    }
    <figure class="grow">
      ${caption(html`Answer: <b class="guess">${classes[guess]}</b>`, {
        name: "Class scores",
        table: () => [["Class", "Score"], ...classes.map((name, k) => [name, scores[k] ?? 0])],
      })}
      <ul class="scores">${best.sort((a, b) => a - b).map(row)}</ul>
    </figure>
  </div>`;
}

export function stepThrough(example: Example | undefined, relabel: Relabel): unknown {
  if (!example?.step) return nothing;
  const { hidden, scores, classes, step } = example;
  const { label, rate, targets, deltas, hiddenDeltas, largest, unit } = step;
  const choices = Object.fromEntries(classes.map((name) => [name, name]));
  const outputs = classes.map((name, k) => [name, scores[k] ?? 0, targets[k] ?? 0, deltas[k] ?? 0]);
  const units = hidden.map((output, n) => [n + 1, output, hiddenDeltas[n] ?? 0]);
  const source = hidden.length ? `hidden unit ${largest.from + 1}` : `pixel ${largest.from + 1}`;
  const short = (value: number) => number(value, 4);
  return html`
    <div class="row"><p>One step of learning, for the input above. A trained network has little left to learn, so try Reset weights.</p>${menu("The right answer", choices, label, relabel)}</div>
    <ol class="steps">
      <li><b>Forward.</b> The average training image is taken away from the input. Each unit adds up its weighted inputs and its bias,
        and bends the sum: <math><mi>y</mi><mo>=</mo><mi>f</mi><mo>(</mo><mi>W</mi><mi>x</mi><mo>+</mo><mi>b</mi><mo>)</mo></math>.
        Without a hidden layer, classes can only be split by flat cuts, and XOR is out of reach.</li>
      <li><b>Error.</b> The target is 1 for ${label} and 0 for the rest. The loss measures the gap, and here it is ${short(step.loss)}.
        An output's δ is how fast the loss would grow with its sum.
        ${table([["Class", "Output", "Target", "δ"], ...outputs], "Output layer")}</li>
      ${
        hidden.length
          ? html`<li><b>Backward.</b> A hidden unit has no target. Its δ is the sum of the δs it feeds, each times the weight between them, times its own slope.
              ${table([["Hidden unit", "Output", "δ"], ...units], "Hidden layer")}</li>`
          : nothing
      }
      <li><b>Change.</b> Each weight moves by −rate × δ × its input. The largest move into the output layer is from ${source} to ${classes[largest.to]}:
        <p class="sum">−${rate} × ${short(deltas[largest.to] ?? 0)} × ${short(largest.input)} = <b>${short(largest.change)}</b>,
          from ${short(largest.weight)} to ${short(largest.weight + largest.change)}</p>
        With all the moves, the loss would be ${short(step.lossAfter)}. Training averages such moves over a batch, and adds momentum.
        <div class="beside">
          <hebb-heatmap class="small" .grid=${step.unitChange} name="Change for ${hidden.length ? `hidden unit ${unit + 1}` : classes[unit]}"></hebb-heatmap>
          ${step.outputChange ? html`<hebb-heatmap .grid=${step.outputChange} name="Change in the output layer"></hebb-heatmap>` : nothing}
        </div></li>
    </ol>`;
}
