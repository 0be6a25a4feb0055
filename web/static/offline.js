// Registers the service worker that caches the site, and fires "outdated" when a newer build is
// cached.

/** How long to wait for a "solved" event, which never comes if the page has nothing to solve. */
const LONGEST_WAIT_MS = 3000;

/** Storing the site would slow the first answer, so it waits for a "solved" event. */
export function keepForOffline() {
  // This is undefined on a page that is not secure. The site still works there, but only online.
  const workers = navigator.serviceWorker;
  new Promise((resolve) => {
    addEventListener("solved", resolve, { once: true });
    setTimeout(resolve, LONGEST_WAIT_MS);
  })
    .then(() => workers?.register("service-worker.js"))
    .catch(() => {});
  workers?.addEventListener("message", ({ data: build }) => {
    if (!import.meta.url.includes(`/${build}/`)) dispatchEvent(new Event("outdated"));
  });
}
