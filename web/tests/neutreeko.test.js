// A game with three stones a side, which the page knows only from the engine's description.

import assert from "node:assert/strict";
import {
  applyRules,
  click,
  isAt,
  onPage,
  parameter,
  paste,
  pick,
  press,
  shows,
  textOf,
} from "./support/page.js";

const START = ".r.r./..b../...../..r../.b.b. b";
const LONGEST_WIN = "br.b./..r../.b.../...../r.... b";

onPage("Neutreeko is picked, explained, played and left again", "?board=4", async (page) => {
  await pick(page, { game: "neutreeko" });
  await shows(page, "#rules-description", "Black starts on b1 d1 c4");
  assert.ok(await page.locator("#rule-options").isHidden());
  await applyRules(page, "Neutreeko");
  assert.equal(new URL(page.url()).search, "?game=neutreeko");
  await isAt(page, START);
  await shows(page, "#verdict", "Draw");
  assert.ok(await page.locator("#guide-aim").isVisible());
  await shows(page, "#guide-aim", "your three stones");
  assert.doesNotMatch(await textOf(page, "#guide-turns"), /diagonal|corner|drop/);
  assert.equal(await textOf(page, "#guide-goals"), "Line of three");
  assert.equal(await page.locator("#guide-goals .black").count(), 6);

  await click(page, "b1 b2");
  await shows(page, "#notice", "b1 cannot move to b2: a stone slides");
  await click(page, "c4 e4");
  await shows(page, "#verdict", "Red wins in 1 ply");
  await shows(page, "#grade", /b1-c1|d1-c1/);
  await press(page, "Best move");
  assert.equal(await textOf(page, "#verdict"), "Red has won with a line of three");
  assert.equal(await page.locator("#board .winning").count(), 3);

  await press(page, "New game");
  await pick(page, { game: "teeko", board: "4" });
  await shows(page, "#rules-status", "Standard Teeko, 4×4");
  assert.equal(await page.locator(".tile", { hasText: "Your own shape" }).count(), 0);
  await applyRules(page, "Standard Teeko");
  assert.match(await page.locator("#guide-aim").textContent(), /your four stones/);
});

onPage(
  "Neutreeko has a computer, pasting, an editor and puzzles",
  "?game=neutreeko&computer=black",
  async (page) => {
    await shows(page, "#turn", "Your turn: move a red stone");
    assert.match(parameter(page, "moves"), /^[bd]1-c1$/);
    await press(page, /^Computer/, "Stop the computer");

    await paste(page, "b1-b2");
    await shows(page, "#paste-notes", "as far as it can");
    await paste(page, LONGEST_WIN);
    await shows(page, "#verdict", "Black wins in 51 plies");

    await press(page, "Edit position");
    await click(page, "e1");
    await shows(page, "#editor-status", "4 black");
    await click(page, "e1 a5");
    await shows(page, "#editor-status.problem", "2 black");
    assert.ok(await page.locator("#editor-done").isDisabled());
    await click(page, "a5");
    await press(page, "Swap colours", "Use this position");
    await isAt(page, "rb.r./..b../.r.../...../b.... r");
    await shows(page, "#verdict", "Red wins in 51 plies");

    await press(page, "Find the win");
    await shows(page, "#verdict", /Find the win: \w+ wins in 5 plies/);
    assert.equal(parameter(page, "game"), "neutreeko");
  },
);

onPage("Neutreeko has results and a proof", "?game=neutreeko&view=results", async (page) => {
  assert.equal(await textOf(page, "#opening-heading"), "Neutreeko");
  assert.equal(await page.locator("#opening-moves button").count(), 14);
  for (const opening of [/b1-c1\s+draw/, /b1-a2\s+loss 10/, /c4-a2\s+loss 2/])
    await shows(page, "#opening-moves button", opening);
  await shows(page, "#longest", "wins in 51 plies");
  await shows(page, "#histogram li", /^Draw104,660$/);
  await press(page, "Prove these rules");
  await shows(page, "#proof-status.proved", "Proved for Neutreeko");
  await press(page, /^b1-b4/);
  await shows(page, "#verdict", "Red wins in 21 plies");
});
