// Where a lab's lesson comes from: a link, a file on the site, or JSON inside the element.

import { opening } from "../built";
import type { Python } from "../python/client";
import { fragmentSource, jsonSource } from "../python/sources";
import { openingSource, type Source } from "../state/finding";
import { LINK_KEY } from "../state/link";

// Course platforms make up frame names of their own, which don't last.
const FRAME_PREFIX = "hebb-lab-";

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

function elementTwins(lab: Element): number {
  const given = (one: Element) => one.id || `${one.getAttribute("src")} ${one.textContent?.trim()}`;
  const labs = [...document.querySelectorAll(lab.localName)];
  return labs.slice(0, Math.max(0, labs.indexOf(lab))).filter((one) => given(one) === given(lab))
    .length;
}

function frameTwins(): number {
  const frames = Array.from({ length: parent.length }, (_, n) => parent[n] as Window);
  const isTwin = (frame: Window) => {
    try {
      return frame.location.href === location.href && !frame.name.startsWith(FRAME_PREFIX);
    } catch {
      return false; // it is another site's
    }
  };
  return frames.slice(0, Math.max(0, frames.indexOf(window))).filter(isTwin).length;
}

/** What tells labs with one lesson apart: an id, and how many just like it come first. */
export function scopeOf(lab: Given): string {
  const framed = lab.standalone && parent !== window;
  if (framed && window.name.startsWith(FRAME_PREFIX)) return window.name;
  const twins = framed ? frameTwins() : elementTwins(lab);
  return twins ? `${lab.id} twin ${twins}` : lab.id;
}
