// Keeps one whole build, so that the page works offline after a visit.

// The build fills this in. The first is the page.
const FILES = ["files"];
const PATIENCE_MS = 4000;

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const home = scope.registration.scope;
const ours = `sandtable ${home} `;

scope.addEventListener("install", (event) => {
  const kept = caches.open(ours + FILES[0]).then((cache) => cache.addAll(FILES));
  event.waitUntil(kept.then(() => scope.skipWaiting()));
});

// The build before stays too, because a tab that is still open may start another of its workers.
scope.addEventListener("activate", (event) => {
  const tidy = async () => {
    const older = (await caches.keys()).filter((name) => name.startsWith(ours) && name !== ours + FILES[0]);
    await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  };
  event.waitUntil(tidy().then(() => scope.clients.claim()));
});

/**
 * The newest page if the network gives it soon, and else the one that was kept.
 * @param {Request} request
 */
async function page(request) {
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  const late = new Promise((expired) => setTimeout(expired, PATIENCE_MS));
  const response = await Promise.race([fresh.catch(() => null), late]);
  if (response instanceof Response && response.status < 500) return response;
  const kept = await caches.match(FILES[0]);
  // A host may have redirected to it, and a navigation refuses such a response.
  return kept ? new Response(kept.body, kept) : fresh;
}

scope.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.slice(home.length).replace(/[?#].*/, "");
  if (request.method !== "GET" || !request.url.startsWith(home)) return;
  if (request.mode === "navigate" && ["", "index.html"].includes(path)) {
    event.respondWith(page(request));
  } else if (path.startsWith("build-") || FILES.includes(path)) {
    event.respondWith(caches.match(request).then((kept) => kept ?? fetch(request)));
  }
});
