// A small screen with touch, in the hands of a newcomer.

import assert from "node:assert/strict";
import {
  applyRules,
  cell,
  choose,
  click,
  computerHasDropped,
  EIGHT_DROPS,
  isAt,
  isInSight,
  onPage,
  onPhone,
  open,
  paste,
  PHONE,
  pick,
  press,
  settled,
  shows,
  SMALL_GAME,
  textOf,
} from "./support/page.js";

/** Checks that nothing is wider than the screen, and that no text is small. */
async function assertLegible(page) {
  const { overflows, small } = await page.evaluate(() => ({
    overflows: document.documentElement.scrollWidth > 360,
    small: [...document.querySelectorAll("body *")]
      .filter(
        (element) =>
          element.checkVisibility() && parseFloat(getComputedStyle(element).fontSize) < 13,
      )
      .map((element) => element.textContent.trim())
      .filter(Boolean),
  }));
  assert.deepEqual({ overflows, small }, { overflows: false, small: [] });
}

onPhone("a newcomer is told the aim, and plays the computer in two taps", "", async (page) => {
  assert.equal(await page.locator("#guide-goals .picture").count(), 3);
  assert.ok((await isInSight(page, "#guide-goals")) && (await isInSight(page, "#guide-play")));
  assert.match(await textOf(page, "#guide"), /win 13 means[^]*A ply is/);
  await assertLegible(page);
  await choose(page, page.locator("#guide-play"));
  await press(page, "Start a new game");
  await click(page, "c3");
  await computerHasDropped(page);
  assert.ok((await isInSight(page, "#table")) && (await isInSight(page, "#verdict-card")));
});

onPhone("a drag may end anywhere in a cell", `?${SMALL_GAME}`, async (page) => {
  const [from, to] = [await cell(page, "a1").boundingBox(), await cell(page, "b2").boundingBox()];
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x: from.x + 30, y: from.y + 30 });
  await touch("touchMove", { x: to.x + 30, y: to.y + 30 });
  await touch("touchMove", { x: to.x + to.width - 2, y: to.y + 2 });
  await touch("touchEnd");
  await isAt(page, "rbbr/..../.b../.rrb r");
});

onPhone(
  "the history names the better move, and stays under the finger",
  `?moves=${EIGHT_DROPS}${"+b2-a2+e4-e5+a2-b2+e5-e4".repeat(8)}`,
  async (page) => {
    assert.match(await textOf(page, "#plies"), /\?\?\s*best \w\d/);
    for (const ply of [39, 36, 2, 20, 1]) {
      const chip = page.locator("#plies button").nth(ply - 1);
      await chip.scrollIntoViewIfNeeded();
      const before = await chip.boundingBox();
      await choose(page, chip);
      await page.locator(`#plies [aria-current][aria-label^="Ply ${ply}:"]`).waitFor();
      assert.ok(Math.abs((await chip.boundingBox()).y - before.y) <= 1, `ply ${ply}`);
    }
    await assertLegible(page);
  },
);

onPhone("refusals and remarks are in sight", `?${SMALL_GAME}`, async (page) => {
  await paste(page, "a1 a1");
  await shows(page, "#paste-notes", "occupied");
  assert.ok(await isInSight(page, "#paste-notes .problem"));
  await paste(page, "B3 C3 B2");
  await isAt(page, "..../.br./.b../.... r");
  assert.ok(await isInSight(page, "#paste-notes .doubt"));
  await press(page, "Find the win");
  await shows(page, "#remark", "You are");
  assert.ok((await isInSight(page, "#remark")) && (await isInSight(page, "#board")));
  await press(page, "Dismiss", "Edit position", "Clear");
  await click(page, "a4 b4");
  assert.match(await textOf(page, "#editor-status"), /cannot arise/);
  assert.ok(await isInSight(page, "#editor-status"));
  await assertLegible(page);
  await pick(page, { scoring: "tournament" });
  await shows(page, "#rules-status", "5×5 board");
  assert.ok(await isInSight(page, "#rules-status"));
  await assertLegible(page);
});

onPhone("the verdict is in sight however a position is reached", "?board=4", async (page) => {
  const assertInSight = async () =>
    assert.ok((await isInSight(page, "#board")) && (await isInSight(page, "#verdict-card")));
  await pick(page, { movement: "knight" });
  await applyRules(page, "knight");
  await assertInSight();
  await open(page, "?board=4&goals=standard");
  await press(page, "Just explore");
  await assertInSight();
  await open(page, `?${SMALL_GAME}`);
  await assertInSight();
  await open(page, "?board=4&view=editor&setup=b.../..../..../....");
  await press(page, "Use this position");
  await assertInSight();
});

onPhone("the board draws only the lines that stones move along", "?board=4", async (page) => {
  const lines = () =>
    page
      .locator("#board path:visible")
      .evaluateAll((paths) => paths.map((path) => path.classList[0]));
  assert.deepEqual(await lines(), ["straight", "diagonal"]);
  for (const [movement, expected] of [
    ["orthogonal", ["straight"]],
    ["knight", []],
  ]) {
    await pick(page, { movement });
    await applyRules(page, movement);
    assert.deepEqual(await lines(), expected);
  }
});

onPhone(
  "the results state the conclusion, prove it, and show the longest wins",
  "?view=results&goals=advanced",
  async (page) => {
    await shows(page, "#opening-map [data-cell=c3]", "win 13");
    await press(page, "Prove these rules");
    await shows(page, "#proof-status", /all 12,896,757 entries.*Black wins in 13 plies.*Steele/);
    await shows(page, "#variants", "16 variants: 14 draws, 2 wins for Black");
    const counts = await page
      .locator("#variants table")
      .evaluateAll((tables) => tables.map((table) => table.querySelectorAll("td").length));
    assert.deepEqual(counts, [16, 2]);
    assert.match(await textOf(page, "#histogram"), /Win in 59\s+\d/);
    assert.equal(await page.locator("#longest button").first().locator(".black, .red").count(), 8);
    await assertLegible(page);
    await choose(page, page.locator("#longest button").first());
    await shows(page, "#verdict", "wins in 59 plies");
    await page.goBack();
    await settled(page);
    await press(page, "Black wins in 25 plies");
    await shows(page, "#verdict", "Black wins in 25 plies");
  },
);

for (const [width, height] of [
  [360, 640],
  [390, 750],
])
  onPage(
    `the whole editor is in sight at ${width}×${height}`,
    `?${SMALL_GAME}`,
    async (page) => {
      await page.locator("#edit").evaluate((button) => button.scrollIntoView());
      await press(page, "Edit position");
      for (const part of ["fieldset:has([name=brush])", "#editor-board", "#editor-done"])
        assert.ok(await isInSight(page, part), part);
    },
    { ...PHONE, viewport: { width, height } },
  );

onPhone("a ply that is chosen in the history is pictured there", `?${SMALL_GAME}`, async (page) => {
  await choose(page, page.locator("#plies button").nth(1));
  await isAt(page, "..../..../..../br.. b");
  assert.equal(await page.locator("#history-position :is(.black, .red):visible").count(), 2);
});

onPage(
  "a phone on its side shows the verdict beside the board",
  `?${SMALL_GAME}`,
  async (page) => {
    for (const part of ["#turn", "#board", "#verdict-card"])
      assert.ok(await isInSight(page, part), part);
  },
  { ...PHONE, viewport: { width: 750, height: 340 } },
);

onPage(
  "labels keep to their cells on the narrowest phone",
  "?goals=advanced&moves=c3+b2",
  async (page) => {
    const widest = await page
      .locator("#board .label")
      .evaluateAll((labels) =>
        Math.max(...labels.map((label) => label.offsetWidth / label.parentElement.offsetWidth)),
      );
    assert.ok(widest > 0.5 && widest < 0.92, `${widest}`);
  },
  { ...PHONE, viewport: { width: 320, height: 640 } },
);
