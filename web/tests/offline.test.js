// The copy of the static site that the service worker keeps.

import assert from "node:assert/strict";
import {
  cpSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DIST, startStaticHost } from "./support/hosts.js";
import { open, scratch, shows, textOf, withPage } from "./support/page.js";

/** Runs `body` once the site is kept. */
function onKeptSite(name, body) {
  test(name, async (t) => {
    const host = await startStaticHost();
    t.after(host.stop);
    await withPage(`${host.url}?board=4`, { serviceWorkers: "allow" }, async (page) => {
      await page.waitForFunction(() => navigator.serviceWorker.controller);
      await body(page, host);
    });
  });
}

/** A folder with the site as the build "1", whose guide is headed "Newer". */
function newerBuild() {
  const folder = mkdtempSync(join(scratch, "site-"));
  const build = readdirSync(DIST).find((file) => /^\d+$/.test(file));
  cpSync(DIST, folder, { recursive: true });
  renameSync(join(folder, build), join(folder, "1"));
  for (const file of ["index.html", "service-worker.js"].map((name) => join(folder, name))) {
    const text = readFileSync(file, "utf8");
    writeFileSync(file, text.replaceAll(build, "1").replace("How to play", "Newer"));
  }
  return folder;
}

/** Has the browser look for a new service worker, and waits until that is in use or has failed. */
function update(page) {
  return page.evaluate(async () => {
    const registration = await (await navigator.serviceWorker.ready).update();
    while (
      registration.installing ||
      registration.waiting ||
      registration.active.state !== "activated"
    )
      await new Promise((resolve) => setTimeout(resolve, 50));
  });
}

async function goOffline(page, host) {
  host.stop();
  const browser = await page.context().newCDPSession(page);
  await browser.send("Network.clearBrowserCache");
}

onKeptSite(
  "after one visit the site works offline, under rules that it has not seen",
  async (page, host) => {
    await goOffline(page, host);
    await open(page, "?goals=advanced&moves=c3");
    assert.match(await textOf(page, "#verdict"), /^Black wins in 12 plies/);
  },
);

onKeptSite(
  "a new build is shown at the next visit, and replaces the one that was kept",
  async (page, host) => {
    const older = await page.context().newPage();
    await open(older, page.url());
    // The old service worker stays at first, so that only it can be what shows the new page.
    host.folder = newerBuild();
    cpSync(join(DIST, "service-worker.js"), join(host.folder, "service-worker.js"));
    // On a busy machine, a visit may miss the time limit and get the kept copy.
    for (let visits = 0; visits < 10 && !(await textOf(page, "#guide")).includes("Newer"); visits++)
      await open(page, "?board=4");
    await shows(page, "#guide", "Newer");
    host.folder = newerBuild();
    await update(page);
    await shows(older, "#notice", "newer version");
    assert.equal((await page.evaluate(() => caches.keys())).length, 1);
    await goOffline(page, host);
    await open(page, "?game=dao");
    await shows(page, "#guide", "Newer");
    await shows(page, "#verdict", "Draw");
  },
);

onKeptSite("a page that stalls halfway gives way to the kept copy", async (page, host) => {
  host.stalls = true;
  await open(page, "?game=dao");
  await shows(page, "#verdict", "Draw");
});

for (const [fault, spoil] of Object.entries({
  "its folder": (folder) => rmSync(join(folder, "1"), { recursive: true }),
  "its engine": (folder) => rmSync(join(folder, "1", "teeko.wasm")),
  "its page": (folder) => cpSync(join(DIST, "index.html"), join(folder, "index.html")),
}))
  onKeptSite(`a new build that lacks ${fault} leaves the kept copy working`, async (page, host) => {
    host.folder = newerBuild();
    spoil(host.folder);
    await open(page, "?game=dao");
    await shows(page, "#verdict", "Draw");
    await update(page);
    await goOffline(page, host);
    await open(page, "?board=4");
    await shows(page, "#guide", "How to play");
    await shows(page, "#verdict", "Draw");
  });

for (const [name, files] of Object.entries({
  "another page": { "index.html": '<title>Notes</title><a href="2026/may">Notes</a>' },
  "no page": {},
}))
  onKeptSite(`a host that now serves ${name} is rid of the site`, async (page, host) => {
    host.folder = mkdtempSync(join(scratch, "other-"));
    for (const [file, text] of Object.entries(files)) writeFileSync(join(host.folder, file), text);
    const other = await page.context().newPage();
    // Chromium fails a visit whose error page is empty.
    await other.goto(host.url).catch(() => {});
    assert.equal(await other.locator("#explorer").count(), 0);
    const left = async () => [
      await navigator.serviceWorker.getRegistrations(),
      await caches.keys(),
    ];
    assert.deepEqual(await page.evaluate(left), [[], []]);
  });
