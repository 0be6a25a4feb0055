// The explorer: a game on the board, with its buttons.

import "./clipboard.js";
import { drawComputer, offerLevels } from "./computer.js";
import { byId, onClick } from "./dom.js";
import { setupOf } from "./editor.js";
import { drawGuide, foldGuideOnce } from "./guide.js";
import { drawHistory } from "./history.js";
import { act } from "./input.js";
import "./keys.js";
import { drawMoves } from "./moves.js";
import { movesOf, resized } from "./notation.js";
import { playBest, step } from "./play.js";
import { newPuzzle } from "./puzzle.js";
import { isComputersTurn, isOver, knownPosition, loadScene, showsValues } from "./scene.js";
import { heldSection, revealTable, steadily } from "./scrolling.js";
import { amend, freshGame, go } from "./state.js";
import { drawBareTable, drawTable } from "./table.js";
import { drawVerdict, drawWaiting } from "./verdict.js";

/** @import {Rules} from "./replies.js" */
/** @import {Scene} from "./scene.js" */
/** @import {State} from "./link.js" */

/** An answer that comes sooner replaces the last one without a blank between them. */
const PATIENCE_MS = 250;

/** @type {Scene | null} */
let drawn = null;

/**
 * @param {State} state
 * @param {Rules} rules
 * @param {() => boolean} isCurrent
 */
export async function showExplorer(state, rules, isCurrent) {
  drawGuide(rules);
  offerLevels(rules);
  const wait = () => isCurrent() && steadily(() => drawUnanswered(state, rules));
  if (drawn?.rules.rules !== rules.rules) wait();
  const patience = setTimeout(wait, PATIENCE_MS);
  // After a failure the timer runs on, so the last values do not stand for the new position.
  const scene = await loadScene(state, rules, isCurrent);
  clearTimeout(patience);
  if (!scene) return;
  const moved = (drawn?.analysis.position ?? rules.start) !== scene.analysis.position;
  const hasNewRules = drawn !== null && drawn.rules.rules !== rules.rules;
  steadily(() => draw(scene));
  if (heldSection()) return;
  if (moved) foldGuideOnce();
  if (moved || hasNewRules) revealTable();
}

/**
 * The stones alone, as far as they are known.
 * @param {State} state
 * @param {Rules} rules
 */
function drawUnanswered(state, rules) {
  const isStart = !state.position && movesOf(state.moves).length === 0;
  const position = isStart ? rules.start : (knownPosition(state) ?? ".");
  const isNew = drawn?.rules.rules !== rules.rules;
  drawBareTable(rules, resized(position, rules.board));
  drawWaiting(isNew ? "Solving these rules…" : "Waiting for the answer…");
  drawMoves(null);
  if (isNew) drawHistory(null);
}

/** @param {Scene} scene */
function draw(scene) {
  const advanced = drawn?.review.start === scene.review.start && drawn.ply + 1 === scene.ply;
  const focused = document.activeElement?.closest("#moves, #history");
  drawn = scene;
  drawTable(scene, advanced);
  drawVerdict(scene);
  drawMoves(scene);
  drawHistory(scene);
  drawComputer(scene);
  byId("position-text").textContent = scene.analysis.position;
  byId("undo", HTMLButtonElement).disabled = !step(scene, -1);
  byId("redo", HTMLButtonElement).disabled = !step(scene, 1);
  byId("best", HTMLButtonElement).disabled = isOver(scene) || isComputersTurn(scene);
  byId("values", HTMLInputElement).checked = showsValues(scene);
  // The chips are made afresh, and the keyboard must not lose its place with the old ones.
  const chip = focused?.querySelector("[aria-current]") ?? focused?.querySelector("button");
  if (chip instanceof HTMLElement) chip.focus({ preventScroll: true });
}

onClick("undo", () => act((scene) => step(scene, -1)));
onClick("redo", () => act((scene) => step(scene, 1)));
onClick("best", () => act(playBest));
onClick("new-game", () => go(freshGame()));
onClick("edit", () =>
  act(({ analysis }) => ({ view: "editor", setup: setupOf(analysis.position) })),
);
// A double click sets one puzzle, so that Back returns to the game.
byId("puzzle").addEventListener("click", ({ detail }) => detail < 2 && act(newPuzzle));
byId("values").addEventListener("change", () =>
  amend({ values: byId("values", HTMLInputElement).checked ? "" : "off" }),
);
