// Keeps one build of the site for use offline. web/build fills in the two names between % signs.

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = scope.registration.scope;
const BUILD = "%BUILD%";
const FILES = "%FILES%".split(" ");
/** Other sites, and other copies of this one, may share the origin's caches. */
const CACHE_PREFIX = `teeko ${HOME} `;
const CACHE = CACHE_PREFIX + BUILD;
const HOST_TIMEOUT_MS = 3000;
/** The files of a build that `index.html` does not name. */
const ENGINE_FILES = ["worker.js", "teeko.wasm"];
/** The browser's own cache may hold a "not found" from a time when the host was half updated. */
const FROM_HOST = /** @type {const} */ ({ cache: "no-cache" });

/**
 * Fetches a file from the host, and throws unless all of it arrives.
 * @param {string} url
 */
async function download(url) {
  const response = await fetch(url, FROM_HOST);
  if (!response.ok || response.redirected) throw new Error(`the host lacks ${url}`);
  await response.clone().arrayBuffer();
  return response;
}

/**
 * The build that a copy of `index.html` belongs to, and the files that the copy needs.
 * @param {Response} page
 */
async function contentsOf(page) {
  const named = [...(await page.clone().text()).matchAll(/(?:href|src)="((\d+)\/[^"]+)"/g)];
  const build = named[0]?.[2];
  const files = [
    ...named.map(([, file]) => file),
    ...ENGINE_FILES.map((file) => `${build}/${file}`),
  ];
  return { build, files: [...new Set(files)] };
}

/** If this throws, the older copy stays in use, and the browser tries again at the next visit. */
async function store() {
  const page = await download(HOME);
  if ((await contentsOf(page)).build !== BUILD) throw new Error("the host is half updated");
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, FROM_HOST)));
  await cache.put(HOME, page);
  await scope.skipWaiting();
}

async function replaceOlder() {
  const older = (await caches.keys()).filter(
    (name) => name.startsWith(CACHE_PREFIX) && name !== CACHE,
  );
  await Promise.all(older.map((name) => caches.delete(name)));
  await scope.clients.claim();
  for (const page of await scope.clients.matchAll()) page.postMessage(BUILD);
}

/** @param {Request | string} request */
function cached(request) {
  return caches.match(request, { cacheName: CACHE, ignoreVary: true });
}

/**
 * Whether the host now serves something other than this site, and is not merely half updated.
 * @param {Response} page
 */
async function isAnotherSite(page) {
  if (page.type === "opaqueredirect") return true;
  if (!page.ok) return page.status < 500 && !(await fetch("service-worker.js", FROM_HOST)).ok;
  const text = await page.clone().text();
  return text !== "" && !(text.includes("<title>Teeko") && (await contentsOf(page)).build);
}

/** The host's page. Throws if it belongs to another build of this site that is not all there yet. */
async function newestPage() {
  const page = await fetch(HOME, { ...FROM_HOST, redirect: "manual" });
  if (await isAnotherSite(page)) {
    await Promise.all([scope.registration.unregister(), caches.delete(CACHE)]);
    return page;
  }
  const { build, files } = await contentsOf(page);
  if (!build) throw new Error("the host lacks the page");
  if (build !== BUILD) await Promise.all(files.map(download));
  return page;
}

/**
 * Prefers the host's copy of the page to the cached copy, if the host's works and comes in time.
 * @param {Request} request
 */
async function page(request) {
  /** @type {Promise<null>} */
  const timeout = new Promise((resolve) => setTimeout(resolve, HOST_TIMEOUT_MS, null));
  const newest = await Promise.race([newestPage().catch(() => null), timeout]);
  return newest ?? (await cached(HOME)) ?? fetch(request);
}

scope.addEventListener("install", (event) => event.waitUntil(store()));
scope.addEventListener("activate", (event) => event.waitUntil(replaceOlder()));
scope.addEventListener("fetch", (event) => {
  const { request } = event;
  const file = request.url.split(/[?#]/)[0].replace(HOME, "");
  if (["", "index.html"].includes(file)) event.respondWith(page(request));
  if (FILES.includes(file))
    event.respondWith(cached(request).then((copy) => copy ?? fetch(request)));
});
