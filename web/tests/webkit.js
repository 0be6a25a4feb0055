// A smoke test in WebKit, Safari's engine, on both transports: `npm run test:webkit`. It needs
// Debian's webkit2gtk-driver, xvfb and xauth. It speaks WebDriver, because Playwright drives only
// its own build of WebKit.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { onPath, startServer, startStaticHost } from "./support/hosts.js";

const TIMEOUT_MS = 120_000;

const scratch = mkdtempSync(join(tmpdir(), "teeko-webkit-"));
const hosts = {};
let driver;
let session;

async function send(url, body, method = "POST") {
  const response = await fetch(url, { method, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
  return value;
}

/** Repeats `attempt` until it does not throw. */
async function eventually(attempt) {
  const deadline = Date.now() + TIMEOUT_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(200);
    }
  }
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

const evaluate = (script, ...args) =>
  send(`${session}/execute/sync`, { script: `return (${script})(...arguments)`, args });

const textOf = (selector) =>
  evaluate((selector) => document.querySelector(selector).innerText, selector);
const shows = (selector, pattern) =>
  eventually(async () => assert.match(await textOf(selector), pattern));

async function click(selector) {
  const element = await send(`${session}/element`, { using: "css selector", value: selector });
  await send(`${session}/element/${Object.values(element)[0]}/click`, {});
}

before(async () => {
  hosts.server = await startServer(scratch);
  hosts.static = await startStaticHost();
  const port = await freePort();
  driver = spawn(onPath("WebKitWebDriver"), [`--port=${port}`], { stdio: "ignore" });
  const url = `http://127.0.0.1:${port}`;
  await eventually(() => fetch(`${url}/status`));
  const { sessionId } = await send(`${url}/session`, { capabilities: {} });
  session = `${url}/session/${sessionId}`;
});

after(async () => {
  try {
    if (session) await send(session, undefined, "DELETE");
  } finally {
    driver?.kill();
    await Promise.all([hosts.server?.stop(), hosts.static?.stop()]);
    rmSync(scratch, { recursive: true });
  }
});

for (const transport of ["server", "static"]) {
  const open = (query) => send(`${session}/url`, { url: hosts[transport].url + query });

  test(`the page solves and plays in WebKit (${transport})`, async () => {
    await open("?goals=advanced&computer=red");
    await shows("#verdict", /^Black wins in 13 plies/);
    await click("#board [data-cell=c3]");
    await shows("#verdict", /^Black wins in 11 plies/);
    assert.ok(await evaluate(() => document.querySelector("#too-old").hidden));
    const selection = () => getComputedStyle(document.querySelector(".board")).webkitUserSelect;
    assert.equal(await evaluate(selection), "none");
  });

  test(`more steps than WebKit's history allows all count (${transport})`, async () => {
    await open("?board=4&moves=a1+b1+c1");
    await shows("#verdict", /^Draw/);
    await evaluate(() => {
      for (let pairs = 0; pairs < 60; pairs++)
        for (const key of "zy") dispatchEvent(new KeyboardEvent("keydown", { key }));
      for (const name of ["d4", "a4"]) document.querySelector(`[data-cell=${name}]`).click();
    });
    await shows("#position-text", /^b\.\.r\/.*brb\. r$/);
    await eventually(async () => assert.match(await evaluate(() => location.search), /d4\+a4$/));
  });
}
