// All of the visitor's documents. It keeps each change, and holds in memory what can't be stored.

import type { Lesson } from "../generated";
import { LabDocument, type Listing, nameOf, newKey } from "./document";
import { adoptDrafts } from "./drafts";
import { upgraded } from "./lesson";
import { type Held, Storage } from "./storage";

/** This page's dealings with one stored document. */
interface Claim {
  /** The edits that storage had when the document was last read or written here. */
  edits: number;
  /** Known only while no other tab can write. */
  held?: Held;
  release?: () => void;
  onScreen?: boolean;
}

/** Resolves to a way to let go, or to false if another tab has it. Plain http has no locks. */
function lock(key: string): Promise<(() => void) | false | undefined> {
  return new Promise((resolve) => {
    const granted = (lock: Lock | null) =>
      lock ? new Promise<void>((release) => resolve(release)) : resolve(false);
    const locks = globalThis.navigator?.locks;
    if (!locks) return resolve(undefined);
    locks.request(`hebblab ${key}`, { ifAvailable: true }, granted).catch(() => resolve(undefined));
  });
}

/** Fires "change" when the list or `trouble` has changed. A document that is split fires "split". */
export class Library extends EventTarget {
  /** Why work is not being kept. */
  trouble?: "denied" | "full";
  private readonly storage = new Storage();
  private readonly claims = new WeakMap<LabDocument, Claim>();
  private readonly unsaved = new Set<LabDocument>();
  private started?: Promise<void>;
  private writing?: Promise<void>;

  constructor(private readonly opening: Lesson) {
    super();
  }

  /** Hold documents in memory only, as where storage is denied. */
  keepNothing(): void {
    [this.trouble, this.started] = ["denied", Promise.resolve()];
  }

  /** Whether closing the page now would lose an edit. */
  get behind(): boolean {
    return [...this.unsaved].some((doc) => doc.card.edits !== this.claims.get(doc)?.edits);
  }

  /** The newest first. */
  async list(): Promise<Listing[]> {
    await this.start();
    const waiting = [...this.unsaved].map((doc) => doc.listing);
    const stored = await this.storage.listings().catch(() => []);
    const byKey = new Map([...stored, ...waiting].map((listing) => [listing.key, listing]));
    return [...byKey.values()].sort((a, b) => b.time - a.time);
  }

  async open(key: string): Promise<LabDocument | undefined> {
    await this.start();
    const waiting = [...this.unsaved].find(({ card }) => card.key === key);
    if (waiting || this.trouble === "denied") return waiting;
    const [listing, contents] = (await this.storage.read(key)) ?? [];
    if (!listing || !contents) return undefined;
    const origin = upgraded(contents.origin, this.opening);
    const lesson = upgraded(contents.lesson, this.opening);
    return this.watch(new LabDocument(listing, { ...contents, origin, lesson }), listing.edits);
  }

  /** Keep a document from now on. */
  add(doc: LabDocument): LabDocument {
    if (!this.claims.has(doc)) this.watch(doc, 0);
    this.keep(doc);
    return doc;
  }

  /** It is on screen. From its first edit until it is closed, no other tab writes to it. */
  show(doc: LabDocument): void {
    const claim = this.claims.get(doc);
    if (claim) claim.onScreen = true;
  }

  /** Leave it free for other tabs. A change that comes late, such as training's last, is kept. */
  async close(doc: LabDocument): Promise<void> {
    const claim = this.claims.get(doc);
    if (!claim) return;
    claim.onScreen = false;
    await this.writing;
    if (!claim.onScreen) letGo(claim);
  }

  async remove(key: string): Promise<void> {
    await this.writing;
    for (const doc of this.unsaved) if (doc.card.key === key) this.unsaved.delete(doc);
    if (this.trouble !== "denied") await this.storage.remove(key);
    await this.saved(); // there may be room now
    this.dispatchEvent(new Event("change"));
  }

  /** Stop keeping a document, before it is removed. */
  forget(doc: LabDocument): void {
    void this.close(doc);
    this.claims.delete(doc);
    this.unsaved.delete(doc);
  }

  /** Resolves when everything that can be stored is. */
  saved(): Promise<void> {
    this.writing ??= this.start()
      .then(() => this.writeAll())
      .finally(() => this.dispatchEvent(new Event("change")));
    return this.writing;
  }

  private start(): Promise<void> {
    this.started ??= adoptDrafts(this.storage, this.opening).then(
      (unstored) => {
        for (const doc of unstored) this.unsaved.add(this.watch(doc, 0));
        if (unstored.length) this.trouble = "full";
      },
      () => {
        this.trouble = "denied";
      },
    );
    return this.started;
  }

  private watch(doc: LabDocument, edits: number): LabDocument {
    this.claims.set(doc, { edits });
    doc.addEventListener("change", () => this.claims.has(doc) && this.keep(doc));
    return doc;
  }

  private keep(doc: LabDocument): void {
    this.unsaved.add(doc);
    void this.saved();
  }

  private async writeAll(): Promise<void> {
    const failed = new Set<LabDocument>();
    const next = () => [...this.unsaved].find((doc) => !failed.has(doc));
    for (let doc = next(); doc && this.trouble !== "denied"; doc = next()) {
      await this.write(doc).catch(() => failed.add(doc));
    }
    if (this.trouble !== "denied") this.trouble = failed.size ? "full" : undefined;
    this.writing = undefined;
  }

  private async write(doc: LabDocument): Promise<void> {
    const claim = this.claims.get(doc) as Claim;
    const held = claim.held ?? (await this.check(doc, claim));
    const { card, contents, listing } = doc;
    if (held) {
      const now = await this.storage.write(listing, contents, held);
      claim.edits = card.edits;
      if (claim.release) claim.held = now;
    }
    if (!claim.onScreen) letGo(claim);
    const behind = doc.card !== card || (!held && card.edits !== claim.edits);
    if (!behind) this.unsaved.delete(doc);
  }

  /** If another tab is at work on the document, an edit goes to a copy, and a look to nowhere. */
  private async check(doc: LabDocument, claim: Claim): Promise<Held | undefined> {
    const edited = doc.card.edits !== claim.edits;
    const release = claim.release ?? (edited ? await lock(doc.card.key) : undefined);
    claim.release = release || undefined;
    const held = await this.storage.held(doc.card.key);
    if (release !== false && (held.edits ?? claim.edits) === claim.edits) return held;
    if (!edited) return undefined;
    letGo(claim);
    doc.update({ key: newKey(), name: `${nameOf(doc.listing)} (copy)` });
    doc.dispatchEvent(new Event("split"));
    return this.check(doc, claim);
  }
}

function letGo(claim: Claim): void {
  claim.release?.();
  claim.release = claim.held = undefined;
}
