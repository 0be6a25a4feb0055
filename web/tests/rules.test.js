// The rules picker, links to rules, and the editor.

import assert from "node:assert/strict";
import {
  applyRules,
  buttonNamed,
  cell,
  choose,
  click,
  EIGHT_DROPS,
  hold,
  isAt,
  onPage,
  open,
  parameter,
  pick,
  press,
  settled,
  shows,
  SMALL_GAME,
  textOf,
} from "./support/page.js";

const sideShown = (page) => page.locator("[name=side]:checked").inputValue();

onPage("an alternate-drop game says whose choice each drop is", "?board=4", async (page) => {
  await pick(page, { board: "5", drops: "alternate" });
  await page.getByLabel("Advanced").check();
  await applyRules(page, "Advanced Teeko, 5×5, alternate drops");
  await shows(page, "#turn", "Red chooses where Black’s stone goes");
  await shows(page, "#board [data-cell=c3]", "loss 17");
  await click(page, "c3");
  await shows(page, "#turn", "Black chooses where Red’s stone goes");
  for (let ply = 0; ply < 16; ply++) await page.keyboard.press("Space");
  await shows(page, "#verdict", "Black has won");
});

onPage("the picker explains rules that make no sense, and offers Dao", "?board=4", async (page) => {
  await pick(page, {});
  await page.getByLabel("Bar Black’s first stone").check();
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
    await page.getByText("Draw your own goal").click();
    const draw = (name) => page.locator(`#pad [data-name=${name}]`).click();
    for (const name of ["b4", "c4", "d4"]) await draw(name);
    await shows(page, "#rules-status", "needs exactly four stones, not 3");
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
    await page.locator("#notice").getByText("Undo").click();
    await isAt(page, "rbb./...r/.b../.rrb b");
    await pick(page, { game: "dao" });
    await applyRules(page, "Dao");
    await shows(page, "#notice", "only its position is kept");
    await isAt(page, "rbb./...r/.b../.rrb b");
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

onPage("the old verdict never stands under new rules", "?board=4", async (page) => {
  const release = await hold(page, "review");
  await pick(page, { game: "dao" });
  await buttonNamed(page, "Use these rules").click();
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
  await press(page, "Read it as “goals”");
  await shows(page, "#verdict", "Black wins in 12 plies");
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
  "the editor keeps the side to move and explains a bad set-up",
  `?moves=${EIGHT_DROPS}+d2-c2`,
  async (page) => {
    await press(page, "Edit position");
    await click(page, "a1");
    await shows(page, "#editor-status", "5 black stones");
    assert.ok(await page.locator("#editor-done").isDisabled());
    await click(page, "c4");
    await press(page, "Rotate", "Mirror");
    assert.equal(await sideShown(page), "r");
    await press(page, "Swap colours", "Use this position");
    await isAt(page, "....r/.b.rb/..rr./....b/.b... b");
  },
);

onPage(
  "the editor follows the count of stones, until a side is chosen",
  "?board=4&view=editor",
  async (page) => {
    await click(page, "a1");
    assert.equal(await sideShown(page), "r");
    await click(page, "d1 b4 c4");
    await choose(page, page.getByLabel("Red stone"));
    await click(page, "b1 c1 a4");
    assert.equal(await sideShown(page), "r");
    await choose(page, page.getByLabel("Red to move"));
    await click(page, "d4");
    await press(page, "Use this position");
    await isAt(page, "rbbr/..../..../brrb r");
  },
);

onPage(
  "a set-up outlasts a reload, Back, another view and other rules",
  "?board=4&view=editor",
  async (page) => {
    const stones = () => page.locator("#editor-board .stone").count();
    await click(page, "a1 d4 b2");
    await page.reload();
    await settled(page);
    assert.equal(await stones(), 3);
    await page.goBack();
    await page.locator("#editor-board [data-cell=b2] .stone").waitFor({ state: "detached" });
    assert.equal(await stones(), 2);
    assert.match(await page.locator("#to-results").getAttribute("href"), /setup=/);
    await pick(page, { board: "5" });
    await applyRules(page, "5×5");
    assert.equal(parameter(page, "setup"), "...../...b./...../...../b....");
    await click(page, "e5");
    await pick(page, { board: "4" });
    await applyRules(page, "4×4");
    await shows(page, "#notice", "loses 1 stone");
    assert.equal(await stones(), 2);
  },
);

onPage(
  "two goals at once get advice that can be followed",
  "?board=4&view=editor&setup=bbbb/..../..../rrrr",
  async (page) => {
    for (const side of ["Red to move", "Black to move"]) {
      await choose(page, page.getByLabel(side));
      await settled(page);
      assert.match(
        await textOf(page, "#editor-status"),
        /^Both sides have won.*move one of the winning stones/,
      );
    }
  },
);
