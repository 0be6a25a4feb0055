// The explorer: a game on the board, with its buttons.

import { announce } from "./announcer.js";
import { drawComputer, offerLevels } from "./computer.js";
import { byId, enable, onClick } from "./dom.js";
import { setupOf } from "./editor.js";
import {
  currentGame,
  isComputersTurn,
  isOver,
  knownPosition,
  loadGame,
  showsValues,
} from "./game.js";
import { drawBareBoard, drawBoard } from "./game-board.js";
import { drawGuide, foldGuideOnce } from "./guide.js";
import { drawHistory } from "./history.js";
import { act } from "./input.js";
import "./keys.js";
import { movesShown } from "./lines.js";
import { drawMoves } from "./moves.js";
import { resized } from "./notation.js";
import { playBest, step } from "./play.js";
import { drawPuzzle, revealPuzzle } from "./puzzle.js";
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
  if (moved && !hasNewRules) foldGuideOnce();
  if (moved || hasNewRules) scrollToBoard();
}

/**
 * Draws the stones without values, as far as they are known before the engine answers.
 * @param {State} state
 * @param {Rules} rules
 */
function drawUnanswered(state, rules) {
  const isStart = !state.position && movesShown(state).length === 0;
  const position = isStart ? rules.start : knownPosition(state);
  const isNew = drawn?.rules.rules !== rules.rules;
  drawBareBoard(rules, position && resized(position, rules.board));
  drawWaiting(isNew ? "Solving these rules…" : "Waiting for the answer…");
  drawMoves(null);
  if (isNew) drawHistory(null);
}

/** @param {Game} game */
function draw(game) {
  const before = game.review.moves[game.ply - 2]?.position ?? game.review.start;
  const advanced = drawn?.analysis.position === before && drawn.ply + 1 === game.ply;
  drawn = game;
  drawBoard(game, advanced);
  drawVerdict(game);
  drawMoves(game);
  drawHistory(game);
  drawComputer(game);
  drawPuzzle(game);
  byId("position-text").textContent = game.analysis.position;
  enable("undo", step(game, -1));
  enable("redo", step(game, 1));
  enable("best", !isOver(game) && !isComputersTurn(game));
  byId("values", HTMLInputElement).checked = showsValues(game);
  announce(game, advanced);
}

onClick("undo", () => act((game) => step(game, -1)));
onClick("redo", () => act((game) => step(game, 1)));
onClick("best", () => act(playBest));
onClick("new-game", () => go(freshGame()));
onClick("edit", () =>
  act(({ analysis, rules }) => ({ view: "editor", setup: setupOf(analysis.position, rules) })),
);
byId("values").addEventListener("change", () => {
  const game = currentGame();
  if (byId("values", HTMLInputElement).checked)
    amend({ values: "", ...(game && revealPuzzle(game)) });
  else amend({ values: "off" });
});
