// Opening and saving, and the guided lessons.

import { html } from "lit";
import { until } from "lit/directives/until.js";
import { unpacked } from "../assets";
import { lessons } from "../built";
import type { Dialog, Lab } from "../parts/lab";
import { jsonSource } from "../python/sources";
import { button, fileButton } from "../widgets/buttons";
import { importDialog } from "./import";
import { saveLesson, saveOfflinePage } from "./saving";
import { takeFiles } from "./take-files";

function licencesDialog(): Dialog {
  const text = unpacked("notices").then((bytes) => new TextDecoder().decode(bytes), String);
  return {
    title: "Licences",
    body: () =>
      html`<textarea readonly rows="16" aria-label="Licences" .value=${until(text, "")}></textarea>`,
    width: "wide",
  };
}

export function fileDialog(lab: Lab): Dialog {
  const closing = (work: () => Promise<unknown>) => {
    lab.closeDialog();
    lab.attempt(work());
  };
  const guided = (text: string) => {
    const open = () => lab.documents.open(jsonSource(text, lab.python));
    return html`<li>${button(JSON.parse(text).title, () => closing(open))}</li>`;
  };
  return {
    title: "File",
    body: () => html`
      <div class="row">
        ${fileButton("Open…", (files) => closing(() => takeFiles(lab, files)))}
        ${button("Save", () => closing(() => saveLesson(lab.lesson, lab.doc.card.name || lab.lesson.title)))}
        ${button("Import pictures…", () => lab.showDialog(importDialog(lab)))}
        ${button("Download offline page", () => closing(() => saveOfflinePage(lab.lesson)))}
      </div>
      <h3>Guided lessons</h3>
      <ol class="choices">${lessons.map(guided)}</ol>
      <div class="row end">${button("Licences", () => lab.showDialog(licencesDialog()))}</div>`,
  };
}
