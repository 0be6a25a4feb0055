// Pasting positions, games and links.

import assert from "node:assert/strict";
import {
  buttonNamed,
  choose,
  click,
  hold,
  isAt,
  onPage,
  open,
  parameter,
  paste,
  pick,
  press,
  shows,
  SMALL_GAME,
  textOf,
} from "./support/page.js";

const COMMAND_LINE = /--|teeko [a-z]|\w=|parameter|\boption\b|\(square\d\)/;

onPage("bad input is explained, stays text and is not lost", "?board=4", async (page) => {
  const markup = "c3 <img/src=x>";
  await paste(page, markup);
  await shows(page, "#paste-notes", "Ply 2");
  assert.equal(await page.locator("#paste").inputValue(), markup);
  assert.equal(await page.locator("main img").count(), 0);
  await page.locator("#paste").fill(". . . .\nr b . r\n. b . .\n. . . .");
  await buttonNamed(page, "Load").dblclick();
  await isAt(page, "..../rb.r/.b../.... b");
  assert.equal(await textOf(page, "#paste-notes"), "");
  await page.goBack();
  await isAt(page, "..../..../..../.... b");
});

onPage("other notations and marks are read, and doubts are told", "", async (page) => {
  await paste(page, "[12,16,13,11,8,7,17,14]");
  await page.locator("#notation[aria-invalid]").waitFor();
  await page.getByLabel("Notation").selectOption("numbered-from-0");
  await press(page, "Load");
  await isAt(page, "...../..rb./.rbbr/.rb../..... b");
  await page.getByLabel("Notation").selectOption("");
  await paste(page, "C2 B0 D2 B2");
  await page.locator("#notation[aria-invalid]").waitFor();
  assert.doesNotMatch(await textOf(page, "#paste-notes"), COMMAND_LINE);
  await page.getByLabel("Notation").selectOption("cs540");
  await press(page, "Load");
  await isAt(page, ".r.../...../.rbb./...../..... b");
  await page.getByLabel("Notation").selectOption("");
  await paste(page, "0 0 0 0 0\n0 0 -1 0 0\n0 1 1 0 0\n0 0 0 -1 0\n0 0 0 0 0");
  await page.locator("[name=black][aria-invalid]").waitFor();
  assert.doesNotMatch(await textOf(page, "#paste-notes"), COMMAND_LINE);
  for (const [name, mark] of Object.entries({ black: "1", red: "-1", empty: "0" }))
    await page.locator(`[name=${name}]`).fill(mark);
  await press(page, "Load");
  await isAt(page, "...../..r../.bb../...r./..... b");
});

onPage("the page's own link can be pasted, from any host", `?${SMALL_GAME}&ply=3`, async (page) => {
  await press(page, "Copy link");
  await shows(page, "#notice", "Copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await open(page, "?game=dao");
  await paste(page, "https://example.org/teeko/?board=4&moves=a1+a1");
  await shows(page, "#paste-notes", "a1 is occupied");
  assert.equal(parameter(page, "game"), "dao");
  await paste(page, ` ${link}\n`);
  await isAt(page, "..../..../..../br.b r");
  assert.equal(page.url(), link);
  await paste(page, "<https://example.org/?board=4&moves=a4>");
  await isAt(page, "b.../..../..../.... r");
  await paste(page, "Look at https://example.org/?board=4&moves=b4 and tell me");
  await isAt(page, ".b../..../..../.... r");
});

onPage("a long game is pasted whole, and the picker leaves it", "?board=4", async (page) => {
  await paste(page, "a1 b1 d1 c1 b4 a4 c4 d4 " + "a1-a2 d4-d3 a2-a1 d3-d4 ".repeat(500));
  await page.locator("#plies button").nth(2007).waitFor();
  await choose(page, page.locator("#open-rules"));
  await choose(page, page.locator("#rules-apply"));
  await page.locator("#rules-dialog").waitFor({ state: "hidden" });
  assert.equal(parameter(page, "moves").split(" ").length, 2008);
});

onPage("no refusal speaks of a command line", "?board=4", async (page) => {
  await paste(page, "5/5/5/5/5");
  await shows(page, "#paste-notes", "Rules");
  assert.doesNotMatch(await textOf(page, "body"), COMMAND_LINE);
  await pick(page, { scoring: "tournament" });
  await shows(page, "#rules-status", "5×5");
  assert.doesNotMatch(await textOf(page, "#rules-dialog"), COMMAND_LINE);
  for (const query of [
    "board=6",
    "board=9",
    "goals=advnced",
    "game=dao&drops=alternate",
    "position=c3+b2",
    "board=4&goals=square5",
    "board=4&position=bbr./bbr./rr../....+b",
  ]) {
    await open(page, `?${query}`);
    await page.locator("#problem").waitFor();
    assert.doesNotMatch(await textOf(page, "#problem"), COMMAND_LINE);
  }
});

onPage(
  "a link may give its game in any form",
  "?board=4&position=rbbr/4/4/brrb&turn=red&moves=D4D3&notation=standard",
  async (page) => {
    await isAt(page, "rbb./...r/..../brrb b");
    await press(page, "Best move");
    await page.locator("#plies button").nth(1).waitFor();
    assert.equal(parameter(page, "position"), "rbbr/..../..../brrb r");
    assert.equal(parameter(page, "turn"), null);
  },
);

onPage(
  "a doubt about a link's game is told beside what was left out of the link",
  "?board=4&rules=advanced&moves=C2+C1",
  (page) => shows(page, "#notice", /“rules=advanced”.*could be CS 540/),
);

onPage("what the page copied is read back as it was meant", "?board=4", async (page) => {
  await paste(page, "C2 C1");
  await press(page, "Read it as “CS 540");
  await shows(page, "#notice", "Read as “CS 540");
  assert.equal(parameter(page, "moves"), "c2 c3");
  await press(page, "Copy game", "New game");
  await paste(page, await page.evaluate(() => navigator.clipboard.readText()));
  await isAt(page, "..../..r./..b./.... b");
});

onPage("a link's doubt offers the other reading", "?board=4&moves=C2+C1", async (page) => {
  await press(page, "Read it as “CS 540");
  await isAt(page, "..../..r./..b./.... b");
});

onPage("a colour that contradicts the marks is refused", "?board=4", async (page) => {
  await page.locator("[name=black]").fill("r");
  await page.locator("[name=red]").fill("b");
  await paste(page, "brrb/..../..../rbbr red to move");
  await shows(page, "#paste-notes .problem", "could be either side");
});

onPage("a short game that names its sides keeps its moves", "?board=4", async (page) => {
  await paste(page, "Black: c3\nRed: b2\nBlack: a1");
  await isAt(page, "..../..b./.r../b... r");
  assert.equal(parameter(page, "moves"), "c3 b2 a1");
});

onPage("the end of a sentence is no part of a pasted link", "?board=4", async (page) => {
  await paste(page, "Look: https://example.org/?board=4&moves=a4&goals=advanced.");
  await isAt(page, "b.../..../..../.... r");
  await paste(page, "Or https://example.org/?board=4&position=.b../..../..../....");
  await isAt(page, ".b../..../..../.... r");
});

onPage("marks from an earlier text are pointed out", "?board=4", async (page) => {
  await page.locator("[name=black]").fill("r");
  await page.locator("[name=red]").fill("b");
  await paste(page, "b.../..../..../...r");
  await isAt(page, "r.../..../..../...b b");
  await shows(page, "#notice", "your own marks: r, b");
  await press(page, "Read it without them");
  await isAt(page, "b.../..../..../...r b");
  await page.locator("[name=black]").fill("1");
  await page.locator("[name=red]").fill("2");
  await paste(page, ".b../..../..../...r");
  await shows(page, "body", "your own marks: 1, 2");
  await press(page, "Read it without them");
  await isAt(page, ".b../..../..../...r b");
});

onPage("a warning about a pasted game goes with that game", "?board=4", async (page) => {
  await paste(page, "C2 C1");
  await shows(page, "#paste-notes", "CS 540");
  await press(page, "Undo");
  await shows(page, "#paste-notes", "CS 540");
  await press(page, "New game");
  assert.equal(await textOf(page, "#paste-notes"), "");
});

onPage("a game that no link can hold is refused in words", "?board=4&moves=a4", async (page) => {
  await paste(page, "a1 b1 d1 c1 b4 a4 c4 d4 " + "a1-a2 d4-d3 a2-a1 d3-d4 ".repeat(3000));
  await shows(page, "#paste-notes", "about 5,000 plies");
  assert.equal(parameter(page, "moves"), "a4");
});

onPage("a link is loaded whole or not at all", "?board=4&moves=a4", async (page) => {
  const link = "https://example.org/?board=4&moves=c3";
  for (const [text, reason] of [
    [`see ${link} b2 d4`, "outside its link"],
    [`${link}\nb2`, "outside its link"],
    [`${link} ${link}+b2`, "more than one link"],
    [`Compare ${link} with ${link}+b2`, "more than one link"],
    [`${link}&fen=8/8`, "another site"],
    ["https://example.org/forum.php?board=4", "holds no game"],
  ]) {
    await paste(page, text);
    await shows(page, "#paste-notes", reason);
    assert.equal(parameter(page, "moves"), "a4");
  }
});

onPage("a text is loaded while the computer thinks", "?board=4&computer=red", async (page) => {
  await page.locator("#paste").fill("b2 c3 d4");
  const releaseMove = await hold(page, "move");
  await click(page, "a1");
  const releaseText = await hold(page, "read");
  await press(page, "Load");
  await releaseMove();
  await page.waitForURL(/moves=a1\+/);
  await releaseText();
  await shows(page, "#notice", "The computer waits");
  assert.deepEqual([parameter(page, "moves"), parameter(page, "computer")], ["b2 c3 d4", null]);
});

onPage(
  "Copy game copies the moves that were undone too",
  "?board=4&moves=a1+b2&ply=1",
  async (page) => {
    await press(page, "Copy game");
    await shows(page, "#notice", "Copied");
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "a1 b2");
  },
);
