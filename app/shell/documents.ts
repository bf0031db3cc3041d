// Which document is on screen: the one that the page's lesson leads to, or one that the user opens.

import { opening } from "../built";
import type { Documents } from "../parts/lab";
import { type Card, LabDocument, nameOf } from "../state/document";
import {
  type Found,
  find,
  keepEarlier,
  marked,
  openingSource,
  type Source,
} from "../state/finding";
import { Library } from "../state/library";
import type { Bookmark } from "./bookmark";

/** A question that stays on screen until it is answered. */
export interface Offer {
  text: string;
  choices: Record<string, () => unknown>;
}

interface Host {
  tell(message: string): void;
  documentOpened(): void;
  requestUpdate(): void;
}

// Stands for the lesson of a page whose own could not be read.
const UNREAD = "unread";

export class OpenDocuments implements Documents {
  readonly library = new Library(opening);
  doc = LabDocument.of(opening);
  scope = "";
  offer?: Offer;
  bookmark?: Bookmark;
  /** The lesson that the page was given. */
  private given?: Source;
  private arrived = false;
  private listening = new AbortController();
  private turn: Promise<unknown> = Promise.resolve();

  constructor(private readonly host: Host) {
    this.library.addEventListener("change", () => host.requestUpdate());
  }

  /** Show what the page's address or markup asks for. If that is no lesson, nothing is filed. */
  arrive(given: () => Promise<Source>): Promise<void> {
    return this.inTurn(async () => {
      try {
        const source = await given();
        await this.resume(source, source.mark ?? "");
        this.given = source;
      } catch (error) {
        if (this.arrived) this.bookmark?.arrive(UNREAD, this.doc.card.key);
        else await this.resume(openingSource(opening), UNREAD).catch(() => this.put(this.doc));
        this.host.tell((error as Error).message);
      }
      this.arrived = true;
    });
  }

  open(source: Source, card: Partial<Card> = {}): Promise<void> {
    return this.inTurn(async () => {
      const { doc, earlier } = await this.find(source, card);
      this.show(earlier ? this.library.add(doc) : doc);
      if (earlier) this.offerEarlier(earlier, "You have work on another version of this lesson.");
      else if (doc.card.edits) {
        this.host.tell("This is your work on that lesson. Reset shows the lesson as it came.");
      }
    });
  }

  /** A script's lesson is shown as it is given, since the script is waiting for its result. */
  async load(source: Source): Promise<void> {
    const lesson = await source.read();
    const { scope, library } = this;
    const before = this.doc.card;
    const doc = LabDocument.of(lesson, { kind: "loaded", scope, marks: [source.mark ?? ""] });
    this.put(library.add(doc));
    if (before.kind === "loaded" && !before.edits) this.bookmark?.replace(doc.card.key);
    else this.bookmark?.move(doc.card.key);
    this.inTurn(() => this.followLoad(doc, source, before.key)).catch(() => {});
  }

  /** Scripts load many lessons. Only those that were worked on stay in the list. */
  private async followLoad(doc: LabDocument, source: Source, before: string): Promise<void> {
    const { key, id, scope } = doc.card;
    const isAlike = (card: Card) => marked(card, [source.mark]) || (id && card.id === id);
    const others = (await this.library.list()).filter((card) => card.scope === scope);
    for (const card of others) {
      const spare = card.kind === "loaded" && !card.edits && (card.key === before || isAlike(card));
      if (spare && ![key, this.doc.card.key].includes(card.key))
        await this.library.remove(card.key);
    }
    const work = others.find((card) => card.edits && card.key !== key && isAlike(card));
    const earlier = work && (await this.library.open(work.key));
    if (earlier && doc === this.doc) this.offerEarlier(earlier, "You have worked on this before.");
  }

  show(doc: LabDocument): void {
    if (doc.card.key === this.doc.card.key) return;
    this.put(doc);
    this.bookmark?.move(doc.card.key);
  }

  async get(key: string): Promise<LabDocument> {
    const doc = key === this.doc.card.key ? this.doc : await this.library.open(key);
    if (!doc) throw new Error("That document has been deleted.");
    return doc;
  }

  /** If it is on screen, the lesson that it began from takes its place. */
  async remove(key: string): Promise<void> {
    const { doc, library } = this;
    if (key === doc.card.key) {
      library.forget(doc);
      const { marks, scope, edits } = doc.card;
      const fresh = edits
        ? LabDocument.of(doc.contents.origin, { marks, scope })
        : LabDocument.of(opening, { scope });
      this.put(library.add(fresh));
      this.bookmark?.replace(fresh.card.key);
    }
    await library.remove(key);
  }

  /** The way back from a detour. A window also has its Back button, and an embed has only this. */
  wayBack(embedded: boolean): Offer | undefined {
    const { given, doc } = this;
    const { parent, kind } = doc.card;
    if (parent) {
      const back = async () => this.show(await this.get(parent));
      return { text: "This is one trial.", choices: { "Back to the experiment": back } };
    }
    if (!embedded || !given || kind === "loaded" || marked(doc.card, [given.mark]))
      return undefined;
    const back = () => this.inTurn(async () => this.present(await this.find(given), "move"));
    return {
      text: `This is “${nameOf(doc.listing)}”.`,
      choices: { "Back to this page's lesson": back },
    };
  }

  private async resume(source: Source, mark: string): Promise<void> {
    const key = this.bookmark?.read(mark);
    const found = await this.find(source, {}, key);
    const isOwn = [found.doc, found.earlier].some((doc) => doc?.card.key === key);
    const other = key && !isOwn ? await this.get(key).catch(() => undefined) : undefined;
    this.present(other && !marked(other.card, [mark]) ? { doc: other } : found);
    this.bookmark?.arrive(mark, this.doc.card.key);
  }

  /** When the lesson has changed, the work stays on screen until its owner has chosen. */
  private present({ doc, earlier, rival }: Found, note?: "move"): void {
    this.put(earlier ?? doc);
    if (note) this.bookmark?.move(this.doc.card.key);
    if (rival) this.offerRival(rival);
    if (!earlier) return;
    const keep = () => {
      keepEarlier(this.library, doc, this.doc);
      this.put(this.doc);
    };
    const start = () => {
      this.put(this.library.add(doc));
      this.bookmark?.replace(doc.card.key);
    };
    this.offer = {
      text: "This lesson has changed since you worked on it. Both stay in My work.",
      choices: { "Keep my work": keep, "Use the new version": start },
    };
  }

  /** The lesson leads to the chosen one from now on. The other stays in the list. */
  private offerRival(rival: LabDocument): void {
    const { doc } = this;
    const choose = (chosen: LabDocument, other: LabDocument) => () => {
      other.update({ marks: [], id: "" });
      this.put(chosen);
      this.bookmark?.replace(chosen.card.key);
    };
    this.offer = {
      text: `This is “${nameOf(doc.listing)}”, the latest of your work on this lesson. There is also “${nameOf(rival.listing)}”.`,
      choices: { "Stay with this": choose(doc, rival), "Go to the other": choose(rival, doc) },
    };
  }

  private offerEarlier(earlier: LabDocument, text: string): void {
    const choices = { "Go to my work": () => this.show(earlier), Stay: () => this.put(this.doc) };
    this.offer = { text, choices };
    this.host.requestUpdate();
  }

  private find(source: Source, card: Partial<Card> = {}, preferred?: string): Promise<Found> {
    return find(
      this.library,
      source,
      { scope: this.scope, ...card },
      { preferred, onScreen: this.doc },
    );
  }

  put(doc: LabDocument): void {
    this.offer = undefined;
    this.host.tell("");
    const isNew = doc !== this.doc;
    if (isNew) void this.library.close(this.doc);
    this.doc = doc;
    this.library.show(doc);
    this.listening.abort();
    this.listening = new AbortController();
    const { signal } = this.listening;
    const split = () => {
      this.bookmark?.replace(doc.card.key);
      this.host.tell("This work is open somewhere else too, so your changes here go to a copy.");
    };
    doc.addEventListener("change", () => this.host.requestUpdate(), { signal });
    doc.addEventListener("split", split, { signal });
    if (isNew) this.host.documentOpened();
  }

  /** One at a time, so that the last to be asked for is the one that stays. */
  private inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.turn.then(work);
    this.turn = done.catch(() => {});
    return done;
  }
}
