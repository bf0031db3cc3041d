import { html, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { GenericTab, Tab } from "../generated";
import type { Lab } from "../parts/lab";
import "./applet/applet";
import "./bam/bam";
import "./experiments/experiments";
import "./generic/generic";
import "./hopfield/hopfield";
import "./perceptron/perceptron";

const OWN_VIEWS: Record<Exclude<Tab, GenericTab>, (lab: Lab) => TemplateResult> = {
  applet: (lab) => html`<hebb-applet class="view" .lab=${lab}></hebb-applet>`,
  hopfield: (lab) => html`<hebb-hopfield class="view" .lab=${lab}></hebb-hopfield>`,
  bam: (lab) => html`<hebb-bam class="view" .lab=${lab}></hebb-bam>`,
  perceptron: (lab) => html`<hebb-perceptron class="view" .lab=${lab}></hebb-perceptron>`,
  experiments: (lab) => html`<hebb-experiments class="view" .lab=${lab}></hebb-experiments>`,
};

export function viewOf(lab: Lab): TemplateResult {
  const tab = lab.lesson.model;
  if (tab in OWN_VIEWS) return OWN_VIEWS[tab as keyof typeof OWN_VIEWS](lab);
  return html`${keyed(tab, html`<hebb-generic class="view" tab=${tab} .lab=${lab}></hebb-generic>`)}`;
}
