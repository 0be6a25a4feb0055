// What other browsers lack or refuse, acted out in Chromium.

import assert from "node:assert/strict";
import { click, isAt, onPage, parameter, shows } from "./support/page.js";

for (const refusal of ["throws", "ignores the call"])
  onPage(`the game goes on while the history ${refusal}`, "?board=4", async (page) => {
    await click(page, "a1");
    await page.evaluate((refusal) => {
      history.pushState = history.replaceState = () => {
        if (refusal === "throws") throw new DOMException("too often", "SecurityError");
      };
    }, refusal);
    await click(page, "b1 c1");
    await isAt(page, "..../..../..../brb. r");
    assert.equal(parameter(page, "moves"), "a1");
    await page.evaluate(() => delete history.pushState && delete history.replaceState);
    await page.waitForURL(/moves=a1\+b1\+c1/);
    await page.goBack();
    await isAt(page, "..../..../..../b... r");
  });

onPage("an old browser is told so, even if it cannot run the page", "?board=4", async (page) => {
  assert.ok(await page.locator("#too-old").isHidden());
  await page.addInitScript(() => (window.matchMedia = () => ({ matches: false })));
  await page.route("**/main.js", (route) => route.abort());
  await page.reload();
  await shows(page, "#too-old", "needs Safari 16.4");
  assert.ok(await page.locator("#unloaded").evaluate((message) => message.hidden));
});
