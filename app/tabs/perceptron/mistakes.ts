// The confusion matrix, and the images behind its cells.

import { html, type TemplateResult } from "lit";
import { until } from "lit/directives/until.js";
import { limits } from "../../built";
import type { LabelledImage, Score } from "../../generated";
import type { Dialog, Lab } from "../../parts/lab";
import { perceptronLesson } from "../../state/lesson";
import { button } from "../../widgets/buttons";
import { thumbnail } from "../../widgets/figure";
import { counted } from "../../widgets/text";

interface Case {
  row: number;
  truth: number;
  guess: number;
}
export type Relabel = (label: string) => void;

const SHOWN = 60;

export const casesOf = ({ cases: { shape, data } }: Score): Case[] =>
  Array.from({ length: shape[0] }, (_, n) => {
    const [row = 0, truth = 0, guess = 0] = data.subarray(3 * n, 3 * n + 3);
    return { row, truth, guess };
  });

const images = (lab: Lab, rows: number[], side: number) =>
  lab.python.ask("training.images", { lesson: perceptronLesson(lab.lesson), rows, side });

export function tryImage(lab: Lab, row: number, relabel: Relabel): void {
  const { doc } = lab;
  const show = ([image]: LabelledImage[]) => {
    if (!image) return;
    relabel(image.label);
    doc.change({ perceptron: { input: image.picture } });
  };
  lab.attempt(images(lab, [row], limits.IMAGE_SIDE).then(show));
}

function casesDialog(
  lab: Lab,
  title: string,
  cases: Case[],
  classes: string[],
  relabel: Relabel,
): Dialog {
  const card = ({ row, picture, label, path }: LabelledImage, n: number) => {
    const use = () => {
      lab.closeDialog();
      tryImage(lab, row, relabel);
    };
    const text = `${label} taken for ${classes[cases[n]?.guess ?? 0]}`;
    return html`<li title=${path}>${thumbnail(picture, `${path || "Image"}: ${label}`)}${button(text, use)}</li>`;
  };
  const cards = images(
    lab,
    cases.slice(0, SHOWN).map(({ row }) => row),
    96,
  ).then((found) => found.map(card), String);
  return {
    title,
    width: "wide",
    body: () => html`
      <p class="note">${counted(cases.length, "image")}${cases.length > SHOWN ? `, of which the first ${SHOWN}` : ""}. Choose one to send it through the network.</p>
      <ul class="thumbnails large">${until(cards)}</ul>`,
  };
}

export function confusion(
  lab: Lab,
  score: Score,
  classes: string[],
  isTest: boolean,
  relabel: Relabel,
): TemplateResult {
  const open = (title: string, wanted: (one: Case) => boolean) =>
    lab.showDialog(casesDialog(lab, title, casesOf(score).filter(wanted), classes, relabel));
  const openCell = (index: number) => {
    const [truth, guess] = [Math.floor(index / classes.length), index % classes.length];
    open(
      `${score.labels[truth]} taken for ${classes[guess]}`,
      (one) => one.truth === truth && one.guess === guess,
    );
  };
  const wrong = Math.round((1 - score.accuracy) * score.cases.shape[0]);
  return html`<div class="stack fixed">
    <hebb-heatmap class="counts" .grid=${score.confusion} name="Confusion on ${isTest ? "test" : "training"} images"
      .rowNames=${score.labels} .columnNames=${classes} .onPick=${openCell}
      note="Rows are the truth, columns the answer. Click a cell."></hebb-heatmap>
    <div>${button(`See ${counted(wrong, "mistake")}`, () => open("Misclassified images", (one) => one.truth !== one.guess), !wrong)}</div>
  </div>`;
}
