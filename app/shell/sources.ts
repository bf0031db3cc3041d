// Where a lab's lesson comes from: a link, a file on the site, or JSON inside the element.

import { opening } from "../built";
import type { Python } from "../python/client";
import { fragmentSource, jsonSource } from "../python/sources";
import { openingSource, type Source } from "../state/finding";
import { FRAME_PREFIX, LINK_KEY } from "../state/link";

function linkSource(python: Python): Source | undefined {
  const hash = location.hash.replace(/%3D/gi, "="); // as mail programs may pass it on
  if (hash.startsWith(LINK_KEY)) {
    const fragment = hash.slice(LINK_KEY.length);
    return fragmentSource(fragment, python);
  }
  if (hash && LINK_KEY.startsWith(hash)) throw cutShort(hash);
  return undefined;
}

const cutShort = (end: string) =>
  new Error(`The link is cut short: it ends at ${end}. Copy the whole link again.`);

/** The address in `?lesson=`. Anyone can write a link, so it must stay on this site. */
export function lessonAddress(): string | undefined {
  const given = new URLSearchParams(location.search.replace(/lesson%3D/i, "lesson=")).get("lesson");
  if (given === null) return undefined;
  if (!given) throw cutShort("?lesson=");
  const url = URL.parse(given, location.href);
  if (url?.protocol === location.protocol && url.host === location.host) return url.href;
  throw new Error(`?lesson= opens only files on this site, and ${given} is not one.`);
}

async function fetchLesson(address: string): Promise<string> {
  const response = await fetch(address, { redirect: "error", cache: "no-cache" }).catch(() => {
    throw new Error(`The lesson ${address} could not be fetched.`);
  });
  if (!response.ok) {
    throw new Error(`The lesson ${address} is missing: the server answered ${response.status}.`);
  }
  return response.text();
}

interface Given extends HTMLElement {
  standalone: boolean;
  python: Python;
}

export async function sourceOf(lab: Given): Promise<Source> {
  const link = lab.standalone && linkSource(lab.python);
  if (link) return link;
  const address = (lab.standalone && lessonAddress()) || lab.getAttribute("src");
  const text = address
    ? await fetchLesson(address)
    : lab.querySelector('script[type="application/json"]')?.textContent;
  return address || text ? jsonSource(text ?? "", lab.python) : openingSource(opening);
}

/** What tells two labs with one lesson apart. Course platforms make up other frame names. */
export const scopeOf = (lab: Given): string =>
  lab.id ||
  (lab.standalone && parent !== window && window.name.startsWith(FRAME_PREFIX) ? window.name : "");
