// "Find the win".

import assert from "node:assert/strict";
import {
  choose,
  click,
  isAt,
  isInSight,
  onPage,
  onPhone,
  open,
  parameter,
  press,
  settled,
  shows,
  textOf,
} from "./support/page.js";

/** Black wins by moving the stone on b2, or the one on d2. */
const WIN_IN_3 = "?position=...../.rb.r/..b../.b.b./.r.r.+b&puzzle=on&values=off&computer=red";
/** Black wins with d1. */
const WIN_IN_1 = "?board=4&position=rr../..../r.../bbb.+b&puzzle=on&values=off&computer=red";

async function playBestToTheEnd(page) {
  while (!(await textOf(page, "#turn")).includes("won")) {
    await press(page, "Best move");
    await shows(page, "#turn", /Your turn|won/);
  }
}

onPhone("a puzzle has a chosen length, and a next one", "?board=4", async (page) => {
  await press(page, "Find the win");
  await shows(page, "#verdict", /Find the win: \w+ wins in 5 plies/);
  assert.ok((await isInSight(page, "#puzzle-actions")) && (await isInSight(page, "#board")));
  const length = page.getByLabel("Length of the puzzle");
  await length.selectOption("3");
  await shows(page, "#verdict", "wins in 3 plies");
  await page.reload();
  await settled(page);
  const first = parameter(page, "position");
  // Chance may give the same position again.
  for (let tries = 0; tries < 5 && parameter(page, "position") === first; tries++)
    await press(page, "Next puzzle");
  assert.notEqual(parameter(page, "position"), first);
  await shows(page, "#verdict", "wins in 3 plies");
  await press(page, "New game");
  await shows(page, "#verdict", "Draw");
});

onPage("a length that the rules lack is refused", "?game=dao", async (page) => {
  await press(page, "Find the win");
  const length = page.getByLabel("Length of the puzzle");
  const before = await length.inputValue();
  await length.selectOption("31");
  await shows(page, "#notice", "no win in 31 plies");
  assert.equal(await length.inputValue(), before);
});

onPage("a hint names the stone or the column, and is remembered", WIN_IN_3, async (page) => {
  await press(page, "Hint");
  await page.reload();
  await shows(page, "#remark", "move the stone on b2");
  assert.equal(await page.locator("#board .hinted").getAttribute("data-cell"), "b2");
  await click(page, "d2 c2");
  await shows(page, "#turn", "Your turn");
  assert.equal(await textOf(page, "#remark"), "Right. Keep going.");
  await open(page, WIN_IN_1);
  await press(page, "Hint");
  await shows(page, "#remark", "drop in column d");
  await click(page, "d1");
  await shows(page, "#remark", "Solved with a hint.");
});

onPage("only a win that the user found counts as solved", WIN_IN_1, async (page) => {
  await shows(page, "#announcements", "Black on a1, b1, c1. Red on a2, a4, b4. Find the win");
  await click(page, "d1");
  await shows(page, "#announcements", "Solved.");
  await choose(page, page.getByLabel("Show values"));
  await shows(page, "#remark", "Solved.");
  await open(page, WIN_IN_1);
  await press(page, "Best move");
  await shows(page, "#remark", "does not count");
  await press(page, "Undo");
  await click(page, "d1");
  await shows(page, "#remark", "does not count");
  await open(page, WIN_IN_1);
  for (const isShown of [true, false]) await page.getByLabel("Show values").setChecked(isShown);
  await click(page, "d1");
  await shows(page, "#remark", "does not count");
});

onPage(
  "a puzzle judges each move afresh, and keeps its answer",
  "?position=...../.rb.r/..b../...../.....+b&puzzle=on&values=off&computer=red",
  async (page) => {
    await click(page, "a1");
    await shows(page, "#announcements", "a1 lets the win slip");
    await shows(page, "#turn", "Your turn");
    await press(page, "Undo");
    await click(page, "d4");
    await shows(page, "#remark", "d4 still wins, but it takes longer");
    assert.equal(await textOf(page, "#verdict"), "Find the win for Black");
    for (const part of ["#history", "#announcements"])
      assert.doesNotMatch(await textOf(page, part), /better|best|\?/);
    assert.doesNotMatch(await page.locator("#plies").innerHTML(), /better|best|slower/);
    await shows(page, "#turn", "Your turn");
    await playBestToTheEnd(page);
    await shows(page, "#plies", "d4?!");
  },
);

onPage("a double click sets one puzzle", "?board=4&moves=a4", async (page) => {
  await page.locator("#puzzle").dblclick();
  await shows(page, "#verdict", "Find the win");
  // Actions run in order, so a second puzzle would be set before this runs.
  await page.keyboard.press("b");
  await page.waitForURL(/moves=/);
  await page.evaluate(() => history.go(-2));
  await isAt(page, "b.../..../..../.... r");
});

onPage(
  "a puzzle says what it puts aside, and Space plays nothing",
  "?board=4&moves=a4",
  async (page) => {
    await press(page, "Find the win");
    await shows(page, "#notice", "Your game is put aside.");
    const position = parameter(page, "position");
    await page.keyboard.press("Space");
    // Actions run in order, so whatever Space did would come before this.
    await press(page, "Hint");
    assert.deepEqual([parameter(page, "position"), parameter(page, "moves")], [position, null]);
  },
);

onPhone("only one move holds a drawn puzzle", "?board=4", async (page) => {
  await press(page, "Hold the draw", "Next puzzle");
  await shows(page, "#verdict", "Hold the draw: only one move");
  assert.ok(await page.getByLabel("Length of the puzzle").isHidden());
  const puzzle = page.url();
  await choose(page, page.getByLabel("Show values"));
  const [right, wrong] = await Promise.all(
    ["draw", "loss"].map((kind) => page.locator(`#moves .${kind}`).allInnerTexts()),
  );
  assert.equal(right.length, 1);
  const cellsOf = (chip) => chip.split(/\s/)[0].replace("-", " ");
  await open(page, puzzle);
  await click(page, cellsOf(wrong[0]));
  await shows(page, "#remark", "loses. Undo it");
  await shows(page, "#turn", /Your turn|lost/);
  await press(page, "Undo");
  await click(page, cellsOf(right[0]));
  await shows(page, "#remark", /^Solved: .* holds the draw/);
});
