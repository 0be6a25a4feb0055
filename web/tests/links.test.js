// Links: those of earlier releases, and those with a slip in them.

import assert from "node:assert/strict";
import { onPage, open, parameter, shows, SMALL_GAME } from "./support/page.js";

/**
 * Every parameter that has been released, and what the page shows for it. Never change a link or
 * take one out.
 */
const RELEASED = {
  "goals=advanced&no-centre=true&moves=b2": {
    "#rules-title": "Advanced Teeko, 5×5, centre barred",
  },
  "scoring=tournament": { "#rules-title": "tournament scoring" },
  "board=4&drops=alternate&movement=orthogonal": {
    "#rules-title": "4×4, alternate drops, orthogonal moves",
  },
  "game=dao&moves=a1-a3": { "#position-text": "r..b/brb./.br./...r r" },
  "board=4&moves=a1+b1+c1&ply=2": { "#position-text": "..../..../..../br.. b", "#plies": "c1" },
  "board=4&position=xoox/..../..../oxxo&marks=o,x&turn=red": {
    "#position-text": "rbbr/..../..../brrb r",
  },
  "board=4&moves=C2+C1&notation=cs540": { "#position-text": "..../..r./..b./.... b" },
  "board=4&computer=red&level=hard&values=off": {
    "#open-computer": "Red, hard",
    "#verdict": "You play Black",
  },
  "board=4&position=rr../..../r.../bbb.+b&computer=red&values=off&puzzle=on": {
    "#verdict": "Find the win: Black wins in 1 ply",
  },
  "board=4&view=editor&setup=rr../..../r.../bbb.": { "#editor-status": "Black wins in 1 ply" },
  "board=4&view=results&setup=b.../..../..../....": { "#opening-heading": "4×4" },
};

onPage("released links show what they always did", "?board=4", async (page) => {
  for (const [query, texts] of Object.entries(RELEASED)) {
    await open(page, `?${query}`);
    for (const [selector, text] of Object.entries(texts)) await shows(page, selector, text);
    assert.equal(await page.locator(".messages > :visible").count(), 0, query);
  }
});

onPage("a slip in a link is told, and left out", "?board=4", async (page) => {
  for (const [slip, notice] of [
    ["level=hardd&computer=red", "level “hardd” was left out"],
    ["level=hard", "no use without a computer"],
    ["ply=9", "ply 9, but its game has 8 plies"],
    ["setup=b.../..../..../....", "no use outside the editor"],
    ["hint=0", "no use outside a puzzle"],
    ["lines=1:a1&line=1", "Side line 1 was left out: a1 is occupied"],
    ["lines=c3", "does not understand “lines=c3”"],
    ["line=2", "no side line 2"],
  ]) {
    await open(page, `?${SMALL_GAME}&${slip}`);
    await shows(page, "#notice", notice);
    await shows(page, "#position-text", "rbbr/..../..../brrb b");
    assert.equal(parameter(page, slip.split("=")[0]), null);
  }
});
