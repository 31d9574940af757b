// Starts the page, then keeps its own files for offline use. The Rust side keeps the workers and packs as they are used.
import init from "./page.js";

const folder = new URL("./", import.meta.url).href;
const site = new URL("../", import.meta.url);

/** @param {Response} code */
async function keepOffline(code) {
  const cache = await caches.open(`hee:${site.pathname}`);
  const page = await fetch(site, { cache: "force-cache" });
  // A page from another deployment would ask for files that are not here.
  if (!(await page.clone().text()).includes(folder.slice(site.href.length))) return;
  if (!(await cache.match(code.url))) {
    const files = ["boot.js", "start.js", "page.js", "style.css"];
    await cache.addAll(files.map((name) => new Request(folder + name, { cache: "force-cache" })));
    await cache.put(code.url, code);
  }
  await cache.put(site, page);
  for (const { url } of await cache.keys()) {
    if (url.startsWith(`${site}app-`) && !url.startsWith(folder)) await cache.delete(url);
  }
  await navigator.serviceWorker.register(new URL("offline.js", site));
}

let attempts = 0;
// The page calls this with the workshop's code. A browser may remember a failed import, so each has a new address.
Object.assign(globalThis, {
  /** @param {Blob} code */
  async startWorkshop(code) {
    const bindings = await import(`./workshop.js#${attempts++}`);
    await bindings.default({ module_or_path: code.arrayBuffer() });
  },
});

const code = await /** @type {Promise<Response>} */ (Reflect.get(window, "pageCode"));
const copy = code.clone();
await init({ module_or_path: code });
// Without a cache, as on plain HTTP or in some private windows, Hee simply needs the network.
keepOffline(copy).catch(() => {});
