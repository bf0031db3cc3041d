// Opening and saving, the guided lessons, and earlier work.

import { html, nothing } from "lit";
import { until } from "lit/directives/until.js";
import page from "../../index.html";
import { packed, unpacked } from "../assets";
import { type AssetName, assets, lessons } from "../built";
import type { Draft } from "../drafts";
import { sharedPython } from "../python/client";
import { takeFiles } from "../shell/drop-and-keys";
import type { Dialog, HebbLab } from "../shell/lab";
import { textSource } from "../shell/sources";
import { type Lesson, TABS, toJson } from "../state/lesson";
import { button, fileButton } from "../widgets/buttons";
import { download, fileName } from "../widgets/download";
import { importDialog } from "./import";

/** The function that the build wraps this whole script in. */
declare const hebbLab: () => void;

export async function saveLesson(lesson: Lesson): Promise<void> {
  download(fileName(lesson.title || "lesson", "json"), await toJson(lesson));
}

/** Made by the shared Python, which no student's code has touched. */
export async function saveOfflinePage(lesson: Lesson): Promise<void> {
  const files = Object.entries(assets).map(async ([name, { file }]) => {
    await unpacked(name as AssetName); // a damaged file must not be passed on
    return [file, await (await packed(name as AssetName)).blob()];
  });
  const file = await sharedPython.ask<Blob>("files.offline_page", {
    page,
    script: `(${hebbLab})();`,
    assets: Object.fromEntries(await Promise.all(files)),
    lesson: await toJson(lesson, false),
  });
  download(fileName(lesson.title || "lab", "html"), file);
}

function licencesDialog(): Dialog {
  const text = unpacked("notices").then((bytes) => new TextDecoder().decode(bytes), String);
  return {
    title: "Licences",
    body: () =>
      html`<textarea readonly rows="16" aria-label="Licences" .value=${until(text, "")}></textarea>`,
    wide: true,
  };
}

export function fileDialog(lab: HebbLab): Dialog {
  const closing = (work: () => Promise<unknown>) => {
    lab.closeDialog();
    lab.attempt(work());
  };
  const guided = (text: string) => {
    const open = async () => lab.desk.put(await textSource(text).read(lab.python));
    return html`<li>${button(JSON.parse(text).title, () => closing(open))}</li>`;
  };
  const draft = ({ time, lesson }: Draft) => {
    const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const label = `${lesson.title || TABS[lesson.model]}, ${when}`;
    return html`<li>${button(label, () => closing(async () => lab.desk.put(lesson)))}</li>`;
  };
  const earlier = lab.desk.drafts?.list().then((drafts) => {
    const edited = drafts.filter(({ edited }) => edited);
    return edited.length
      ? html`<h3>Earlier work</h3><ul class="choices">${edited.map(draft)}</ul>`
      : nothing;
  });
  return {
    title: "File",
    body: () => html`
      <div class="row">
        ${fileButton("Open…", (files) => closing(() => takeFiles(lab, files)))}
        ${button("Save", () => closing(() => saveLesson(lab.lesson)))}
        ${button("Import pictures…", () => lab.showDialog(importDialog(lab)))}
        ${button("Download offline page", () => closing(() => saveOfflinePage(lab.lesson)))}
      </div>
      <h3>Guided lessons</h3>
      <ol class="choices">${lessons.map(guided)}</ol>
      ${until(earlier)}
      <div class="row end">${button("Licences", () => lab.showDialog(licencesDialog()))}</div>`,
  };
}
