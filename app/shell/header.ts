// What surrounds every tab: the tabs themselves, the main buttons, and messages.

import { html, nothing, type TemplateResult } from "lit";
import { fileDialog } from "../dialogs/file";
import { shareDialog } from "../dialogs/share";
import { TABS, type Tab } from "../state/lesson";
import { button, iconButton } from "../widgets/buttons";
import type { HebbLab } from "./lab";

export function header(lab: HebbLab): TemplateResult {
  const { store, lesson } = lab;
  const tabs = (Object.keys(TABS) as Tab[]).filter((tab) => lab.shows(tab) || tab === lesson.model);
  const tab = (model: Tab) => html`
    <button aria-current=${model === lesson.model} @click=${() => store.change({ model }, true)}>
      ${TABS[model]}
    </button>`;
  const togglePanel = () => {
    if (lab.panel) lab.panel = undefined;
    else lab.openPanel("editor");
  };
  return html`
    <div class="header">
      ${lab.standalone ? html`<h1>Hebb Lab</h1>` : nothing}
      <div class="tabs" role="group" aria-label="Models">${tabs.length > 1 ? tabs.map(tab) : nothing}</div>
      <div class="actions">
        ${iconButton("undo", "Undo", () => store.undo(), !store.canUndo)}
        ${iconButton("redo", "Redo", () => store.redo(), !store.canRedo)}
        ${button("Reset", () => lab.attempt(lab.desk.reset()))}
        ${lab.shows("python") ? html`<button aria-expanded=${!!lab.panel} @click=${togglePanel}>Python</button>` : nothing}
        ${lab.shows("files") ? button("File", () => lab.showDialog(fileDialog(lab))) : nothing}
        ${lab.shows("share") ? button("Share", () => lab.showDialog(shareDialog(lab))) : nothing}
      </div>
    </div>`;
}

export function notices(lab: HebbLab, begun: boolean): TemplateResult {
  const { status } = lab.python;
  const retry = button("Retry", () => lab.python.restart());
  const notice = (text: string, action: unknown) =>
    html`<div class="notice" role="alert"><p>${text}</p>${action}</div>`;
  const loading = (share: number) => html`
    <label class="loading">
      ${share < 1 ? "Loading Python…" : "Starting Python…"}
      <progress value=${0.9 * share}></progress>
    </label>`;
  return html`
    ${begun && status.stage === "loading" ? loading(status.progress) : nothing}
    ${status.stage === "failed" ? notice(`${status.message} Your work is safe.`, retry) : nothing}
    ${status.stage === "silent" && lab.panel !== "editor" ? notice("Python is not answering. You can wait, or start it again. Your work is safe.", retry) : nothing}
    ${
      lab.message
        ? notice(
            lab.message,
            iconButton("close", "Dismiss", () => lab.tell("")),
          )
        : nothing
    }`;
}
