// Studying a game: side lines, the arrow keys and mistakes.

import assert from "node:assert/strict";
import {
  applyRules,
  cell,
  choose,
  click,
  isAt,
  isInSight,
  onPage,
  onPhone,
  open,
  parameter,
  pick,
  press,
  settled,
  shows,
  SMALL_GAME,
  textOf,
} from "./support/page.js";

const linesIn = (page) => ["moves", "lines", "line"].map((name) => parameter(page, name));

onPhone(
  "a different move starts a side line, which can be left, kept or deleted",
  "?moves=c3+a1+b3+a2+d3+e5&ply=1",
  async (page) => {
    const game = "c3 a1 b3 a2 d3 e5";
    await click(page, "c4 b2");
    assert.deepEqual(linesIn(page), [game, "1:c4 b2", "1"]);
    await page.reload();
    await isAt(page, "...../..r../..b../.b.../..... r");
    assert.equal(await page.locator("#plies button").count(), 6);
    await shows(page, "#lines [aria-current]", "b2");
    await press(page, "Back to the game", "Redo");
    await isAt(page, "...../...../..b../...../r.... b");

    await press(page, "Undo");
    await click(page, "c4 d2");
    assert.deepEqual(linesIn(page), [game, "1:c4 b2,1:c4 d2", "2"]);
    await press(page, "Keep this line");
    assert.deepEqual(linesIn(page), ["c3 c4 d2", "2:b2,1:a1 b3 a2 d3 e5", null]);
    await choose(page, page.locator("#lines button").first());
    await isAt(page, "...../..r../..b../.b.../..... r");
    await press(page, "Delete this line");
    assert.deepEqual(linesIn(page), ["c3 c4 d2", "1:a1 b3 a2 d3 e5", null]);
    await press(page, "New game");
    assert.deepEqual(linesIn(page), [null, null, null]);
  },
);

onPage("a game in play is one line", `?${SMALL_GAME}&computer=red`, async (page) => {
  await press(page, "Resign", "Undo");
  await click(page, "d2");
  await page.waitForURL(/d2\+/);
  assert.match(parameter(page, "moves"), /^a1 b1 d1 c1 b4 a4 d2 \w\d$/);
  assert.deepEqual([parameter(page, "lines"), parameter(page, "ending")], [null, null]);
});

onPhone("a refutation brings the board into sight", "?moves=c3+b4+c4+e4", async (page) => {
  await press(page, "Show the refutation");
  assert.ok(await isInSight(page, "#board"));
});

onPage(
  "other rules keep the line on the board",
  `?${SMALL_GAME}&lines=8:a1-b2,8:a1-a2&line=2`,
  async (page) => {
    await pick(page, { movement: "orthogonal" });
    await applyRules(page, "orthogonal");
    await shows(page, "#notice", "without 2 other lines");
    assert.deepEqual(linesIn(page), ["a1 b1 d1 c1 b4 a4 c4 d4 a1-a2", null, null]);
  },
);

onPage(
  "the arrow keys step through the game, except on the board",
  `?${SMALL_GAME}&computer=red`,
  async (page) => {
    for (const key of ["ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowRight"])
      await page.keyboard.press(key);
    await shows(page, "#announcements", "Ply 5: Black plays b4");
    for (const place of [cell(page, "b2"), page.locator("#paste")]) await place.press("ArrowLeft");
    // Actions run in order, so a step from either key above would come before this one.
    await page.locator("#new-game").press("ArrowRight");
    await page.waitForURL(/ply=6/);
  },
);

onPage(
  "each mistake shows what refutes it and what was right",
  "?moves=c3+b4+c4+e4&ply=0",
  async (page) => {
    assert.ok(await page.locator("#previous-mistake").isDisabled());
    await press(page, "Next mistake");
    await shows(page, "#grade", /^Ply 2: Red’s b4 turns a draw into a loss/);
    await press(page, "Next mistake", "Next mistake");
    await shows(page, "#grade", /^Ply 4.*c2 was better. The refutation is c2/);
    assert.ok(await page.locator("#next-mistake").isDisabled());
    await press(page, "Show the refutation");
    assert.match(parameter(page, "lines"), /^4:c2 \w\d \w\d$/);
    await press(page, "Redo", "Redo");
    await shows(page, "#verdict", "Black has won");
    await press(page, "Previous mistake", "Show c2 instead");
    await isAt(page, "...../.rb../..b../..r../..... b");
    await shows(page, "#verdict", "Draw");
    await press(page, "Previous mistake");
    assert.match(await textOf(page, "#grade"), /^Ply 3/);
    assert.equal(parameter(page, "moves"), "c3 b4 c4 e4");
    await open(page, "?moves=c3+b4+c4+e4&values=off");
    await settled(page);
    assert.doesNotMatch(await textOf(page, "#history"), /mistake|Show/);
  },
);
