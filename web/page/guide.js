// How to play, under the rules in force.

import { byId, html, onClick, show } from "./dom.js";
import { turnsOf } from "./names.js";
import { goalFigure, goalPicture } from "./pictures.js";
import { revealTable } from "./scrolling.js";
import { current } from "./state.js";

const guide = byId("guide", HTMLDetailsElement);

/** @type {string | null} */
let described = null;
let hasFolded = false;

/** @param {import("./replies.js").Rules} rules */
export function drawGuide(rules) {
  if (described === rules.rules) return;
  described = rules.rules;
  show(byId("guide-goals"), ...rules.shapes.map((goal) => html("li", {}, goalFigure(goal))));
  show(byId("guide-glance"), ...rules.shapes.map(({ pictures }) => goalPicture(pictures[0])));
  const hasGaps = rules.shapes.some(({ pictures }) => pictures.join().includes("o"));
  byId("guide-turns").textContent =
    (hasGaps ? "A dashed ring must be empty. " : "") + turnsOf(rules);
  byId("guide-rules").textContent = rules.description.join(" ");
}

/** Makes room for a game. Whoever opens the guide again wants it to stay. */
export function foldGuideOnce() {
  guide.open &&= hasFolded;
  hasFolded = true;
}

export function leaveGuide() {
  guide.open = false;
  revealTable();
}

onClick("guide-explore", leaveGuide);

// Whoever follows a link to a game has come to see that game.
const { position, moves, computer } = current();
if (position || moves || computer) foldGuideOnce();
