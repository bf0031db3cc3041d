// The visitor's documents, to open, rename, copy, save and delete.

import { html, nothing, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import { opening, tabOf } from "../built";
import { type Dialog, type Lab, LabPart } from "../parts/lab";
import { LabDocument, type Listing, nameOf } from "../state/document";
import { forTeacher } from "../state/sharing";
import { button, iconButton, mainButton } from "../widgets/buttons";
import { thumbnail } from "../widgets/figure";
import { counted } from "../widgets/text";
import { saveLesson } from "./saving";

export const myWorkDialog = (lab: Lab): Dialog => ({
  title: "My work",
  body: () => html`<hebb-my-work class="stack" .lab=${lab}></hebb-my-work>`,
  forAnyDocument: true,
});

@customElement("hebb-my-work")
export class MyWork extends LabPart {
  @state() private listings?: Listing[];
  /** The document whose actions are unfolded, and how far its deletion has come. */
  @state() private chosen?: { key: string; deleting?: boolean };
  @state() private showingAll = false;
  private readonly list = async () => {
    this.listings = await this.lab.documents.library.list();
  };

  override connectedCallback(): void {
    super.connectedCallback();
    this.lab.documents.library.addEventListener("change", this.list);
    void this.list();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.lab.documents.library.removeEventListener("change", this.list);
  }

  /** A button that has done its job is gone, and the keyboard must not be left nowhere. */
  protected override updated(): void {
    if (!this.chosen || this.closest("dialog")?.matches(":focus-within")) return;
    const next = this.querySelector("li > .row button") ?? this.querySelector("button");
    (next as HTMLElement | null)?.focus();
  }

  private go(doc: LabDocument): void {
    this.lab.documents.show(doc);
    this.lab.closeDialog();
  }

  private startNew(): void {
    const { library, scope } = this.lab.documents;
    this.go(library.add(LabDocument.of(opening, { scope })));
  }

  /** A copy with nothing hidden or locked. Share remembers what was, and the lesson's id. */
  private revise(doc: LabDocument): void {
    const { id, title } = doc.lesson;
    const { lesson, sharing } = forTeacher(doc.lesson);
    const origin = forTeacher(doc.contents.origin).lesson;
    const revision = doc.copy(`${nameOf(doc.listing)} (teacher's copy)`);
    const last = id ? { id, title } : undefined;
    revision.update({}, { origin, lesson, sharing: { ...sharing, last }, past: [], future: [] });
    this.go(this.lab.documents.library.add(revision));
  }

  private use(key: string, act: (doc: LabDocument) => unknown): void {
    this.lab.attempt(this.lab.documents.get(key).then(act));
  }

  private renderActions(listing: Listing): TemplateResult {
    const { lab, chosen, listings = [] } = this;
    const { key, id, kind, limited } = listing;
    const name = nameOf(listing);
    const ask = (deleting: boolean) => () => {
      this.chosen = { key, deleting };
    };
    if (chosen?.deleting) {
      return html`<div class="row"><p role="alert">Delete “${name}”? This can't be undone.</p>
        ${button("Keep it", ask(false))}${mainButton("Delete it", () => lab.attempt(lab.documents.remove(key)))}</div>`;
    }
    const rename = ({ target }: Event) =>
      this.use(key, (doc) => doc.rename((target as HTMLInputElement).value.trim()));
    const copy = (doc: LabDocument) => lab.documents.library.add(doc.copy(`${name} (copy)`));
    // A student who was sent a link is not invited to lift its limits.
    const isAuthor = kind === "file" || listings.some(({ sharedAs }) => id && sharedAs === id);
    return html`<div class="row">
      <label class="field grow"><span>Name</span><input maxlength="200" .value=${name} @change=${rename} /></label>
      ${button("Make a copy", () => this.use(key, copy))}
      ${button("Save as a file", () => this.use(key, (doc) => saveLesson(doc.lesson, nameOf(doc.listing))))}
      ${limited && isAuthor ? button("Revise as teacher", () => this.use(key, (doc) => this.revise(doc))) : nothing}
      ${button("Delete…", ask(true))}
    </div>`;
  }

  private renderListing(listing: Listing): TemplateResult {
    const { key, time, tab, edits, sharedAs } = listing;
    const [name, isOpen] = [nameOf(listing), key === this.lab.doc.card.key];
    const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const state = sharedAs ? "shared by you" : !edits && "not changed";
    const facts = [tabOf(tab).title, when, state, isOpen && "open now"];
    const unfolded = this.chosen?.key === key;
    const toggle = () => {
      this.chosen = unfolded ? undefined : { key };
    };
    return html`<li>
      <div class="listing">
        <button aria-current=${isOpen} @click=${() => this.use(key, (doc) => this.go(doc))}>
          <span class="pictures" aria-hidden="true">${listing.thumbnail.map((picture) => thumbnail(picture, ""))}</span>
          <span><b>${name}</b><span class="note">${facts.filter(Boolean).join(" · ")}</span></span>
        </button>
        ${iconButton("more", `Rename, copy or delete ${name}`, toggle)}
      </div>
      ${unfolded ? this.renderActions(listing) : nothing}
    </li>`;
  }

  protected override render(): unknown {
    const { listings, showingAll } = this;
    if (!listings) return nothing;
    const isWork = ({ edits, key, kind }: Listing) =>
      edits > 0 || kind === "file" || key === this.lab.doc.card.key;
    const [work, seen] = [listings.filter(isWork), listings.filter((one) => !isWork(one))];
    const list = (items: Listing[]) =>
      html`<ul class="documents">${repeat(
        items,
        ({ key }) => key,
        (one) => this.renderListing(one),
      )}</ul>`;
    const toggled = ({ target }: Event) => {
      this.showingAll = (target as HTMLDetailsElement).open;
    };
    const others = html`<details @toggle=${toggled}>
      <summary>${counted(seen.length, "lesson")} opened and not changed</summary>
      ${showingAll ? list(seen) : nothing}
    </details>`;
    return html`
      ${work.length ? list(work) : html`<p>Whatever you change will be listed here.</p>`}
      ${seen.length ? others : nothing}
      <div class="row">
        <p class="note grow">Work is kept in this browser only, and Safari clears it after a week unused. Save a file to keep it for good.</p>
        ${button("New", () => this.startNew())}
      </div>`;
  }
}
