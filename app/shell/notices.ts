// What the lab has to say: about Python, about the work, and about what just went wrong.

import { html, nothing, type TemplateResult } from "lit";
import { saveLesson } from "../dialogs/saving";
import type { Lab } from "../parts/lab";
import { button, iconButton } from "../widgets/buttons";
import type { Offer } from "./documents";

const notice = (text: string, actions: unknown, role = "alert") =>
  html`<div class="notice" role=${role}><p>${text}</p><div class="row">${actions}</div></div>`;

export function messageNotice(lab: Lab, message: string): unknown {
  const dismiss = iconButton("close", "Dismiss", () => lab.tell(""));
  return message ? notice(message, dismiss) : nothing;
}

export function offerNotice(lab: Lab, offer: Offer | undefined): unknown {
  if (!offer) return nothing;
  const choice = ([label, act]: [string, () => unknown]) =>
    button(label, () => lab.attempt(Promise.resolve(act())));
  return notice(offer.text, Object.entries(offer.choices).map(choice), "status");
}

export function pythonNotice({ python }: Lab, runningCode: boolean): unknown {
  const { status } = python;
  const retry = button("Retry", () => python.restart());
  if (status.stage === "failed") return notice(`${status.message} Your work is safe.`, retry);
  if (status.stage !== "silent" || runningCode) return nothing;
  return notice(
    "Python is not answering. You can wait, or start it again. Your work is safe.",
    retry,
  );
}

export const loadingNotice = (share: number): TemplateResult => html`<label class="loading">
  ${share < 1 ? "Loading Python…" : "Starting Python…"}
  <progress value=${0.9 * share}></progress>
</label>`;

const NOT_KEPT = {
  denied: "Your work is not being kept: this browser denies storage.",
  full: "Your work is not being kept: the browser's storage is full.",
  fleeting: "Safari forgets work in an embedded page when it quits.",
};

/** WebKit empties a third-party frame's storage, though every write succeeds. */
function isFleeting(): boolean {
  if (!navigator.vendor.startsWith("Apple")) return false;
  try {
    return top?.location.origin !== location.origin;
  } catch {
    return true;
  }
}

/** It stays for as long as it is true, and its Save is there even when a lesson hides File. */
export function keepingNotice(lab: Lab): unknown {
  const trouble = lab.documents.library.trouble ?? (isFleeting() && "fleeting");
  if (!trouble || lab.preview) return nothing;
  const save = button("Save", () => lab.attempt(saveLesson(lab.lesson)));
  return html`<div class="not-kept" role="status"><p>${NOT_KEPT[trouble]}</p>${save}</div>`;
}
