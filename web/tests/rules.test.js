// The rules picker, and links to rules.

import assert from "node:assert/strict";
import {
  applyRules,
  buttonNamed,
  cell,
  choose,
  click,
  hold,
  isAt,
  onPage,
  open,
  parameter,
  pick,
  press,
  shows,
  SMALL_GAME,
  textOf,
} from "./support/page.js";

onPage("an alternate-drop game says whose choice each drop is", "?board=4", async (page) => {
  await pick(page, { board: "5", drops: "alternate" });
  await choose(page, page.getByLabel("Advanced"));
  await applyRules(page, "Advanced Teeko, 5×5, alternate drops");
  await shows(page, "#turn", "Red chooses where Black’s stone goes");
  await shows(page, "#board [data-cell=c3]", "loss 17");
  await click(page, "c3");
  await shows(page, "#turn", "Black chooses where Red’s stone goes");
  for (let ply = 0; ply < 16; ply++) await page.keyboard.press("b");
  await shows(page, "#verdict", "Black has won");
});

onPage("the picker explains rules that make no sense, and offers Dao", "?board=4", async (page) => {
  await pick(page, {});
  await choose(page, page.getByLabel("Bar Black’s first stone"));
  await shows(page, "#rules-status", "no centre cell");
  assert.ok(await page.locator("#rules-apply").isDisabled());
  await page.locator("select[name=game]").selectOption("dao");
  await applyRules(page, "Dao");
  await click(page, "a1 a3");
  await isAt(page, "r..b/brb./.br./...r r");
});

onPage(
  "the picker draws every goal, and takes a drawn one with an empty cell",
  "?board=4",
  async (page) => {
    await pick(page, {});
    assert.equal(await page.locator(".tile").count(), 9);
    assert.equal(await page.locator(".tile:has(.picture)").count(), 9);
    await choose(page, page.getByText("Draw your own goal"));
    const draw = (name) => choose(page, page.locator(`#pad [data-name=${name}]`));
    for (const name of ["b4", "c4", "d4"]) await draw(name);
    await shows(page, "#rules-status", "needs 1 more stone");
    for (const name of ["c3", "b3", "b3"]) await draw(name);
    await applyRules(page, "chosen goals");
    assert.equal(parameter(page, "goals"), "line,square2,xxx/ox.");
    assert.equal(await page.locator("#guide-goals .gap").count(), 1);
    await click(page, "a4 a1 b4 b1 c4 d2 b3");
    assert.equal(await textOf(page, "#verdict"), "Black has won with a drawn shape");
    await pick(page, {});
    await shows(page, ".tile:has(:checked)", "Your own shape");
  },
);

onPage(
  "other rules keep what is still legal, and say what is not",
  `?${SMALL_GAME}+a1-b2+d4-d3`,
  async (page) => {
    await pick(page, { drops: "alternate" });
    await applyRules(page, "alternate");
    assert.match(parameter(page, "moves"), /d4-d3$/);
    assert.ok(await page.locator("#notice").isHidden());
    await pick(page, { movement: "orthogonal" });
    await shows(page, "#rules-status", /a1 cannot move to b2.*after 8 plies/);
    await applyRules(page, "orthogonal");
    assert.equal(parameter(page, "moves"), "a1 b1 d1 c1 b4 a4 c4 d4");
    await shows(page, "#notice", "after 8 plies");
    await choose(page, page.locator("#notice").getByText("Go back"));
    await isAt(page, "rbb./...r/.b../.rrb b");
    await pick(page, { game: "dao" });
    await applyRules(page, "Dao");
    await shows(page, "#notice", "Your game is put aside.");
    await isAt(page, "r..b/.rb./.br./b..r b");
  },
);

onPage(
  "other rules keep a position in any notation, and another board starts clean",
  "?board=4&view=results&position=4/4/1r2/b3",
  async (page) => {
    await pick(page, { movement: "knight" });
    await applyRules(page, "knight");
    assert.equal(parameter(page, "position"), "..../..../.r../b... b");
    await pick(page, { board: "5", movement: "king" });
    await applyRules(page, "5×5");
    assert.equal(parameter(page, "position"), null);
  },
);

onPage(
  "the guide, the editor and the results say who chooses",
  "?board=4&drops=alternate",
  async (page) => {
    await shows(page, "#guide-turns", "The choosers are Red, Black");
    await press(page, "Edit position");
    await shows(page, "#editor-status", "Red chooses where Black’s stone goes");
    await open(page, "?board=4&drops=alternate&view=results");
    await shows(page, "#opening-verdict", "Red chooses where Black’s stone goes");
  },
);

onPage(
  "a first stone on a barred centre is remarked on",
  "?no-centre&view=editor",
  async (page) => {
    await click(page, "c3");
    await shows(page, "#editor-status", "cannot arise");
    await press(page, "Use this position");
    await shows(page, "#remark", "cannot arise");
  },
);

onPage(
  "a word on what was lost outlasts the computer's reply",
  `?${SMALL_GAME}+a1-b2&computer=black`,
  async (page) => {
    await pick(page, { movement: "orthogonal" });
    await applyRules(page, "orthogonal");
    await shows(page, "#turn", "Your turn");
    assert.match(await textOf(page, "#notice"), /after 8 plies/);
  },
);

onPage(
  "the picker says that it is waiting, and applies its rules once answered",
  "?board=4",
  async (page) => {
    const release = await hold(page, "rules");
    await pick(page, { movement: "knight" });
    await shows(page, "#rules-status", "Waiting");
    await press(page, "Use these rules");
    await release();
    await shows(page, "#rules-title", "knight");
  },
);

onPage("the old verdict never stands under new rules", "?board=4", async (page) => {
  const release = await hold(page, "review");
  await pick(page, { game: "dao" });
  await choose(page, buttonNamed(page, "Use these rules"));
  await shows(page, "#rules-title", "Dao");
  assert.equal(await textOf(page, "#verdict"), "Solving these rules…");
  assert.equal(await page.locator("#board .label, #moves button").count(), 0);
  await page.locator("#busy").waitFor();
  await release();
  await shows(page, "#verdict", "Draw");
});

onPage(
  "the second half of a double click presses nothing else",
  "?board=4&values=off&moves=a4",
  async (page) => {
    await pick(page, {});
    await shows(page, "#rules-status", "Standard");
    const { x, y, width, height } = await page.locator("#rules-apply").boundingBox();
    const point = [x + width - 4, y + height / 2];
    await page.mouse.click(...point);
    await page.locator("#rules-dialog").waitFor({ state: "hidden" });
    // Wherever the layout has put the board, a cell is now under the pointer.
    await cell(page, "b2").evaluate(
      (cell, [x, y]) =>
        Object.assign(cell.style, {
          position: "fixed",
          left: `${x - 30}px`,
          top: `${y - 30}px`,
          width: "60px",
          height: "60px",
        }),
      point,
    );
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await page.locator("#paste").focus();
    await click(page, "d4");
    assert.equal(parameter(page, "moves"), "a4 d4");
  },
);

onPage("a link is never silently read as other rules", "?goal=advanced&moves=c3", async (page) => {
  await shows(page, "#problem", "“goal”");
  assert.ok(await page.locator("#explorer").isHidden());
  await choose(page, page.locator("#to-results"));
  await press(page, "Read it as “goals”");
  await shows(page, "#verdict", "Black wins in 12 plies");
  await open(page, "?gaols=advanced");
  await shows(page, "#problem", "Read it as “goals”");
  await open(page, "?goals=advanced&no-center");
  await shows(page, "#rules-title", "centre barred");
  await shows(page, "#verdict", "Draw");
  assert.match(await page.locator("#board .barred").getAttribute("aria-label"), /^c3.*barred/);
  await open(page, "?board=4&board=5");
  await shows(page, "#problem", "“board” twice");
  await open(page, "?board=4&variant=dao&computer=green&fbclid=1");
  await shows(page, "#notice", "“variant=dao”, “computer=green” in this link");
  await open(page, "?goals=<b>bold</b>");
  await shows(page, "#problem", "<b>bold</b>");
  await open(page, "?board=4&moves=a1+b1+a1");
  await press(page, "Keep what is legal");
  await isAt(page, "..../..../..../br.. b");
});

onPage(
  "a link sets the movement, the marks and the level",
  "?board=4&movement=knight&position=..../..../..../xo..&marks=o,x&computer=red&level=hard",
  async (page) => {
    await shows(page, "#rules-title", "4×4, knight moves");
    await isAt(page, "..../..../..../rb.. b");
    assert.equal(await textOf(page, "#open-computer"), "Computer: Red, hard");
  },
);
