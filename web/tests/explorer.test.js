// The page in headless Chromium, against a real server. TEEKO and CHROMIUM name the two programs.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

const data = mkdtempSync(join(tmpdir(), "teeko-browser-"));
let server, browser, origin;

before(async () => {
  server = spawn(process.env.TEEKO ?? "../target/debug/teeko", [
    "serve",
    "--port",
    "0",
    "--data-dir",
    data,
  ]);
  const [line] = await once(server.stdout, "data");
  origin = String(line).match(/http:\/\/[^/]+/)[0];
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();
  browser = await chromium.launch({ executablePath });
});

after(async () => {
  await browser?.close();
  server.kill("SIGINT");
  await once(server, "exit");
  rmSync(data, { recursive: true });
});

/** Runs a test on a page, and fails it on any script error, policy violation or outside request. */
function onPage(name, path, body, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    const page = await context.newPage();
    const problems = [];
    page.setDefaultTimeout(15_000);
    page.on("pageerror", (error) => problems.push(error.message));
    page.on(
      "console",
      (message) => /Content Security/.test(message.text()) && problems.push(message.text()),
    );
    page.on(
      "request",
      (request) => request.url().startsWith(origin) || problems.push(request.url()),
    );
    await page.goto(origin + path);
    await page.locator("main > :visible, #problem:visible").first().waitFor();
    await body(page);
    assert.deepEqual(problems, []);
    await context.close();
  });
}

const cell = (page, name) => page.locator(`[data-cell=${name}]:visible`);
const press = (page, name) => page.getByRole("button", { name }).click();
const shows = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
const isAt = (page, position) => shows(page, "#position-text", position);

async function click(page, cells) {
  for (const name of cells.split(" ")) await cell(page, name).click();
}

onPage("a whole game by click, drag and keyboard", "/", async (page) => {
  await click(page, "c3 b4 c4 e4 b2 b1 d2 d1");
  await shows(page, "#verdict", "Black wins in 3 plies (2 Black turns)");
  await click(page, "d2");
  await shows(page, "#board [data-cell=c2]", "win 3");
  await click(page, "c2");
  await isAt(page, "...../.rb.r/..b../.bb../.r.r. r");
  await cell(page, "b4").dragTo(cell(page, "a4"));
  await isAt(page, "...../r.b.r/..b../.bb../.r.r. b");
  await cell(page, "c4").focus();
  for (const key of ["Enter", "ArrowLeft", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await shows(page, "#verdict", "Black has won with a 2×2 square");
  assert.equal(await page.locator("#board .winning").count(), 4);
  assert.equal(await page.locator("#board .last").getAttribute("data-cell"), "b3");
  assert.equal(await page.locator("#game .blunder").count(), 7);
  assert.equal(await page.locator("#chart circle").count(), 12);
  await press(page, "Copy game");
  await shows(page, "#copied", "Copied");
  assert.equal(
    await page.evaluate(() => navigator.clipboard.readText()),
    "c3 b4 c4 e4 b2 b1 d2 d1 d2-c2 b4-a4 c4-b3",
  );
});

onPage("an alternate-drop game says whose choice each drop is", "/", async (page) => {
  await page.locator("#open-rules").click();
  await page.getByLabel("Drops").selectOption("alternate");
  await page.getByRole("combobox", { name: "Goals" }).selectOption("advanced");
  await press(page, "Use these rules");
  await shows(page, "#turn", "Red chooses where Black’s stone goes");
  await shows(page, "#board [data-cell=c3]", "loss 17");
  await click(page, "c3");
  await shows(page, "#turn", "Black chooses where Red’s stone goes");
  for (let ply = 0; ply < 16; ply++) {
    await page.keyboard.press("Space");
    await page
      .locator("#game button")
      .nth(ply + 1)
      .waitFor();
  }
  await shows(page, "#verdict", "Black has won");
});

onPage(
  "the picker explains rules that make no sense, and offers Dao",
  "/?board=4",
  async (page) => {
    await page.locator("#open-rules").click();
    await page.getByLabel("Bar Black’s first stone").check();
    await shows(page, "#rules-description", "no centre cell");
    assert.ok(await page.locator("#rules-apply").isDisabled());
    await page.getByRole("combobox", { name: "Game" }).selectOption("dao");
    await press(page, "Use these rules");
    await isAt(page, "r..b/.rb./.br./b..r b");
    await click(page, "a1 a3");
    await isAt(page, "r..b/brb./.br./...r r");
  },
);

onPage(
  "the editor keeps the side to move and explains a bad set-up",
  "/?moves=c3+b4+c4+e4+b2+b1+d2+d1+d2-c2",
  async (page) => {
    await press(page, "Edit position");
    await page.locator("#editor").waitFor();
    await click(page, "a1");
    await shows(page, "#editor-status", "5 black stones");
    assert.ok(await page.locator("#editor-done").isDisabled());
    await click(page, "c4");
    for (const name of ["Rotate", "Mirror", "Swap colours", "Use this position"])
      await press(page, name);
    await isAt(page, "....r/.b.rb/..rr./....b/.b... r");
  },
);

onPage(
  "a shared link shows its game, and Back, Undo and Redo walk it",
  "/?goals=advanced&moves=c3+b2+d4&ply=2",
  async (page) => {
    await shows(page, "#verdict", "Black wins in");
    await press(page, "Redo");
    await shows(page, "#verdict", "Draw");
    await click(page, "a1");
    await isAt(page, "...../...b./..b../.r.../r.... b");
    await page.reload();
    await isAt(page, "...../...b./..b../.r.../r.... b");
    await page.goBack();
    await isAt(page, "...../...b./..b../.r.../..... r");
    await press(page, "Undo");
    await isAt(page, "...../...../..b../.r.../..... b");
    await page.locator("#main-line button").last().click();
    await shows(page, "#verdict", "Black has won");
  },
);

onPage("bad input is explained, stays text and is not lost", "/", async (page) => {
  const markup = "c3 <img/src=x>";
  await page.locator("#paste").fill(markup);
  await press(page, "Load");
  await shows(page, "#paste-problem", "Ply 2");
  assert.equal(await page.locator("#paste").inputValue(), markup);
  assert.equal(await page.locator("main img").count(), 0);
  await page
    .locator("#paste")
    .fill(". . . . .\n. O X . O\n. . X . .\n. X X . .\n. O . O .\nO to move");
  await press(page, "Load");
  await isAt(page, "...../.rb.r/..b../.bb../.r.r. r");
  await page.goto(`${origin}/?goals=<b>bold</b>`);
  await shows(page, "#problem", "<b>bold</b>");
});

onPage("the computer answers, and the values can be hidden", "/", async (page) => {
  await page.getByLabel("Show values").uncheck();
  await shows(page, "#verdict", "hidden");
  assert.equal(await page.locator("#board .label").count(), 0);
  await page.getByLabel("Computer plays").selectOption("red");
  await click(page, "c3");
  await page.locator("#board .stone.red").waitFor();
  await press(page, "Undo");
  await isAt(page, "...../...../...../...../..... b");
});

onPage("the computer takes over a game that was undone", "/?moves=c3+b2+d4&ply=1", async (page) => {
  await page.getByLabel("Computer plays").selectOption("red");
  await page.locator("#board .stone.red").waitFor();
  assert.equal(await page.locator("#game button").count(), 2);
});

onPage("the computer's first move cannot be undone", "/?computer=black", async (page) => {
  await page.locator("#board .stone.black").waitFor();
  assert.ok(await page.locator("#undo").isDisabled());
});

onPage("the editor follows the count of stones in the drops", "/?view=editor", async (page) => {
  await click(page, "c3");
  await press(page, "Use this position");
  await isAt(page, "...../...../..b../...../..... r");
});

onPage("a long game is pasted whole, and the rules dialog leaves it", "/", async (page) => {
  const game = "a5 e1 c5 c1 e5 a1 a4 e2 " + "a4-a3 e2-e3 a3-a4 e3-e2 ".repeat(500);
  await page.locator("#paste").focus();
  await page.keyboard.insertText(game);
  await press(page, "Load");
  await page.locator("#game button").nth(2007).waitFor();
  await page.locator("#open-rules").click();
  await page.locator("#rules-apply").click();
  await page.locator("#rules-dialog").waitFor({ state: "hidden" });
  assert.ok(page.url().includes("moves="));
});

onPage("a puzzle is solved by the best moves", "/", async (page) => {
  await press(page, "Find the win");
  await shows(page, "#verdict", /Find the win: \w+ wins in 5 plies/);
  for (const plies of [2, 4, 5]) {
    await press(page, "Best move");
    await page
      .locator("#game button")
      .nth(plies - 1)
      .waitFor();
  }
  await shows(page, "#remark", "Solved");
});

onPage(
  "the results fit a phone and link to the longest wins",
  "/?view=results&goals=advanced",
  async (page) => {
    await shows(page, "#variants", "Black wins in 25 plies");
    assert.equal(await page.locator("#variants tbody tr").count(), 18);
    await shows(page, "#opening-map [data-cell=c3]", "win 13");
    const overflows = () => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
    assert.ok(!(await overflows()));
    await page.locator("#longest a").first().click();
    await shows(page, "#verdict", "wins in 59 plies");
    assert.ok(!(await overflows()));
  },
  { viewport: { width: 360, height: 740 }, colorScheme: "dark" },
);
