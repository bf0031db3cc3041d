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

/** Of several pieces of work on the lesson, `preferred` comes first, and then the latest. */
export async function find(
  library: Library,
  source: Source,
  card: Partial<Card> & Pick<Card, "scope">,
  { preferred, onScreen }: { preferred?: string; onScreen?: LabDocument } = {},
): Promise<Found> {
  const all = await library.list();
  const here = all.filter(
    ({ scope, parent }) => scope === card.scope && parent === (card.parent ?? ""),
  );
  const open = async (found?: Listing) =>
    found && (found.key === onScreen?.card.key ? onScreen : library.open(found.key));
  const withMarks = (marks: (string | undefined)[]) => {
    const own = here.filter((listing) => marked(listing, marks));
    const work = own.filter(({ edits }) => edits);
    return open(work.find(({ key }) => key === preferred) ?? work[0] ?? own[0]);
  };

  const known = await withMarks([source.mark]);
  if (known) return { doc: known };

  // The same lesson may have come before in another form: as a file, or spaced otherwise.
  const lesson = await source.read();
  const marks = [fingerprint(await toJson(lesson, false)), source.mark ?? []].flat();
  const alike = await withMarks([...marks, source.draftMark]);
  if (alike) {
    // A draft did not hold the lesson that it began from.
    if (alike.card.kind === "draft") alike.update({ kind: "lesson" }, { origin: lesson });
    alike.update({ marks: [...new Set([...alike.card.marks, ...marks])] });
    return { doc: alike };
  }

  const doc = LabDocument.of(lesson, { ...card, marks });
  // Sharing a lesson again gives its element a new id, so other scopes count too.
  const isEarlier = (other: Card) => other.id === lesson.id && other.edits && !marked(other, marks);
  const earlier = lesson.id ? await open([...here, ...all].find(isEarlier)) : undefined;
  return earlier ? { doc, earlier } : { doc: library.add(doc) };
}

/** The lesson's new version leads to the earlier work from now on. It is listed too, unedited. */
export function keepEarlier(library: Library, doc: LabDocument, earlier: LabDocument): void {
  library.add(doc);
  earlier.update({ scope: doc.card.scope, marks: [...earlier.card.marks, ...doc.card.marks] });
}
