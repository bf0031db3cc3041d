// Which document a lesson leads to. A lesson is known by its id, or else by its content, and never
// by the address or the position of the page around it.

import type { Lesson } from "../generated";
import { type Card, LabDocument, type Listing } from "./document";
import { draftFingerprint, fingerprint, OPENING_MARK } from "./fingerprint";
import { toJson } from "./lesson";
import type { Library } from "./library";

export interface Source {
  /** Known before the lesson is read, so that work can be shown while Python is still loading. */
  mark?: string;
  /** What format 1 knew it by. */
  draftMark?: string;
  read(): Promise<Lesson>;
}

export interface Found {
  doc: LabDocument;
  /** Work on another version of the lesson. With it, `doc` is new, and not yet in the library. */
  earlier?: LabDocument;
  /** Other work on this very lesson, as two browser tabs leave. */
  rival?: LabDocument;
}

export const textSource = (text: string, read: Source["read"]): Source => ({
  mark: fingerprint(text),
  draftMark: draftFingerprint(text),
  read,
});

export const openingSource = (lesson: Lesson): Source => ({
  mark: OPENING_MARK,
  read: async () => lesson,
});

export const marked = (card: Card, marks: (string | undefined)[]): boolean =>
  card.marks.some((mark) => marks.includes(mark));

const contentMark = async (lesson: Lesson) => fingerprint(await toJson(lesson, false));

/** Of several pieces of work on the lesson, `preferred` comes first, and then the latest. */
export async function find(
  library: Library,
  source: Source,
  card: Partial<Card> & Pick<Card, "scope">,
  { preferred, onScreen }: { preferred?: string; onScreen?: LabDocument } = {},
): Promise<Found> {
  const candidates = (await library.list()).filter(
    ({ scope, parent, edits, name }) =>
      scope === card.scope &&
      parent === (card.parent ?? "") &&
      (card.kind !== "file" || edits > 0 || name === card.name), // two hand-ins may be alike
  );
  const open = async (found?: Listing) =>
    found && (found.key === onScreen?.card.key ? onScreen : library.open(found.key));
  const withMarks = async (marks: (string | undefined)[]): Promise<Found | undefined> => {
    const own = candidates.filter((listing) => marked(listing, marks));
    const work = own.filter(({ edits }) => edits);
    const chosen = work.find(({ key }) => key === preferred);
    const doc = await open(chosen ?? work[0] ?? own[0]);
    return doc && { doc, rival: chosen ? undefined : await open(work[1]) };
  };

  const known = await withMarks([source.mark]);
  if (known) return known;

  // The same lesson may have come before in another form: as a file, or spaced otherwise.
  const lesson = await source.read();
  const content = await contentMark(lesson);
  const marks = [content, source.mark ?? []].flat();
  const alike = await withMarks([...marks, source.draftMark]);
  if (alike) {
    for (const doc of [alike.doc, alike.rival ?? []].flat()) {
      // A draft did not hold the lesson that it began from.
      if (doc.card.kind === "draft") doc.update({ kind: "lesson" }, { origin: lesson });
      doc.update({ marks: [...new Set([...doc.card.marks, ...marks])] });
    }
    return alike;
  }

  const doc = LabDocument.of(lesson, { ...card, marks });
  const earlier = await open(candidates.find(({ id, edits }) => id && id === lesson.id && edits));
  const isNews = earlier && (await contentMark(earlier.lesson)) !== content;
  return isNews ? { doc, earlier } : { doc: library.add(doc) };
}

/** The lesson's new version leads to the earlier work from now on. It is listed too, unedited. */
export function keepEarlier(library: Library, doc: LabDocument, earlier: LabDocument): void {
  library.add(doc);
  earlier.update({ marks: [...earlier.card.marks, ...doc.card.marks] });
}
