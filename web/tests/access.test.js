// The page for screen readers and the keyboard.

import assert from "node:assert/strict";
import axe from "axe-core";
import {
  buttonNamed,
  cell,
  choose,
  click,
  hold,
  isAt,
  onPage,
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

/** Waits until the focus is on a visible element that `selector` matches. */
const focusIsOn = (page, selector) => page.locator(`${selector}:focus`).waitFor();

async function enter(page, name) {
  await buttonNamed(page, name).press("Enter");
  await settled(page);
}

onPage(
  "each move is announced, with its value unless that is hidden",
  "?board=4&computer=red",
  async (page) => {
    await click(page, "b2");
    await shows(
      page,
      "[role=log]",
      /Ply 1: Black plays b2\. Draw.*Ply 2: Red plays \w\d\. Draw.*Your turn/,
    );
    await open(page, "?board=4&moves=a1+a2+b1+b2&values=off");
    await click(page, "c1");
    assert.equal(await textOf(page, "[role=log]"), "Ply 5: Black plays c1. Red to drop.");
    await click(page, "d4 d1");
    await shows(page, "[role=log]", "Ply 7: Black plays d1. Black has won with a line of four.");
  },
);

onPage("Space acts on the cell that has the focus", "?board=4", async (page) => {
  await cell(page, "a4").press("Space");
  await isAt(page, "b.../..../..../.... r");
  await open(page, `?${SMALL_GAME}`);
  await cell(page, "a1").focus();
  for (const key of ["Space", "ArrowUp", "Space"]) await page.keyboard.press(key);
  await isAt(page, "rbbr/..../b.../.rrb r");
});

onPage("the focus is never lost", "?board=4", async (page) => {
  await enter(page, "Just explore");
  await focusIsOn(page, "#turn");
  await enter(page, /^b2, draw/i);
  await focusIsOn(page, "#moves button");
  await enter(page, "Undo");
  await focusIsOn(page, "#undo");
  await enter(page, /^Ply 1/);
  await focusIsOn(page, "#plies [aria-current]");
  await enter(page, "Edit position");
  await focusIsOn(page, "#editor legend");
  await enter(page, "Cancel");
  await focusIsOn(page, "#turn");
  await enter(page, /^Rules/);
  await page.keyboard.press("Escape");
  await focusIsOn(page, "#open-rules");
  const release = await hold(page, "proof");
  await enter(page, "Prove these rules");
  await shows(page, "#proof-status", "Checking");
  await focusIsOn(page, "#prove");
  await release();

  await open(page, `?${SMALL_GAME}&lines=1:c3&line=1&variant=x`);
  await enter(page, "Dismiss");
  await focusIsOn(page, "#turn");
  await enter(page, "Back to the game");
  await focusIsOn(page, "#plies [aria-current]");

  await open(page, "?board=4");
  await page.locator("#guide-play").press("Enter");
  await enter(page, "Start a new game");
  await focusIsOn(page, "#turn");
  await enter(page, "Resign");
  await focusIsOn(page, "#turn");
  await open(page, "?board=4&moves=a1+a1");
  await enter(page, "Start a new game");
  await focusIsOn(page, "#turn");
});

async function assertAccessible(page) {
  await page.evaluate(axe.source);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(() =>
      window.axe.run({ resultTypes: ["violations"] }),
    );
    const serious = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ nodes }) =>
        nodes.map(({ html, failureSummary }) => `${html}: ${failureSummary}`),
      );
    assert.equal(serious.length, 0, `${colorScheme}: ${serious.join("\n")}`);
  }
}

/** Each view and dialog: its link, and the steps that finish opening it. */
const SCREENS = {
  "the first page": [
    "?board=4",
    async (page) => {
      await paste(page, "a1 a1");
      await shows(page, "#paste-notes", "occupied");
    },
  ],
  "a study": ["?moves=c3+b4+c4+e4+d4&lines=3:c2+a1&ply=2&variant=x"],
  "a scored game": [
    `?scoring=tournament&moves=c3+a1+b4&computer=black&ply=2&lines=1:a2&line=1`,
    (page) => shows(page, "#turn", "Your turn"),
  ],
  "a puzzle": ["?board=4&position=rr../..../r.../bbb.+b&puzzle=on&values=off&computer=red&hint=0"],
  "the editor": ["?board=4&view=editor&setup=bb../..../..../...."],
  "the results": ["?board=4&view=results", (page) => shows(page, "#variants", "16 variants")],
  "a refused link": ["?goal=advanced"],
  "the computer's dialog": [`?${SMALL_GAME}&computer=red`, (page) => press(page, /^Computer/)],
  "the rules' dialog": [
    "?board=4",
    async (page) => {
      await pick(page, {});
      await choose(page, page.getByText("Draw your own goal"));
    },
  ],
};

// The two transports draw the same page, so each takes one of the two layouts.
for (const [name, [query, prepare]] of Object.entries(SCREENS))
  onPage(`axe finds nothing serious in ${name}`, query, async (page, transport) => {
    if (transport === "static") await page.setViewportSize(PHONE.viewport);
    await prepare?.(page);
    await assertAccessible(page);
  });
