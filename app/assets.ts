// The runtime's files: fetched from beside the script, or read out of the single-file page.

import { type AssetName, assets } from "./built";

const script =
  (document.currentScript as HTMLScriptElement | null) ??
  document.querySelector<HTMLScriptElement>('script[src*="hebb-lab.js"]');

export const singleFile = !script?.src;
/** The folder that the lab is served from. */
export const home = URL.parse(".", script?.src || location.href)?.href ?? "";

const damaged = new Set<AssetName>();

/** The script runs while the browser is still reading the rest of the single file. */
async function inlined(file: string): Promise<Response> {
  const block = () => document.getElementById(file);
  while (!block()?.nextSibling && document.readyState === "loading") {
    await new Promise((resolve) => setTimeout(resolve, 4));
  }
  if (!block()?.nextSibling) throw new Error("This page's file is cut short. Get a new copy.");
  return new Response(decode(block()?.textContent ?? ""));
}

/** Not Uint8Array.fromBase64, whose polyfill takes seconds over these megabytes. */
function decode(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let n = 0; n < bytes.length; n++) bytes[n] = text.charCodeAt(n);
  return bytes;
}

async function fetched(name: AssetName): Promise<Response> {
  const { file } = assets[name];
  const cache = damaged.has(name) ? "reload" : "force-cache";
  damaged.add(name); // until it has unpacked
  const response = await fetch(home + file, { cache }).catch(() => {
    throw new Error(`${file} could not be fetched. ${likelyCause()}`);
  });
  if (response.ok) return response;
  throw new Error(
    `${file} is missing: the server answered ${response.status}. ` +
      "If the site was just updated, reload the page.",
  );
}

function likelyCause(): string {
  const header = "the lab's host must send the header Access-Control-Allow-Origin: *";
  if (home.startsWith("file:")) {
    return "A folder needs a web server. For double-click, use: hebblab export lab.html";
  }
  if (!navigator.onLine) return "The network is off.";
  if (origin === "null") return `In a sandbox without allow-same-origin, ${header}`;
  if (!home.startsWith(`${origin}/`)) return `For use on another site, ${header}`;
  return "Check the network, and that any Content-Security-Policy has connect-src 'self'.";
}

/** The file as it is stored. */
export const packed = (name: AssetName): Promise<Response> =>
  singleFile ? inlined(assets[name].file) : fetched(name);

/** The file's contents. It is fetched at once, and unpacked after `turn`. Gzip checks for damage. */
export async function unpacked(
  name: AssetName,
  onBytes: (count: number) => void = () => {},
  turn?: Promise<unknown>,
): Promise<ArrayBuffer> {
  const counter = new TransformStream<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>>({
    transform(chunk, controller) {
      onBytes(chunk.length);
      controller.enqueue(chunk);
    },
  });
  const [{ body }] = await Promise.all([packed(name), turn]);
  const stream = body?.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  const contents = await new Response(stream).arrayBuffer().catch(() => {
    throw new Error(`${assets[name].file} is damaged, or its download was cut short.`);
  });
  damaged.delete(name);
  return contents;
}
