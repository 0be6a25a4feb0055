// Keeps one build of the site for use offline. web/build fills in the two names between % signs.

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = scope.registration.scope;
const BUILD = "%BUILD%";
const FILES = "%FILES%".split(" ");
/** Other sites, and other copies of this one, may share the origin's caches. */
const CACHE_PREFIX = `teeko ${HOME} `;
const CACHE = CACHE_PREFIX + BUILD;
const HOST_TIMEOUT_MS = 3000;

async function store() {
  const cache = await caches.open(CACHE);
  await cache.addAll([new Request(HOME, { cache: "reload" }), ...FILES]);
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
 * Prefers the host's copy of the page to the cached copy, since the host's names the newest build.
 * @param {Request} request
 */
async function page(request) {
  const options = {
    cache: /** @type {const} */ ("no-cache"),
    signal: AbortSignal.timeout(HOST_TIMEOUT_MS),
  };
  const fresh = await fetch(HOME, options).catch(() => null);
  if (fresh?.ok && !fresh.redirected) return fresh;
  return (await cached(HOME)) ?? fetch(request);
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
