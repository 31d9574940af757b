// The service worker only reads the cache. The page fills it, with files that it has seen work.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const site = new URL(worker.registration.scope);
const PATIENCE_MILLISECONDS = 3000;

/** @param {Request | URL} request */
function cached(request) {
  return caches.match(request, { cacheName: `hee:${site.pathname}`, ignoreVary: true }).catch(() => undefined);
}

/** The newest page if the network gives it soon enough, else the one kept. @param {Request} request */
async function page(request) {
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  const kept = await cached(site);
  if (!kept) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS, kept));
  return Promise.race([fresh.then((response) => (response.status < 500 ? response : kept)).catch(() => kept), late]);
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (request.mode === "navigate" && [site.pathname, `${site.pathname}index.html`].includes(path)) {
    event.respondWith(page(request));
  } else if (request.url.startsWith(`${site}app-`) && request.cache !== "reload") {
    event.respondWith(cached(request).then((response) => response ?? fetch(request)));
  }
});
