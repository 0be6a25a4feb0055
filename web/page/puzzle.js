// Puzzles: a position to win against the best defence, or a draw that only one move holds.

import { ask, randomSeed, Refusal } from "./api.js";
import { byId, counted, enable, html, onClick, show } from "./dom.js";
import { isDrawPuzzle, isOver, isSolved, solverOf, startValue } from "./game.js";
import { act } from "./input.js";
import { ruleParameters } from "./link.js";
import { showBusy } from "./messages.js";
import { PUT_ASIDE } from "./navigation.js";
import { colourName, endsOf, opponentOf } from "./notation.js";
import { freshGame } from "./state.js";

/** @import {Game} from "./game.js" */
/** @import {Parameters} from "./replies.js" */

const LENGTHS = [1, 3, 5, 7, 9, 11, 15, 21, 31];

const lengthMenu = byId("puzzle-length", HTMLSelectElement);

/**
 * @param {Game} game
 * @param {Parameters} kind The outcome or the length, as the route takes them.
 */
async function newPuzzle(game, kind) {
  const { rules, state, isCurrent } = game;
  showBusy(true);
  const parameters = { ...ruleParameters(rules), ...kind, seed: randomSeed() };
  const { position, to_move } = await ask("puzzle", parameters).finally(
    () => isCurrent() && showBusy(false),
  );
  const values = state.values === "off" ? "off" : "after-puzzle";
  const settings = { puzzle: "on", values, computer: opponentOf(to_move), level: "" };
  const loss = !state.puzzle && (state.position || state.moves) ? PUT_ASIDE : undefined;
  return { ...freshGame(), rules: ruleParameters(rules), position, ...settings, loss };
}

/**
 * A win as long as the present puzzle, or else of the engine's choice.
 * @param {Game} game
 */
function newWin(game) {
  return newPuzzle(game, { plies: game.state.puzzle && startValue(game).plies }).catch((error) => {
    // Some rule sets have no win of the default length.
    if (error instanceof Refusal && error.report.option === "plies")
      return newPuzzle(game, { plies: 1 });
    throw error;
  });
}

/** @param {Game} game */
function newDraw(game) {
  return newPuzzle(game, { outcome: "draw" });
}

/**
 * The change that records that the answer was seen before the puzzle was solved.
 * @param {Game} game
 */
export function revealPuzzle(game) {
  return game.state.puzzle && !isSolved(game) ? { puzzle: "revealed" } : {};
}

/** @param {Game} game */
function canHint(game) {
  if (isDrawPuzzle(game)) return game.ply === 0;
  const { chooser, winner } = game.analysis;
  return !isOver(game) && chooser === solverOf(game) && winner === chooser;
}

/**
 * The hint on show, if any: the stone that the best move takes, or the column of the best drop.
 * The names of the hinted cells begin with `cells`.
 * @param {Game} game
 */
export function hintShown(game) {
  if (game.state.hint !== game.ply || !canHint(game)) return null;
  const { from, to } = endsOf(game.analysis.moves[0].move);
  const text = from ? `move the stone on ${from}` : `drop in column ${to[0]}`;
  return { cells: from ?? to[0], text: `Hint: ${text}.` };
}

/** @param {Game} game */
export function drawPuzzle(game) {
  byId("puzzle-actions").hidden = !game.state.puzzle;
  if (!game.state.puzzle) return;
  enable("hint", canHint(game));
  lengthMenu.hidden = isDrawPuzzle(game);
  const length = startValue(game).plies || LENGTHS[0];
  const lengths = [...new Set([...LENGTHS, length])].sort((a, b) => a - b);
  const option = (/** @type {number} */ value) =>
    html("option", { value }, counted(value, "ply", "plies"));
  if (lengths.join() !== [...lengthMenu.options].map(({ value }) => value).join())
    show(lengthMenu, ...lengths.map(option));
  lengthMenu.value = `${length}`;
}

/** @param {Game} game */
export function puzzleTask(game) {
  const solver = colourName(solverOf(game));
  if (isDrawPuzzle(game))
    return `Hold the draw${game.ply === 0 ? ": only one move saves" : " for"} ${solver}`;
  // After a move that was not best, the win no longer has the length that the puzzle gave.
  if (game.review.moves.slice(0, game.ply).some(({ mark }) => mark !== "best"))
    return `Find the win for ${solver}`;
  return `Find the win: ${startValue(game).words}`;
}

/**
 * A comment on the user's latest move, which never gives away a better move.
 * @param {Game} game
 */
export function puzzleRemark(game) {
  const { state, review, ply } = game;
  const user = solverOf(game);
  const played = review.moves.slice(0, ply);
  const own = played.filter(({ chooser }) => chooser === user);
  const last = own.at(-1);
  const blunder = own.find(({ mark }) => mark === "blunder");
  const isDraw = isDrawPuzzle(game);
  if (isDraw && own[0]?.mark === "blunder") return `${own[0].move} loses. Undo it and try again.`;
  if (!isDraw && blunder && last?.after.winner !== user)
    return `${blunder.move} lets the win slip. Undo it and try again.`;
  if (state.puzzle === "revealed") return "The answer was shown, so this puzzle does not count.";
  const help = state.hint === null ? "" : " with a hint";
  if (isDraw && last) return `Solved${help}: ${own[0].move} holds the draw.`;
  if (isOver(game) && review.winner === user) {
    const isBest = played.every(({ mark }) => mark === "best");
    return `Solved${help}${isBest ? "" : ", though not in the best way"}.`;
  }
  if (!last) return `You are ${colourName(user)}.`;
  return last.mark === "best"
    ? "Right. Keep going."
    : `${last.move} still wins, but it ${last.cost}.`;
}

for (const [id, action] of Object.entries({
  puzzle: newWin,
  "draw-puzzle": newDraw,
  "next-puzzle": (/** @type {Game} */ game) => (isDrawPuzzle(game) ? newDraw : newWin)(game),
}))
  byId(id).addEventListener("click", ({ detail }) => {
    // After a click by the pointer, Space should scroll the page and not press this button again.
    if (detail > 0) byId("turn").focus({ preventScroll: true });
    // A double click sets only one puzzle, so that Back returns to the game.
    if (detail < 2) act(action);
  });
lengthMenu.addEventListener("change", () => {
  const plies = Number(lengthMenu.value);
  // If the rules have no such win, the menu goes back to the present puzzle's length.
  act((game) => newPuzzle(game, { plies }).finally(() => game.isCurrent() && drawPuzzle(game)));
});
onClick("hint", () => act((game) => (canHint(game) ? { hint: game.ply } : null)));
