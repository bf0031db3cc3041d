// The tabs and the main buttons.

import { html, nothing, type TemplateResult } from "lit";
import { fileDialog } from "../dialogs/file";
import { myWorkDialog } from "../dialogs/my-work";
import { shareDialog } from "../dialogs/share";
import type { Lab } from "../parts/lab";
import { TABS, type Tab } from "../state/lesson";
import { button, icon, iconButton } from "../widgets/buttons";

export function header(lab: Lab, panelOpen: boolean, togglePanel: () => void): TemplateResult {
  const { doc, lesson } = lab;
  const { past, future } = doc.contents;
  const tabs = (Object.keys(TABS) as Tab[]).filter((tab) => lab.shows(tab) || tab === lesson.model);
  const tab = (model: Tab) => html`
    <button aria-current=${model === lesson.model} @click=${() => doc.look({ model })}>
      ${TABS[model]}
    </button>`;
  return html`
    <div class="header">
      ${lab.standalone ? html`<h1>Hebb Lab</h1>` : nothing}
      <div class="tabs" role="group" aria-label="Models">${tabs.length > 1 ? tabs.map(tab) : nothing}</div>
      <div class="actions">
        ${iconButton("undo", "Undo", () => doc.undo(), !past.length)}
        ${iconButton("redo", "Redo", () => doc.redo(), !future.length)}
        ${button("Reset", () => doc.reset())}
        ${lab.shows("python") ? html`<button aria-expanded=${panelOpen} @click=${togglePanel}>Python</button>` : nothing}
        <button class="my-work" aria-label="My work" title="My work" @click=${() => lab.showDialog(myWorkDialog(lab))}>
          ${icon("folder")}<span>My work</span>
        </button>
        ${lab.shows("files") ? button("File", () => lab.showDialog(fileDialog(lab))) : nothing}
        ${lab.shows("share") ? button("Share", () => lab.showDialog(shareDialog(lab))) : nothing}
      </div>
    </div>`;
}
