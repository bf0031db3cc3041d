// Which document was on screen, so that a reload and Back return to it. This only chooses what to
// show. Work is never filed by it, so nothing is lost when a bookmark is.

import { OPENING_MARK } from "../state/fingerprint";
import { LINK_KEY } from "../state/link";

export interface Bookmark {
  /** `mark` is that of the lesson which the page was given. */
  read(mark: string): string | undefined;
  /** The page was opened, and shows this document. */
  arrive(mark: string, key: string): void;
  /** The user has gone to another document. */
  move(key: string): void;
  /** Another document has taken this one's place. */
  replace(key: string): void;
}

/** Storage may be denied or full, and history may be read-only. */
function ifAllowed<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** A whole window has an entry in its history for each document. */
export function windowBookmark(): Bookmark {
  const last = `hebblab last ${location.pathname.replace(/index\.html$/, "")}`;
  const put = (how: "pushState" | "replaceState", state: object, address?: URL) =>
    ifAllowed(() => history[how](state, "", address));
  let plain = false;
  // A later visit with no lesson goes on where the last such visit ended.
  const note = (key: string) => plain && ifAllowed(() => localStorage.setItem(last, key));
  return {
    read(mark) {
      const { key, mark: forLesson = mark } = history.state ?? {};
      if (key && forLesson === mark) return key;
      return (mark === OPENING_MARK && ifAllowed(() => localStorage.getItem(last))) || undefined;
    },
    arrive(mark, key) {
      plain = mark === OPENING_MARK;
      put("replaceState", { mark, key });
      note(key);
    },
    move(key) {
      const address = new URL(location.href);
      address.searchParams.delete("lesson");
      if (address.hash.startsWith(LINK_KEY.slice(0, 2))) address.hash = "";
      put("pushState", { key }, address);
      plain = true;
      note(key);
    },
    replace(key) {
      put("replaceState", { ...history.state, key });
      note(key);
    },
  };
}

/** An embedded lab leaves its host's history alone, and remembers until the browser tab closes. */
export function embeddedBookmark(lab: HTMLElement): Bookmark {
  const frames = Array.from({ length: parent.length }, (_, n) => parent[n]);
  const position = [...document.querySelectorAll("hebb-lab")].indexOf(lab);
  const place = [location.pathname, frames.indexOf(window), lab.id || position];
  const slot = (mark: string) => `hebblab ${place.join(" ")} ${mark}`;
  let current = "";
  const replace = (key: string) => ifAllowed(() => sessionStorage.setItem(slot(current), key));
  return {
    read: (mark) => ifAllowed(() => sessionStorage.getItem(slot(mark))) ?? undefined,
    arrive(mark, key) {
      current = mark;
      replace(key);
    },
    move: replace,
    replace,
  };
}
