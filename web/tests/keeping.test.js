// No step loses a game, a set-up or a drawing without a notice.

import assert from "node:assert/strict";
import {
  applyRules,
  choose,
  click,
  isAt,
  onPage,
  open,
  parameter,
  pick,
  press,
  settled,
  shows,
  SMALL_GAME,
} from "./support/page.js";

const GAME = "a1 b1 d1 c1 b4 a4 c4 d4";

onPage("an editor that changed nothing keeps the game", `?${SMALL_GAME}`, async (page) => {
  await press(page, "Edit position", "Use this position");
  assert.deepEqual([parameter(page, "view"), parameter(page, "moves")], [null, GAME]);
});

onPage(
  "a result is explored with its values, and says what it puts aside",
  `?${SMALL_GAME}&view=results&computer=red&values=off`,
  async (page) => {
    const back = async () => {
      await press(page, "Go back");
      await page.locator("#longest button").first().waitFor();
      assert.deepEqual([parameter(page, "moves"), parameter(page, "values")], [GAME, "off"]);
    };
    await choose(page, page.locator("#longest button").first());
    await shows(page, "#verdict", /wins in \d+ pl/);
    assert.equal(parameter(page, "computer"), null);
    await back();
    await click(page, "b2");
    await shows(page, "#notice", "Your game is put aside.");
    await back();
    await click(page, "a1");
    assert.deepEqual([parameter(page, "moves"), parameter(page, "ply")], [GAME, "1"]);
    await open(page, "?board=4&view=results&setup=b.../..../..../....");
    await click(page, "a1");
    await shows(page, "#notice", "Your set-up is put aside.");
  },
);

onPage(
  "Enter keeps a game against the computer, and a take-over says what it drops",
  `?${SMALL_GAME}`,
  async (page) => {
    const enter = async () => {
      await choose(page, page.locator("#open-computer"));
      await choose(page, page.getByLabel("Hard"));
      await page.keyboard.press("Enter");
      await settled(page);
      assert.equal(parameter(page, "level"), "hard");
    };
    await enter();
    assert.equal(parameter(page, "moves"), GAME);
    await open(page, `?${SMALL_GAME}&ply=3`);
    await enter();
    await shows(page, "#notice", "The later moves are put aside.");
    await shows(page, "#lines", "d4");
    await open(page, "?board=4&moves=a1+a2+b1+b2+c1+c3+d1");
    await enter();
    await isAt(page, "..../..../..../.... b");
  },
);

onPage("a drawn goal stays on offer when other goals are chosen", "?board=4", async (page) => {
  await pick(page, {});
  await choose(page, page.getByText("Draw your own goal"));
  for (const name of ["b4", "c4", "d4", "c3"])
    await choose(page, page.locator(`#pad [data-name=${name}]`));
  await choose(page, page.getByLabel("Advanced"));
  await shows(page, "#rules-status", "Advanced Teeko");
  await shows(page, ".tile:not(:has(:checked))", "Your own shape");
});

onPage("a game outlasts a reload in the editor", "?board=4&moves=c3+b2+d4", async (page) => {
  await press(page, "Edit position");
  await page.reload();
  await settled(page);
  await press(page, "Use this position");
  assert.equal(parameter(page, "moves"), "c3 b2 d4");
});

onPage("hidden values stay hidden", `?${SMALL_GAME}&computer=red&values=off`, async (page) => {
  await press(page, /^Computer/, "Stop the computer");
  await shows(page, "#verdict", "The values are hidden");
  await press(page, "Edit position", "Mirror", "Rotate");
  await shows(page, "#editor-status", "This position is legal.");
  await press(page, "Use this position", "Find the win");
  await shows(page, "#verdict", "Find the win");
  await press(page, "New game");
  await shows(page, "#verdict", "The values are hidden");
});

onPage("neither Back nor the title shows hidden values", "?board=4", async (page) => {
  await click(page, "a1");
  await choose(page, page.getByLabel("Show values"));
  await page.goBack();
  await isAt(page, "..../..../..../.... b");
  await shows(page, "#verdict", "The values are hidden");
  await choose(page, page.locator("h1 a"));
  await isAt(page, "...../...../...../...../..... b");
  await shows(page, "#verdict", "The values are hidden");
});

onPage(
  "a resignation is withdrawn by the same move, and says when it changes the game's line",
  "?board=4&moves=a1+c3&computer=red",
  async (page) => {
    await press(page, "Resign", "Undo");
    await click(page, "a1");
    await shows(page, "#turn", "Your turn");
    assert.deepEqual([parameter(page, "moves"), parameter(page, "ending")], ["a1 c3", null]);
    await open(page, "?board=4&moves=a1+c3&lines=0:a2+b3&line=1&computer=red");
    await press(page, "Resign");
    await shows(page, "#notice", "This line is now the game");
  },
);

onPage("a variant starts clean", "?moves=b2+c3+d4&view=results", async (page) => {
  await press(page, /Black wins in 13 plies\s✓/);
  assert.deepEqual([parameter(page, "goals"), parameter(page, "moves")], ["advanced", null]);
});

onPage(
  "a variant opens at its start, whatever position was on the board",
  "?view=results&position=...../.rb.r/..b../.bb../.r.r.+r",
  async (page) => {
    await press(page, /Black wins in 13 plies\s✓/);
    await isAt(page, "...../...../...../...../..... b");
    await shows(page, "#verdict", "Black wins in 13 plies");
    await shows(page, "#notice", "Your game is put aside.");
  },
);

onPage(
  "barring the centre takes away the stone that began there",
  "?goals=advanced&moves=c3",
  async (page) => {
    await pick(page, {});
    await choose(page, page.getByLabel("Bar Black’s first stone"));
    await applyRules(page, "centre barred");
    await isAt(page, "...../...../...../...../..... b");
    await shows(page, "#notice", /ply 1.*centre.*its moves are dropped/);
  },
);

onPage("ticked goals come back after scoring or a preset", "?board=4", async (page) => {
  const ticked = () =>
    page.locator("#shapes :checked").evaluateAll((boxes) => boxes.map(({ value }) => value));
  await pick(page, { board: "5" });
  await choose(page, page.locator("#shapes [value=square4]"));
  const own = await ticked();
  await page.getByLabel("Scoring").selectOption("tournament");
  await shows(page, "#rules-status", "tournament");
  await page.getByLabel("Scoring").selectOption("none");
  await shows(page, "#rules-status", "chosen goals");
  assert.deepEqual(await ticked(), own);
  await choose(page, page.getByRole("radio", { name: "Standard" }));
  await shows(page, "#rules-status", "Standard");
  await choose(page, page.getByRole("radio", { name: "Your own" }));
  assert.deepEqual(await ticked(), own);
});

onPage("a drawn goal that the rules already have is explained", "?board=4", async (page) => {
  await pick(page, {});
  await choose(page, page.getByText("Draw your own goal"));
  for (const name of ["b4", "c4", "b3", "c3"])
    await choose(page, page.locator(`#pad [data-name=${name}]`));
  await shows(page, "#rules-status", "already have the goal that you drew");
  await press(page, "Keep it and draw another", "Use these rules");
  await shows(page, "#notice", "already have the goal that you drew");
});
