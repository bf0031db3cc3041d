import { html, type TemplateResult } from "lit";
import type { Lesson } from "../../generated";
import { number } from "../../widgets/text";

const RULES: Record<string, string> = {
  hebb: "Hebb's rule is the applet's, divided by the number of neurons: W = P·Pᵀ/N.",
  storkey:
    "Storkey's rule starts from Hebb's, and takes away what the earlier patterns already make each neuron feel. So it holds more.",
  projection:
    "The projection rule makes W·p = p for every stored pattern, however alike they are. It needs all the patterns at once.",
};

export const OWN_CLASS = html`<p>This memory is a class in your own code, and the page shows what it
  answers. Give it a method energy(x) to have its energy drawn as well.</p>`;

export function explanation(
  lesson: Lesson,
  energies: (number | null)[],
  stable: boolean[] = [],
): TemplateResult {
  const { patterns, input, hopfield } = lesson;
  const [K, N] = [patterns.length, input.data.length];
  const course = `Here it goes from ${number(energies[0] ?? 0)} to ${number(energies.at(-1) ?? 0)}.`;
  const held = `Here ${stable.filter(Boolean).length} of ${K} are stable.`;
  if (hopfield.rule === "modern") {
    return html`<ol class="steps">
      <li><b>Compare.</b> Each of the ${K} stored pictures gets a score for how near it is to the state, over the pixels that are known. Greys count as they are.</li>
      <li><b>Blend.</b> A softmax turns β times the scores into shares that add up to 1, and the new state is the pictures mixed in those shares.
        With β = ${hopfield.beta}, ${hopfield.beta * N > 10 ? "the nearest takes almost everything" : "several pictures get a share"}.</li>
      <li><b>Roll downhill.</b> The energy has a valley at each picture, and they merge when β is small. ${course} ${held}</li>
    </ol>`;
  }
  return html`<ol class="steps">
    <li><b>Learn.</b> ${RULES[hopfield.rule] ?? "Your own rule makes W from the patterns."}</li>
    <li><b>Repeat.</b> The applet answers once. Here the answer is fed back in. Each neuron adds up its field,
      <math><msub><mi>h</mi><mi>i</mi></msub><mo>=</mo><msub><mo>∑</mo><mi>j</mi></msub><msub><mi>W</mi><mrow><mi>i</mi><mi>j</mi></mrow></msub><msub><mi>s</mi><mi>j</mi></msub></math>,
      and turns on if that is positive. A sweep gives all ${N} neurons a turn. An unknown pixel is 0, so it has no say until its own turn.</li>
    <li><b>Roll downhill.</b> The energy is
      <math><mi>E</mi><mo>=</mo><mo>−</mo><mn>½</mn><msup><mi>s</mi><mi mathvariant="normal">T</mi></msup><mi>W</mi><mi>s</mi></math>.
      One neuron at a time, it can never rise, so the state comes to rest in a valley. ${course}
      All at once, neurons can chase each other in a 2-cycle. With a temperature, they sometimes go against their field.</li>
    <li><b>Not every valley is a memory.</b> Each pattern's inverse is one too, and so are some mixtures of three.
      Hebb's rule holds about 0.138 N random patterns, which would be ${Math.floor(0.138 * N)} here, and fewer if they are alike. ${held}</li>
  </ol>`;
}
