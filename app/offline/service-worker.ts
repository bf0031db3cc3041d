// Keeps one whole release for use with no network. The network gets the first word on the
// page itself, and everything that the page names has a hash in its name, so releases never mix.

declare const self: ServiceWorkerGlobalScope;
declare const RELEASE: { script: string; assets: string[] };

const { scope } = self.registration;
const PREFIX = `hebblab ${scope} `;
const CACHE = PREFIX + RELEASE.script;
const PAGE = `${scope}index.html`;
const LESSONS = `hebblab-lessons ${scope}`;
const PATIENCE_MS = 3000;

async function keepRelease(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll([
    new Request(PAGE, { cache: "no-cache" }),
    ...[RELEASE.script, ...RELEASE.assets].map((url) => new Request(url, { cache: "force-cache" })),
  ]);
  await self.skipWaiting();
}

/** The release before this one stays, for tabs that are still running it. */
async function dropOldReleases(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function keep(name: string, key: string, response: Response): Promise<void> {
  await (await caches.open(name)).put(key, response).catch(() => {}); // storage may be full
}

/** The server's answer, unless it is slow or in trouble and there is a kept copy. */
async function freshOrKept(
  event: FetchEvent,
  fresh: Promise<Response>,
  copy: Promise<Response | undefined>,
): Promise<Response> {
  event.waitUntil(fresh.catch(() => {})); // a late answer is still kept for next time
  const kept = await copy.catch(() => {});
  if (!kept) return fresh;
  const late = new Promise<void>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh, late]).catch(() => {});
  if (response && response.status < 500 && ![408, 429].includes(response.status)) return response;
  // A host may have redirected index.html, and a redirected response can't be navigated to.
  return new Response(kept.body, kept);
}

async function page(request: Request): Promise<Response> {
  const response = await fetch(request, { cache: "no-cache" });
  const ours = response.ok && (await response.clone().text()).includes(RELEASE.script);
  if (ours) await keep(CACHE, PAGE, response.clone()); // its lesson may have changed
  return response;
}

async function asset(request: Request): Promise<Response> {
  if (request.cache !== "reload") return (await caches.match(request)) ?? fetch(request);
  const response = await fetch(request); // Retry: what is kept may be damaged
  if (response.ok) await keep(CACHE, request.url, response.clone());
  return response;
}

async function lesson(request: Request): Promise<Response> {
  const response = await fetch(request);
  if (response.ok) await keep(LESSONS, request.url, response.clone());
  return response;
}

self.addEventListener("install", (event) => event.waitUntil(keepRelease()));
self.addEventListener("activate", (event) => event.waitUntil(dropOldReleases()));
self.addEventListener("message", (event) => event.waitUntil(lesson(new Request(event.data))));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname, search } = new URL(request.url);
  const path = (origin + pathname).replace(scope, "");
  if (request.mode === "navigate") {
    if (path !== "" && path !== "index.html") return;
    event.respondWith(freshOrKept(event, page(request), caches.match(PAGE, { cacheName: CACHE })));
  } else if (/^(assets\/\w+-\w{12}\.bin|hebb-lab\.js\?v=\w+)$/.test(path + search)) {
    event.respondWith(asset(request));
  } else if (request.redirect === "error") {
    // Only the lab's own request for a lesson is so strict.
    const copy = caches.match(request.url, { cacheName: LESSONS });
    event.respondWith(freshOrKept(event, lesson(request), copy));
  }
});

export {};
