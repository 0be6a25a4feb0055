// The static site's figures in Chromium, on Linux: `npm run bench`, after web/build.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { DIST, launchChromium, startStaticHost } from "./tests/support/hosts.js";

const VISITS = 7;

function gzippedBytes() {
  const files = readdirSync(DIST, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  return files.reduce(
    (sum, { parentPath, name }) => sum + gzipSync(readFileSync(join(parentPath, name))).length,
    0,
  );
}

/** Notes when the frame with the first label is drawn. */
function watchForValue() {
  window.firstValue = new Promise((resolve) => {
    const look = () =>
      document.querySelector("#board .label") &&
      requestAnimationFrame(() => resolve(performance.now()));
    new MutationObserver(look).observe(document, { childList: true, subtree: true });
  });
}

/** Returns a function that measures the tab's private memory, which includes its workers'. */
async function tabMemory(browser) {
  const { processInfo } = await (
    await browser.newBrowserCDPSession()
  ).send("SystemInfo.getProcessInfo");
  const renderers = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  const own = (id) =>
    readFileSync(`/proc/${id}/status`, "utf8").match(/RssAnon:\s+(\d+)/)[1] * 1024;
  const tab = renderers.sort((a, b) => own(b) - own(a))[0];
  return () => own(tab);
}

/** A first visit, in a browser that has just started and has nothing cached. */
async function visit(url, then) {
  const browser = await launchChromium();
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  await page.addInitScript(watchForValue);
  await page.goto(url);
  const firstValue = await page.evaluate(() => window.firstValue);
  const memory = await tabMemory(browser);
  const afterSolve = memory();
  const figures = await then?.(page, memory);
  await browser.close();
  return { firstValue, afterSolve, ...figures };
}

/** Runs a proof, visits more rule sets than the engine keeps, and then opens the results view. */
async function useHeavily(page, memory) {
  let peak = 0;
  const sampling = setInterval(() => (peak = Math.max(peak, memory())), 20);
  const timed = async (action, selector) => {
    const started = performance.now();
    await action();
    await page.locator(selector).first().waitFor();
    return performance.now() - started;
  };
  const show = (query) =>
    page.evaluate((query) => {
      history.pushState(null, "", query);
      dispatchEvent(new PopStateEvent("popstate"));
    }, query);
  const proof = await timed(() => page.locator("#prove").click(), "#proof-status.proved");
  for (const rules of [
    "goals=advanced",
    "movement=knight",
    "scoring=tournament",
    "goals=line,hollow-diamond",
    "no-centre",
  ])
    await timed(() => show(`?${rules}`), "body:not([aria-busy])");
  const results = await timed(() => show("?view=results&goals=tilted-square"), "#variants table");
  clearInterval(sampling);
  return { proof, results, peak };
}

const host = await startStaticHost();
const visits = [];
for (let count = 0; count < VISITS; count++) visits.push(await visit(host.url));
const heavy = await visit(host.url, useHeavily);
host.stop();

const median = (name) => visits.map((figures) => figures[name]).sort((a, b) => a - b)[VISITS >> 1];
const seconds = (ms) => `${(ms / 1000).toFixed(2)} s`;
const megabytes = (bytes) => `${Math.round(bytes / 1e6)} MB`;
console.log(`The whole site, gzipped      ${Math.round(gzippedBytes() / 1000)} kB`);
console.log(
  `First value on screen        ${seconds(median("firstValue"))}, the median of ${VISITS}`,
);
console.log(`Memory then                  ${megabytes(median("afterSolve"))}`);
console.log(`Proof of Standard Teeko      ${seconds(heavy.proof)}`);
console.log(`Steele's variants            ${seconds(heavy.results)}`);
console.log(`Peak memory in heavy use     ${megabytes(heavy.peak)}`);
