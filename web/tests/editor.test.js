// The position editor.

import assert from "node:assert/strict";
import {
  applyRules,
  choose,
  click,
  EIGHT_DROPS,
  isAt,
  onPage,
  pick,
  press,
  settled,
  shows,
  textOf,
} from "./support/page.js";

const sideShown = (page) => page.locator("[name=side]:checked").inputValue();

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
    await pick(page, { movement: "knight" });
    await applyRules(page, "knight");
    assert.equal(await stones(), 2);
    await pick(page, { board: "5", movement: "king" });
    await applyRules(page, "5×5");
    await shows(page, "#notice", "Your set-up is put aside.");
    assert.equal(await stones(), 0);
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

onPage(
  "nobody is said to drop in a set-up that is already won",
  "?board=4&view=editor&setup=bbbb/..../r.../r..r+b",
  async (page) =>
    assert.equal(await textOf(page, "#editor-status"), "Black has won with a line of four."),
);

onPage(
  "the side that is ticked is the side to move",
  "?board=4&view=editor&setup=b.../..../..../...r",
  async (page) => {
    await press(page, "Swap colours");
    assert.equal(await sideShown(page), "b");
    await choose(page, page.getByLabel("Red to move"));
    await shows(page, "#editor-status", "so a black stone is next");
    assert.equal(await sideShown(page), "b");
  },
);
