// Format 1 kept nameless drafts, filed by the page around them. Each becomes a document, once.
// The drafts stay, since an older copy of the lab on the same site may still be using them.

import { createStore, get, keys } from "idb-keyval";
import type { Lesson } from "../generated";
import { LabDocument } from "./document";
import { OPENING_MARK } from "./fingerprint";
import { upgraded } from "./lesson";
import type { Storage } from "./storage";

interface Draft {
  /** A fingerprint of the lesson's text, or "" for the opening lesson. */
  source: string;
  time: number;
  lesson: Lesson;
}

function documentOf(key: string, place: string, draft: Draft, opening: Lesson): LabDocument {
  const { source, time } = draft;
  const lesson = upgraded(draft.lesson, opening);
  const element = place.split(" ").at(-1) ?? ""; // its id, or else its position
  const scope = /^-?\d+$/.test(element) ? "" : element;
  const marks = [source || OPENING_MARK];
  const card = { key, kind: "draft" as const, marks, scope, time, edits: 1 };
  const doc = LabDocument.of(lesson, card);
  if (!source) doc.update({}, { origin: opening });
  return doc;
}

/** The drafts that are not documents yet. Each is stored if there is room, and returned if not. */
export async function adoptDrafts(storage: Storage, opening: Lesson): Promise<LabDocument[]> {
  const drafts = createStore("hebblab", "drafts");
  const found = await keys<[string, string]>(drafts);
  const adopted = await storage.adopted();
  const unstored = [];
  for (const [place, id] of found) {
    const key = `${place} ${id}`;
    const draft = !adopted.includes(key) && (await get<Draft>([place, id], drafts));
    if (!draft) continue;
    const doc = documentOf(key, place, draft, opening);
    try {
      const held = await storage.held(key);
      if (held.edits === undefined) await storage.write(doc.listing, doc.contents, held);
      adopted.push(key);
      await storage.adopt(adopted);
    } catch {
      unstored.push(doc);
    }
  }
  return unstored;
}
