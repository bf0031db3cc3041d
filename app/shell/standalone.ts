// What the lab does when it is the whole page, in a window or in an iframe.

import { home, singleFile } from "../assets";
import { lessonAddress } from "./sources";

interface WholePage extends HTMLElement {
  theme: string;
  ready: Promise<void>;
}

export function takeOverPage(lab: WholePage, addressChanged: () => void): void {
  addEventListener("popstate", addressChanged); // Back, and a new #lesson= too
  const theme = new URLSearchParams(location.search).get("theme");
  if (theme === "light" || theme === "dark") {
    lab.theme = theme;
    document.documentElement.style.colorScheme = theme;
  }
  if (parent !== window) reportHeight(lab);
  else if (!singleFile) lab.ready.then(keepForOffline).catch(() => {}); // it may not be allowed
}

/** Canvas, and any host that listens, can fit the iframe to the lab. */
function reportHeight(lab: HTMLElement): void {
  new ResizeObserver(() => {
    const height = Math.ceil(lab.getBoundingClientRect().height);
    parent.postMessage({ subject: "lti.frameResize", height }, "*");
  }).observe(lab);
}

async function keepForOffline(): Promise<void> {
  await navigator.serviceWorker.register(`${home}offline.js`, { updateViaCache: "none" });
  const address = lessonAddress();
  if (address) (await navigator.serviceWorker.ready).active?.postMessage(address);
}
