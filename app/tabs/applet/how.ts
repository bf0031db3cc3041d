import { html, nothing, type TemplateResult } from "lit";
import type { AppletWeights, Arithmetic, Grid } from "../../generated";
import type { Lab } from "../../parts/lab";
import { asLearned, partOf } from "../../state/lesson";
import { caption, sampled } from "../../widgets/figure";
import { cellName, listed, number } from "../../widgets/text";

const factor = (value: number) => (value < 0 ? `(${number(value)})` : number(value));

export function explanation(
  lab: Lab,
  weights: AppletWeights | undefined,
  numbers: Arithmetic | undefined,
  point: (neuron: number) => void,
): unknown {
  if (!weights || !numbers) return nothing;
  const { patterns, input } = asLearned(lab.lesson);
  const { P, W, every, sample } = weights;
  const { I, A, response, matches, neuron, synapses, terms, sum } = numbers;
  const [N, row] = [response.data.length, Math.floor(neuron / every)];
  const matrix = (name: string, grid: Grid, kind: string, lit?: number): TemplateResult => {
    const pointAtRow = (index: number) => point(Math.floor(index / grid.shape[1]) * every);
    const reading = name === "I" ? "levels" : undefined;
    const part = sample && { ...sample, name: `${name}, one neuron in ${every}`, whole: false };
    const exported = sampled(
      { name, grid, reading },
      grid === W ? sample : part,
      partOf(lab.lesson, "model", "patterns"),
    );
    return html`<figure class=${kind}>
      ${caption(html`<b>${name}</b>`, exported)}
      <hebb-grid .grid=${grid} label=${name} .litRow=${lit} .onPoint=${lit === undefined ? undefined : pointAtRow}></hebb-grid>
    </figure>`;
  };
  const products = terms.map(([weight, level]) => `${factor(weight)}·${factor(level)}`).join(" + ");
  const outcome =
    sum > 0 ? "positive, so the pixel is on" : `${sum ? "negative" : "a tie"}, so the pixel is off`;
  const votes = listed(
    matches.slice(0, 8).map((match, k) => `${number(match)} for ${patterns[k]?.name}`),
  );
  const first = patterns[0];
  return html`
    <div class="beside"><div class="equation">
      <figure>${caption(first?.name)}<hebb-grid class="thumbnail" .grid=${first?.rows} reading="pattern" label="The first pattern"></hebb-grid></figure>
      <span>→</span>${matrix("P", P, "columns")}<span>→</span>
      ${matrix("W", W, "square", row)}<span>×</span>${matrix("I", I, "column")}<span>=</span>${matrix("A", A, "column", row)}
    </div>
      <div class="beside grow">
      <hebb-heatmap class="small" .grid=${synapses} name="Neuron ${neuron + 1}'s synapses"></hebb-heatmap>
      <hebb-heatmap class="small" .grid=${response} name="A, as a picture"></hebb-heatmap>
        <p class="note">Point at a pixel of the response, or at a row of W, to follow one neuron. Orange is positive and blue is negative. ${sample?.note}</p>
      </div>
    </div>
    <div>
        <p>Neuron ${neuron + 1} is the pixel at ${cellName(neuron, input.shape[1])}. It multiplies each input pixel by its synapse, and adds up:</p>
        <p class="sum">${products}${N > terms.length ? " + …" : ""} = <b>${number(sum)}</b></p>
        <p>That is ${outcome}.</p>
    </div>
    <ol class="steps">
      <li><b>Unroll.</b> Join a picture's rows into one column of ${N} numbers: +1 for dark, −1 for light. The patterns, side by side, are the columns of P.</li>
      <li><b>Learn.</b> <math><mi>W</mi><mo>=</mo><mi>P</mi><mo>·</mo><msup><mi>P</mi><mi mathvariant="normal">T</mi></msup></math>.
        The synapse between two pixels gains 1 for each pattern in which they agree, and loses 1 for each in which they differ. This is Hebb's rule.</li>
      <li><b>Respond.</b> The input I is a column too, with greys from −3 to 3. In <math><mi>A</mi><mo>=</mo><mi>W</mi><mo>·</mo><mi>I</mi></math>,
        each row of W is one neuron. A pixel is on where A is positive.</li>
      <li><b>Why it works, and why it breaks.</b> A is a vote: each pattern counts as many times as it matches the input. Here that is ${votes}.
        One clear winner outvotes the rest at every pixel. But similar patterns all match well, so with a fourth or fifth of them
        the others can outvote the right one wherever they agree. Try storing E, F, P and B.</li>
    </ol>`;
}
