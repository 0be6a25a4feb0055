// The static site in Firefox, whose path is in FIREFOX. This uses Puppeteer, because Playwright
// drives only its own build of Firefox.

import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { onPath, startStaticHost } from "./support/hosts.js";

test("the static site solves and plays in Firefox", async (t) => {
  const host = await startStaticHost();
  t.after(host.stop);
  const [executablePath, timeout] = [process.env.FIREFOX ?? onPath("firefox-esr"), 120_000];
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout });
  t.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(timeout);
  await page.goto(`${host.url}?goals=advanced&computer=red`);
  await page.locator("#board .label.win").wait();
  await page.locator("#board [data-cell=c3]").click();
  await page.locator("#board .stone.red").wait();
  await page.locator("body:not([aria-busy])").wait();
  assert.match(
    await page.$eval("#verdict", (verdict) => verdict.textContent),
    /^Black wins in 11 plies/,
  );
});
