// What is particular to one transport: a server that stops, large boards, and files that do not load.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { startServer, startStaticHost, TEEKO } from "./support/hosts.js";
import {
  applyRules,
  cell,
  choose,
  click,
  computerHasDropped,
  isAt,
  isInSight,
  PHONE,
  parameter,
  paste,
  pick,
  press,
  scratch,
  shows,
  withPage,
} from "./support/page.js";

test("a move made while the server is stopped is kept, and answered once it is back", async (t) => {
  let server = await startServer(scratch);
  t.after(() => server.stop());
  await withPage(`${server.url}?board=4&moves=b2+c3`, {}, async (page) => {
    await server.stop();
    await choose(page, cell(page, "a4"));
    await shows(page, "#outage", "does not answer");
    await shows(page, "#verdict", "Waiting");
    assert.equal(await page.locator("#board .stone").count(), 3);
    await choose(page, cell(page, "d1"));
    server = await startServer(scratch, new URL(server.url).port);
    await isAt(page, "b.../..r./.b../.... r");
    assert.ok(await page.locator("#outage").isHidden());
    await click(page, "d4");
    assert.equal(parameter(page, "moves"), "b2 c3 a4 d4");
  });
});

test("a server that never answers is an outage, and taps made meanwhile are dropped", async (t) => {
  const server = await startServer(scratch);
  t.after(server.stop);
  await withPage(`${server.url}?board=4`, {}, async (page) => {
    let isSilent = true;
    await page.route(/api\//, (route) => isSilent || route.continue());
    for (const name of ["a4", "b2"]) await choose(page, cell(page, name));
    await shows(page, "#outage", "does not answer");
    await choose(page, cell(page, "d1"));
    isSilent = false;
    await isAt(page, "b.../..../..../.... r");
    await click(page, "d4");
    assert.equal(parameter(page, "moves"), "a4 d4");
  });
});

test("Back shows its position while the server is stopped, or says that it cannot", async (t) => {
  const server = await startServer(scratch);
  t.after(server.stop);
  await withPage(`${server.url}?board=4&goals=standard&moves=a1`, {}, async (page) => {
    await paste(page, "b2 c3");
    await page.reload();
    await isAt(page, "..../..r./.b../.... b");
    await press(page, "New game");
    await server.stop();
    await page.goBack();
    await isAt(page, "..../..r./.b../.... b");
    await page.goBack();
    await shows(page, "#outage", "does not answer");
    await page.locator("#board.unknown").waitFor();
  });
});

test("a server's error leaves the game, and the request can be tried again", async (t) => {
  const server = await startServer(scratch);
  t.after(server.stop);
  await withPage(`${server.url}?board=4&computer=red`, {}, async (page) => {
    await page.route(/api\/move/, (route) =>
      route.fulfill({ status: 500, json: { error: "it broke" } }),
    );
    await click(page, "b2");
    await shows(page, "#problem", "It broke");
    await page.unrouteAll();
    await press(page, "Try again");
    await computerHasDropped(page);
  });
});

test("the picker shows a larger board, and keeps its game", async (t) => {
  const data = join(scratch, "large");
  execFileSync(TEEKO, ["solve", "--board", "6", "--data-dir", data], { stdio: "ignore" });
  const server = await startServer(data);
  t.after(server.stop);
  await withPage(`${server.url}?board=6&moves=c3+f6`, {}, async (page) => {
    assert.ok(await page.locator("#prove").isDisabled());
    await pick(page, {});
    assert.equal(await page.locator("select[name=board]").inputValue(), "6");
    await applyRules(page, "6×6");
    assert.equal(parameter(page, "moves"), "c3 f6");
    await pick(page, { movement: "knight" });
    await shows(page, "#rules-status", "have not been solved");
    await page.locator("select[name=board]").selectOption("5");
    await shows(page, "#rules-status", "Your game is put aside.");
  });
});

test("a solve in the browser shows its progress", async (t) => {
  const host = await startStaticHost();
  t.after(host.stop);
  await withPage(`${host.url}?board=4`, {}, async (page) => {
    await page.locator("#busy progress").evaluate((bar) => {
      window.shares = [];
      new MutationObserver(() => window.shares.push(bar.position)).observe(bar, {
        attributes: true,
      });
    });
    await pick(page, { movement: "orthogonal" });
    await applyRules(page, "orthogonal");
    // A position of -1 is a bar without a value.
    const shares = await page.evaluate(() => window.shares.filter((share) => share >= 0));
    assert.deepEqual(
      shares,
      shares.toSorted((a, b) => a - b),
    );
    assert.ok(shares[0] < 0.1 && shares.at(-1) > 0.9, `${shares}`);
  });
});

test("a solver that cannot be downloaded is fetched again", async (t) => {
  const host = await startStaticHost();
  t.after(host.stop);
  await withPage(`${host.url}?board=4`, {}, async (page) => {
    let reachable = false;
    await page
      .context()
      .route("**/teeko.wasm", (route) => (reachable ? route.continue() : route.abort()));
    await page.reload();
    await shows(page, "#outage", "could not be downloaded");
    reachable = true;
    await isAt(page, "..../..../..../.... b");
  });
});

test("a page that lacks a script says so, and can be reloaded", async (t) => {
  const host = await startStaticHost();
  t.after(host.stop);
  await withPage(`${host.url}?board=4&moves=a4`, {}, async (page) => {
    await page.route("**/main.js", (route) => route.abort());
    await page.reload();
    await shows(page, "#unloaded", "has not finished loading");
    await page.unrouteAll();
    await choose(page, page.getByText("reload it"));
    await isAt(page, "b.../..../..../.... r");
    assert.equal(await page.locator("#unloaded").count(), 0);
  });
});

test("on a phone, an outage leaves the editor's buttons uncovered", async (t) => {
  const server = await startServer(scratch);
  t.after(server.stop);
  await withPage(`${server.url}?board=4&view=editor`, PHONE, async (page) => {
    await server.stop();
    await choose(page, cell(page, "a4"));
    await shows(page, "#outage", "does not answer");
    await page.locator("#editor-cancel").scrollIntoViewIfNeeded();
    for (const part of ["#outage", "#clear", "#editor-cancel"])
      assert.ok(await isInSight(page, part), part);
  });
});

test("statistics that fail no longer say that they are being solved", async (t) => {
  const server = await startServer(scratch);
  t.after(server.stop);
  await withPage(`${server.url}?board=4`, {}, async (page) => {
    await page.route(/api\/(stats|results)/, (route) =>
      route.fulfill({ status: 500, json: { error: "no" } }),
    );
    await choose(page, page.locator("#to-results"));
    await shows(page, "#opening-verdict", "could not be counted");
  });
});
