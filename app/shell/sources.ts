// Where a lab's lesson comes from: a link, a file on the site, or JSON inside the element.

import { fingerprint } from "../drafts";
import type { Python } from "../python/client";
import { type Lesson, LINK_KEY } from "../state/lesson";

export interface Source {
  fingerprint: string;
  read(python: Python): Promise<Lesson>;
}

export const textSource = (text: string): Source => ({
  fingerprint: fingerprint(text),
  read: (python) => python.ask("lessons.from_text", { text }),
});

export function linkSource(): Source | undefined {
  if (!location.hash.startsWith(LINK_KEY)) return undefined;
  const fragment = location.hash.slice(LINK_KEY.length);
  return {
    fingerprint: fingerprint(fragment),
    read: (python) => python.ask("lessons.from_link", { fragment }),
  };
}

/** The address in `?lesson=`. Anyone can write a link, so it must stay on this site. */
export function lessonAddress(): string | undefined {
  const given = new URLSearchParams(location.search).get("lesson");
  if (!given) return undefined;
  const url = URL.parse(given, location.href);
  if (url?.protocol === location.protocol && url.host === location.host) return url.href;
  throw new Error(`?lesson= opens only files on this site, and ${given} is not one.`);
}

async function fileSource(address: string): Promise<Source> {
  const response = await fetch(address, { redirect: "error", cache: "no-cache" }).catch(() => {
    throw new Error(`The lesson ${address} could not be fetched.`);
  });
  if (!response.ok) {
    throw new Error(`The lesson ${address} is missing: the server answered ${response.status}.`);
  }
  return textSource(await response.text());
}

export async function sourceOf(lab: HTMLElement, standalone: boolean): Promise<Source | undefined> {
  const link = standalone && linkSource();
  if (link) return link;
  const address = (standalone && lessonAddress()) || lab.getAttribute("src");
  if (address) return fileSource(address);
  const inside = lab.querySelector('script[type="application/json"]')?.textContent;
  return inside ? textSource(inside) : undefined;
}

/** What tells this lab's saved work from any other's: its page, its frame and its element. */
export function placeOf(lab: HTMLElement, standalone: boolean): string {
  const page = location.pathname.replace(/index\.html$/, "") + (standalone ? "" : location.search);
  const frames = Array.from({ length: parent.length }, (_, n) => parent[n]);
  const frame = parent === window ? "" : `${document.referrer} ${frames.indexOf(window)}`;
  const element = lab.id || [...document.querySelectorAll("hebb-lab")].indexOf(lab);
  return `${page} ${frame} ${element}`;
}
