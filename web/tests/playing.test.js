// Playing a game: alone, and against the computer.

import assert from "node:assert/strict";
import {
  cell,
  choose,
  click,
  computerHasDropped,
  failOnce,
  hold,
  isAt,
  isInSight,
  onPage,
  onPhone,
  open,
  parameter,
  press,
  settled,
  shows,
  SMALL_GAME,
  textOf,
} from "./support/page.js";

onPage("a whole game by click, drag and keyboard", "", async (page) => {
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
  assert.equal(await page.locator("#plies .blunder").count(), 7);
  assert.equal(await page.locator("#chart circle").count(), 12);
  await press(page, "Copy game");
  await shows(page, "#notice", "Copied");
  assert.equal(
    await page.evaluate(() => navigator.clipboard.readText()),
    "c3 b4 c4 e4 b2 b1 d2 d1 d2-c2 b4-a4 c4-b3",
  );
});

onPage(
  "a shared link shows its game, and Back, Undo and Redo walk it",
  "?goals=advanced&moves=c3+b2+d4&ply=2",
  async (page) => {
    await shows(page, "#verdict", "Black wins in");
    await press(page, "Redo");
    await shows(page, "#verdict", "Draw");
    await click(page, "a1");
    await page.reload();
    await isAt(page, "...../...b./..b../.r.../r.... b");
    await page.goBack();
    await isAt(page, "...../...b./..b../.r.../..... r");
    await press(page, "Undo");
    await isAt(page, "...../...../..b../.r.../..... b");
    await choose(page, page.locator("#moves .line").last());
    await shows(page, "#verdict", "Black has won");
  },
);

onPage(
  "playing the history's next move keeps the rest, however it is played",
  `?${SMALL_GAME}&ply=0`,
  async (page) => {
    const game = parameter(page, "moves");
    await click(page, "a1");
    await press(page, /^b1, /);
    assert.deepEqual([parameter(page, "moves"), parameter(page, "ply")], [game, "2"]);
    await open(page, `?${SMALL_GAME}&ply=2&computer=red`);
    await click(page, "d1");
    assert.deepEqual([parameter(page, "moves"), parameter(page, "ply")], [game, "4"]);
  },
);

onPage(
  "quick input waits its turn, and New game drops what is still waiting",
  "?board=4",
  async (page) => {
    let release = await hold(page, "analysis");
    for (let presses = 0; presses < 3; presses++) await page.keyboard.press("b");
    await release();
    await page.locator("#plies button").nth(2).waitFor();
    release = await hold(page, "analysis");
    for (let presses = 0; presses < 5; presses++) await page.keyboard.press("b");
    await choose(page, page.locator("#new-game"));
    await release();
    await settled(page);
    // Actions run in order, so any key press still queued would run before this click.
    await click(page, "a4");
    await isAt(page, "b.../..../..../.... r");
    assert.equal(parameter(page, "moves"), "a4");
  },
);

onPage("a held key does not play on after its release", "?board=4", async (page) => {
  const release = await hold(page, "analysis");
  for (let repeats = 0; repeats < 6; repeats++) await page.keyboard.down("b");
  await page.keyboard.up("b");
  // Actions run in order, so every queued key press runs before this one.
  await page.keyboard.press("z");
  await release();
  await page.waitForURL(/ply=/);
  // The first press was played at once, and only one repeat waited for it.
  assert.equal(parameter(page, "ply"), "1");
});

onPage("the computer moves only once it is told to start", "?board=4", async (page) => {
  await choose(page, page.locator("#guide-play"));
  await page.getByLabel("Black, first").focus();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
  assert.equal(parameter(page, "computer"), null);
  await press(page, "Start a new game");
  await shows(page, "#turn", "Your turn: drop a red stone");
  await shows(page, "#verdict", "You play Red");
  assert.equal(await page.locator("#board .label").count(), 0);
  assert.ok(await page.locator("#undo").isDisabled());
});

onPage(
  "the computer takes over a game that was undone, and Undo passes its move",
  "?board=4&moves=c3+b2+d4&ply=1",
  async (page) => {
    await press(page, "Play the computer", "Continue this game");
    await computerHasDropped(page);
    assert.equal(await page.locator("#plies button").count(), 2);
    await press(page, "Undo");
    await isAt(page, "..../..../..../.... b");
  },
);

onPage("the computer tries again after a failed request", "?board=4&computer=red", async (page) => {
  await failOnce(page, "move");
  await click(page, "b2");
  await computerHasDropped(page);
  assert.equal(await page.evaluate(() => window.failing), null);
  assert.ok(await page.locator("#outage").isHidden());
});

onPage("a long job that is tried again does not hold up the game", "?board=4", async (page) => {
  await failOnce(page, "proof");
  await page.evaluate(() =>
    addEventListener("disconnected", () => window.held.set("proof", Promise.withResolvers())),
  );
  await press(page, "Prove these rules");
  await page.waitForFunction(() => window.held.has("proof"));
  await page.locator("#outage").waitFor({ state: "hidden" });
  await choose(page, cell(page, "a4"));
  await page.waitForURL(/moves=a4/);
  await page.evaluate(() => (window.held.get("proof").resolve(), window.held.clear()));
  await shows(page, "#proof-status", "entries are right. With");
});

onPage(
  "the computer's reply leaves a dialog open, with its choices",
  "?board=4&computer=red",
  async (page) => {
    const release = await hold(page, "move");
    await click(page, "b2");
    await press(page, /^Rules/);
    await page.getByLabel("Movement").selectOption("knight");
    await release();
    await computerHasDropped(page);
    assert.ok(await page.locator("#rules-dialog").isVisible());
    await press(page, "Use these rules");
    await shows(page, "#rules-title", "knight");
    assert.match(parameter(page, "moves"), /^b2 \w\d$/);
  },
);

onPage(
  "two people can claim a draw until the next move, and can resign",
  `?${SMALL_GAME}${"+a1-a2+d4-d3+a2-a1+d3-d4".repeat(2)}`,
  async (page) => {
    await shows(page, "#remark", "This position has come up three times");
    await press(page, "Claim a draw");
    await shows(page, "#verdict", "Drawn by repetition");
    await page.goBack();
    await settled(page);
    await click(page, "d1 d2");
    assert.equal(await textOf(page, "#remark"), "");
    assert.ok(await page.locator("#claim-draw").isHidden());
    await press(page, "Resign");
    await shows(page, "#verdict", "Red has resigned");
  },
);

onPage("the board and the list show how testing each draw is", "", async (page) => {
  assert.match(await textOf(page, "#board [data-cell=c3]"), /^draw\s+20\/24$/);
  assert.equal(await textOf(page, "#board [data-cell=a1]"), "draw");
  assert.match(await cell(page, "c3").getAttribute("aria-label"), /20 of 24 replies lose/);
  assert.match(await page.locator("#moves .draw").first().innerText(), /^c3\s+20\/24$/);
  await press(page, "Best move");
  assert.equal(parameter(page, "moves"), "c3");
});

onPage(
  "a stone keeps its value in its name when it has the focus",
  `?${SMALL_GAME}`,
  async (page) => {
    const atRest = await cell(page, "a1").getAttribute("aria-label");
    await cell(page, "b1").press("ArrowLeft");
    assert.match(atRest, /draw|win|loss/);
    assert.equal(await cell(page, "a1").getAttribute("aria-label"), atRest);
  },
);

onPage(
  "a worse move is told by what it costs",
  "?scoring=tournament&moves=c3+a1+b4",
  async (page) => {
    await shows(page, "#grade", "Black’s b4 scores fewer points; b3 was better");
    await press(page, "Undo");
    await shows(page, "#grade", "Red’s a1 gives away more points");
    await click(page, "d4");
    await shows(page, "#grade", "Black’s d4 takes longer");
    await press(page, "Undo", "Undo");
    await click(page, "a3");
    await shows(page, "#grade", "Red’s a3 loses sooner");
  },
);

onPage(
  "a computer that waits at an earlier ply says so",
  `?${SMALL_GAME}&computer=red&ply=3`,
  async (page) => {
    assert.equal(await textOf(page, "#turn"), "The computer is paused");
    await press(page, "Redo");
    await shows(page, "#turn", "Your turn");
  },
);

onPage("Space presses the button that a dialog gave the focus to", "?board=4", async (page) => {
  await press(page, /^Rules/);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Space");
  await page.locator("#rules-dialog").waitFor();
  assert.equal(parameter(page, "moves"), null);
});

onPhone(
  "one can resign, and then see the grades",
  `?${SMALL_GAME}&computer=red&values=off`,
  async (page) => {
    assert.ok(await page.locator("#claim-draw").isHidden());
    assert.ok((await isInSight(page, "#resign")) && (await isInSight(page, "#board")));
    assert.equal(await textOf(page, "#grade"), "");
    await press(page, "Resign");
    await page.reload();
    await shows(page, "#verdict", "Black has resigned");
    assert.equal(await textOf(page, "#turn"), "You have lost");
    assert.notEqual(await textOf(page, "#grade"), "");
    await click(page, "a1");
    await shows(page, "#notice", "The game is over");
    await press(page, "New game");
    await shows(page, "#turn", "Your turn");
    assert.equal(parameter(page, "ending"), null);
  },
);

onPage(
  "a draw can be claimed after a third repetition, and no sooner",
  `?${SMALL_GAME}${"+a1-a2+d4-d3+a2-a1+d3-d4".repeat(2)}&computer=red`,
  async (page) => {
    await press(page, "Undo");
    assert.ok(await page.locator("#claim-draw").isHidden());
    await press(page, "Redo", "Claim a draw");
    await shows(page, "#verdict", "Drawn by repetition");
    await shows(page, "#announcements", "The game is drawn");
    await open(page, `?${SMALL_GAME}&computer=red&ending=draw`);
    await shows(page, "#notice", "cannot end with “draw”");
    await shows(page, "#turn", "Your turn");
  },
);

onPhone("a tap that is no legal move says why", "?board=4&moves=a1", async (page) => {
  await click(page, "a1");
  await shows(page, "#notice", "a1 is occupied");
  await open(page, "?board=4&position=b..r/..b./rr../br.b+b");
  for (const [cells, reason] of [
    ["b4", "first choose a black stone"],
    ["a1", "a1 is blocked"],
    ["a4 c4", "a4 cannot move to c4"],
    ["d4", "first choose a black stone"],
    ["c3 b2", "b2 is occupied"],
  ]) {
    await click(page, cells);
    await shows(page, "#notice", reason);
  }
  assert.equal(parameter(page, "moves"), null);
  await open(page, "?no-centre");
  await click(page, "c3");
  await shows(page, "#notice", "centre");
});
