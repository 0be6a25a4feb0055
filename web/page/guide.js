// How to play, under the rules in force.

import { byId, html, onClick, show } from "./dom.js";
import { DRAWN_GOAL_NAME } from "./names.js";
import { goalFigure, goalPicture } from "./pictures.js";
import { scrollToBoard } from "./scrolling.js";
import { current } from "./state.js";

const guide = byId("guide", HTMLDetailsElement);

/** @type {string | null} */
let described = null;
let hasFolded = false;

/** @param {import("./replies.js").Rules} rules */
export function drawGuide(rules) {
  if (described === rules.rules) return;
  described = rules.rules;
  const items = rules.shapes.map((goal) => {
    const isDrawn = goal.pictures.includes(goal.shape);
    return html("li", {}, goalFigure(isDrawn ? { ...goal, name: DRAWN_GOAL_NAME } : goal));
  });
  byId("guide-aim").textContent = rules.guide.aim;
  show(byId("guide-goals"), ...items);
  show(byId("guide-glance"), ...rules.shapes.map(({ pictures }) => goalPicture(pictures[0])));
  const hasGaps = rules.shapes.some(({ pictures }) => pictures.join().includes("o"));
  byId("guide-turns").textContent =
    (hasGaps ? "A dashed ring must be empty. " : "") + rules.guide.turns;
  byId("guide-rules").textContent = rules.description.join(" ");
}

/** Folds the guide to make room for a game. If the user opens it again, it stays open. */
export function foldGuideOnce() {
  if (!hasFolded) guide.open = false;
  hasFolded = true;
}

export function leaveGuide() {
  guide.open = false;
  scrollToBoard();
}

onClick("guide-explore", leaveGuide);

// A link to a game should show the game first, and not the guide.
const { position, moves, computer } = current();
if (position || moves || computer) foldGuideOnce();
