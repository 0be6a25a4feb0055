// Runs each test in Chromium on both transports, and has the steps that tests share.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { launchChromium, startServer, startStaticHost } from "./hosts.js";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
/** Black wins with d2-c2 b4-a4 c4-b3. */
export const EIGHT_DROPS = "c3+b4+c4+e4+b2+b1+d2+d1";
/** Nobody is near a goal. The 4×4 board is solved in no time, so most tests use it. */
export const SMALL_GAME = "board=4&moves=a1+b1+d1+c1+b4+a4+c4+d4";

export const scratch = mkdtempSync(join(tmpdir(), "teeko-browser-"));
const hosts = {};
let browser;

before(async () => {
  // One at a time, so that `after` stops whatever started before a failure.
  browser = await launchChromium();
  hosts.server = await startServer(scratch);
  hosts.static = await startStaticHost();
});

after(async () => {
  await Promise.all([browser?.close(), hosts.server?.stop(), hosts.static?.stop()]);
  rmSync(scratch, { recursive: true });
});

/** Lets a test hold back or fail one route's requests, before they reach the server or the worker. */
function interpose() {
  window.held = new Map();
  const pass = async (url) => {
    const route = String(url).match(/(\w+)\?/)?.[1];
    while (window.held.has(route)) await window.held.get(route).promise;
    return route !== window.failing || void (window.failing = null);
  };
  const [realFetch, realPost] = [window.fetch, Worker.prototype.postMessage];
  window.fetch = async (url, options) =>
    (await pass(url)) ? realFetch(url, options) : Promise.reject(new TypeError());
  Worker.prototype.postMessage = async function (url) {
    if (await pass(url)) realPost.call(this, url);
    else this.dispatchEvent(new Event("error"));
  };
}

/**
 * Holds back the route's requests, and gives a function that lets them through again. The static
 * site sends one request at a time, so there a held request also holds all later ones.
 */
export async function hold(page, route) {
  await page.evaluate((route) => void window.held.set(route, Promise.withResolvers()), route);
  return () =>
    page.evaluate((route) => (window.held.get(route).resolve(), window.held.delete(route)), route);
}

export const failOnce = (page, route) => page.evaluate((route) => (window.failing = route), route);

/** Fails on any script error, policy violation, or request outside the site. */
export async function withPage(url, options, body) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ permissions, serviceWorkers: "block", ...options });
  const [page, problems] = [await context.newPage(), []];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => problems.push(error.message));
  page.on(
    "console",
    (message) => /Content Security/.test(message.text()) && problems.push(message.text()),
  );
  page.on(
    "request",
    (request) => request.url().startsWith(url.split("?")[0]) || problems.push(request.url()),
  );
  // `page.evaluate` has no timeout. Closing the context fails a script that would wait for ever.
  const watchdog = setTimeout(() => context.close(), 600_000);
  try {
    await page.addInitScript(interpose);
    await open(page, url);
    await body(page);
  } finally {
    clearTimeout(watchdog);
    await context.close();
    assert.deepEqual(problems, []);
  }
}

export function onPage(name, query, body, options = {}) {
  for (const transport of ["server", "static"])
    test(`${name} (${transport})`, () =>
      withPage(hosts[transport].url + query, options, (page) => body(page, transport)));
}

export const onPhone = (name, query, body) => onPage(name, query, body, PHONE);

export const settled = (page) => page.locator("body:not([aria-busy])").waitFor();
export const cell = (page, name) => page.locator(`[data-cell=${name}]:visible`);
export const shows = (page, selector, text) =>
  page.locator(selector, { hasText: text }).first().waitFor();
export const isAt = (page, position) => shows(page, "#position-text", position);
export const parameter = (page, name) => new URL(page.url()).searchParams.get(name);
export const textOf = (page, selector) => page.locator(selector).innerText();
export const buttonNamed = (page, name) => page.getByRole("button", { name }).last();

export async function open(page, url) {
  await page.goto(new URL(url, page.url()).href);
  await settled(page);
}

/** Where each page was last clicked. */
const lastClicks = new WeakMap();

/** A test's clicks come faster than a person's, and must not pass for the second half of a double click. */
export async function choose(page, locator) {
  await locator.scrollIntoViewIfNeeded();
  const [box, last] = [await locator.boundingBox(), lastClicks.get(page)];
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  if (last && Math.hypot(x - last.x, y - last.y) < 40) await page.waitForTimeout(550);
  await ((await page.evaluate(() => navigator.maxTouchPoints)) ? locator.tap() : locator.click());
  lastClicks.set(page, { x, y });
}

export async function computerHasDropped(page) {
  await page.locator("#board .stone.red").waitFor();
  await settled(page);
}

export async function press(page, ...names) {
  for (const name of names) {
    await choose(page, buttonNamed(page, name));
    await settled(page);
  }
}

export async function click(page, cells) {
  for (const name of cells.split(" ")) {
    await choose(page, cell(page, name));
    await settled(page);
  }
}

export async function pick(page, menus) {
  await press(page, /^Rules/);
  for (const [name, value] of Object.entries(menus))
    await page.locator(`select[name=${name}]`).selectOption(value);
}

export async function applyRules(page, title) {
  await press(page, "Use these rules");
  await shows(page, "#rules-title", title);
  await settled(page);
}

export async function paste(page, text) {
  await page.locator("#paste").fill(text);
  await press(page, "Load");
}

/** Whether all of an element is on the screen, with nothing over its corners. */
export function isInSight(page, selector) {
  return page.locator(selector).evaluate((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const corners = [
      [left + 8, top + 3],
      [right - 8, bottom - 3],
    ];
    return corners.every(([x, y]) => element.contains(document.elementFromPoint(x, y)));
  });
}
