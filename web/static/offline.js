// Has the browser keep the site, and says when a newer build has taken this one's place.

export function keepForOffline() {
  // Only secure pages have one, and the site works without it.
  const workers = navigator.serviceWorker;
  workers?.register("service-worker.js").catch(() => {});
  workers?.addEventListener("message", ({ data: build }) => {
    if (!import.meta.url.includes(`/${build}/`)) dispatchEvent(new Event("outdated"));
  });
}
