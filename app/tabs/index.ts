import { html, type TemplateResult } from "lit";
import type { Lab } from "../parts/lab";
import type { Tab } from "../state/lesson";
import "./applet/applet";
import "./bam/bam";
import "./experiments/experiments";
import "./hopfield/hopfield";
import "./perceptron/perceptron";

export const VIEWS: Record<Tab, (lab: Lab) => TemplateResult> = {
  applet: (lab) => html`<hebb-applet class="view" .lab=${lab}></hebb-applet>`,
  hopfield: (lab) => html`<hebb-hopfield class="view" .lab=${lab}></hebb-hopfield>`,
  bam: (lab) => html`<hebb-bam class="view" .lab=${lab}></hebb-bam>`,
  perceptron: (lab) => html`<hebb-perceptron class="view" .lab=${lab}></hebb-perceptron>`,
  experiments: (lab) => html`<hebb-experiments class="view" .lab=${lab}></hebb-experiments>`,
};
