// The explorer: a game on the board, with its buttons.

import "./clipboard.js";
import { drawComputer, offerLevels } from "./computer.js";
import { byId, onClick } from "./dom.js";
import { setupOf } from "./editor.js";
import { isComputersTurn, isOver, knownPosition, loadGame, showsValues } from "./game.js";
import { drawBareBoard, drawBoard } from "./game-board.js";
import { drawGuide, foldGuideOnce } from "./guide.js";
import { drawHistory } from "./history.js";
import { act } from "./input.js";
import "./keys.js";
import { drawMoves } from "./moves.js";
import { movesOf, resized } from "./notation.js";
import { playBest, step } from "./play.js";
import { newPuzzle } from "./puzzle.js";
import { keepScrollPosition, pinnedSection, scrollToBoard } from "./scrolling.js";
import { amend, freshGame, go } from "./state.js";
import { drawVerdict, drawWaiting } from "./verdict.js";

/** @import {Rules} from "./replies.js" */
/** @import {Game} from "./game.js" */
/** @import {State} from "./link.js" */

/**
 * How long the old values stay before “Waiting…” replaces them, so a quick answer does not flicker.
 */
const WAITING_DELAY_MS = 250;

/** @type {Game | null} */
let drawn = null;

/**
 * @param {State} state
 * @param {Rules} rules
 * @param {() => boolean} isCurrent
 */
export async function showExplorer(state, rules, isCurrent) {
  drawGuide(rules);
  offerLevels(rules);
  const showWaiting = () => isCurrent() && keepScrollPosition(() => drawUnanswered(state, rules));
  if (drawn?.rules.rules !== rules.rules) showWaiting();
  const timer = setTimeout(showWaiting, WAITING_DELAY_MS);
  // If this throws, the timer still fires and clears the old position's values.
  const game = await loadGame(state, rules, isCurrent);
  clearTimeout(timer);
  if (!game) return;
  const moved = (drawn?.analysis.position ?? rules.start) !== game.analysis.position;
  const hasNewRules = drawn !== null && drawn.rules.rules !== rules.rules;
  keepScrollPosition(() => draw(game));
  if (pinnedSection()) return;
  if (moved) foldGuideOnce();
  if (moved || hasNewRules) scrollToBoard();
}

/**
 * Draws the stones without values, as far as they are known before the engine answers.
 * @param {State} state
 * @param {Rules} rules
 */
function drawUnanswered(state, rules) {
  const isStart = !state.position && movesOf(state.moves).length === 0;
  const position = isStart ? rules.start : (knownPosition(state) ?? ".");
  const isNew = drawn?.rules.rules !== rules.rules;
  drawBareBoard(rules, resized(position, rules.board));
  drawWaiting(isNew ? "Solving these rules…" : "Waiting for the answer…");
  drawMoves(null);
  if (isNew) drawHistory(null);
}

/** @param {Game} game */
function draw(game) {
  const advanced = drawn?.review.start === game.review.start && drawn.ply + 1 === game.ply;
  const focused = document.activeElement?.closest("#moves, #history");
  drawn = game;
  drawBoard(game, advanced);
  drawVerdict(game);
  drawMoves(game);
  drawHistory(game);
  drawComputer(game);
  byId("position-text").textContent = game.analysis.position;
  byId("undo", HTMLButtonElement).disabled = !step(game, -1);
  byId("redo", HTMLButtonElement).disabled = !step(game, 1);
  byId("best", HTMLButtonElement).disabled = isOver(game) || isComputersTurn(game);
  byId("values", HTMLInputElement).checked = showsValues(game);
  // The buttons of the moves were replaced, so give the focus to one of the new buttons.
  const chip = focused?.querySelector("[aria-current]") ?? focused?.querySelector("button");
  if (chip instanceof HTMLElement) chip.focus({ preventScroll: true });
}

onClick("undo", () => act((game) => step(game, -1)));
onClick("redo", () => act((game) => step(game, 1)));
onClick("best", () => act(playBest));
onClick("new-game", () => go(freshGame()));
onClick("edit", () =>
  act(({ analysis, rules }) => ({ view: "editor", setup: setupOf(analysis.position, rules) })),
);
// A double click sets only one puzzle, so that Back returns to the game.
byId("puzzle").addEventListener("click", ({ detail }) => detail < 2 && act(newPuzzle));
byId("values").addEventListener("change", () =>
  amend({ values: byId("values", HTMLInputElement).checked ? "" : "off" }),
);
