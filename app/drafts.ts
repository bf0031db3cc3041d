// Work kept in the browser between visits. Each browser tab writes its own draft, so two tabs
// never overwrite each other, and opening something new leaves the old draft in place.

import { createStore, del, getMany, keys, promisifyRequest, type UseStore } from "idb-keyval";
import { opening } from "./built";
import type { Lesson } from "./state/lesson";

export interface Draft {
  id: string;
  /** A fingerprint of the teacher's lesson that the work began from. */
  source: string;
  time: number;
  /** False while it is just a lesson as it was opened. */
  edited: boolean;
  lesson: Lesson;
}

const KEPT_FOR_EACH_LESSON = 10;
const newId = () => Math.random().toString(36).slice(2);

export function fingerprint(text: string): string {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) | 0;
  return `${text.length}.${hash >>> 0}`;
}

export class Drafts {
  source = "";
  edited = false;
  private id = newId();
  private store?: UseStore;
  private readonly unsaved = new Map<string, Draft>();
  private saving = false;

  /** `place` tells this lab from every other one on the site. */
  constructor(
    private readonly place: string,
    private readonly onFailure: () => void,
  ) {}

  /** The newest first. Where storage is denied there are none, and none will be kept. */
  async list(): Promise<Draft[]> {
    try {
      const store = this.store ?? createStore("hebblab", "drafts");
      const here = (await keys<string[]>(store)).filter(([place]) => place === this.place);
      const drafts = await getMany<Draft>(here, store);
      this.store = store;
      return drafts
        .filter((draft) => draft !== undefined)
        .map(withDefaults)
        .sort((a, b) => b.time - a.time);
    } catch {
      return [];
    }
  }

  /** This tab's draft of the lesson or else the newest, and the newest of any lesson. */
  async restore(source: string): Promise<{ own?: Draft; newest?: Draft }> {
    const drafts = await this.list();
    const matching = drafts.filter((draft) => draft.source === source);
    const id = this.claimId();
    const mine = matching.find((draft) => draft.id === id);
    for (const old of matching.filter((draft) => draft !== mine).slice(KEPT_FOR_EACH_LESSON)) {
      del([this.place, old.id], this.store).catch(() => {});
    }
    const own = mine ?? matching[0];
    this.source = source;
    this.id = mine?.id ?? this.id;
    this.edited = own?.edited ?? false;
    return { own, newest: drafts[0] };
  }

  /** The id waits in sessionStorage only between pages, so a duplicated tab can't share it. */
  private claimId(): string | null {
    const key = `hebblab ${this.place}`;
    try {
      const id = sessionStorage.getItem(key);
      sessionStorage.removeItem(key);
      addEventListener("pagehide", () => {
        try {
          sessionStorage.setItem(key, this.id);
        } catch {} // storage is full
      });
      return id;
    } catch {
      return null;
    }
  }

  /** Leave the work so far as it is, and go on in a new draft. */
  turnPage(): void {
    if (this.edited) this.id = newId();
  }

  async save(lesson: Lesson): Promise<void> {
    if (!this.store) return;
    const { id, source, edited } = this;
    this.unsaved.set(id, { id, source, edited, lesson, time: Date.now() });
    if (this.saving) return;
    this.saving = true;
    for (const [id, draft] of this.unsaved) {
      this.unsaved.delete(id);
      try {
        await this.store("readwrite", (drafts) => {
          drafts.put(draft, [this.place, id]);
          drafts.transaction.commit(); // now, in case the page is about to close
          return promisifyRequest(drafts.transaction);
        });
      } catch {
        this.onFailure();
      }
    }
    this.saving = false;
  }
}

/** A draft from an earlier release lacks the settings that were added since. */
function withDefaults(draft: Draft): Draft {
  const lesson = { ...opening, ...draft.lesson };
  for (const section of ["hopfield", "bam", "perceptron", "experiments"] as const) {
    Object.assign(lesson, { [section]: { ...opening[section], ...lesson[section] } });
  }
  return { ...draft, lesson };
}
