// Has the browser keep the site, and says when a newer build has taken this one's place.

/** A page may have nothing to solve. */
const LONGEST_WAIT_MS = 3000;

/** Storing the site would slow the first answer, so it waits for a "solved" event. */
export function keepForOffline() {
  // Only secure pages have one, and the site works without it.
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
