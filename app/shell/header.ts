// The tabs and the main buttons.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { tabs } from "../built";
import { fileDialog } from "../dialogs/file";
import { myWorkDialog } from "../dialogs/my-work";
import { shareDialog } from "../dialogs/share";
import type { Tab, TabFacts } from "../generated";
import type { Lab } from "../parts/lab";
import { button, icon, iconButton } from "../widgets/buttons";

const ROOM = tabs.filter(({ place }) => place === "header").length;

/** The less-used models wait in a menu, unless the lesson leaves room for them. */
function tabButtons({ doc }: Lab): unknown {
  const { model, hide } = doc.lesson;
  const offered = tabs.filter(({ name }) => name === model || !hide.includes(name));
  if (offered.length < 2) return nothing;
  const inMenu = offered.filter(({ place }) => place === "menu" && offered.length > ROOM);
  const current = inMenu.find(({ name }) => name === model);
  const tab = ({ name, title }: TabFacts) =>
    html`<button aria-current=${name === model} @click=${() => doc.look({ model: name })}>${title}</button>`;
  const choose = ({ target }: Event) =>
    doc.look({ model: (target as HTMLSelectElement).value as Tab });
  const menu = html`<span class="more-tabs ${current ? "current" : ""}">
    <span aria-hidden="true">${current?.title ?? "More"}</span>${icon("open")}
    <select aria-label="More models" @change=${choose}>
      <option value="" hidden .selected=${live(!current)}></option>
      ${inMenu.map((one) => html`<option value=${one.name} .selected=${live(one === current)}>${one.title}</option>`)}
    </select>
  </span>`;
  return [offered.filter((one) => !inMenu.includes(one)).map(tab), inMenu.length ? menu : nothing];
}

export function header(lab: Lab, panelOpen: boolean, togglePanel: () => void): TemplateResult {
  const { doc } = lab;
  const { past, future } = doc.contents;
  return html`
    <div class="header">
      ${lab.standalone ? html`<h1>Hebb Lab</h1>` : nothing}
      <div class="tabs" role="group" aria-label="Models">${tabButtons(lab)}</div>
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
