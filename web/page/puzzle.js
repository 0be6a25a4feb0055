// "Find the win": a position to win against the best defence.

import { ask, randomSeed, Refusal } from "./api.js";
import { byId, counted, enable, html, onClick, show } from "./dom.js";
import { isOver, isSolved, solverOf } from "./game.js";
import { act } from "./input.js";
import { ruleParameters } from "./link.js";
import { showBusy } from "./messages.js";
import { colourName, endsOf, opponentOf } from "./notation.js";
import { freshGame } from "./state.js";

/** @import {Game} from "./game.js" */

const LENGTHS = [1, 3, 5, 7, 9, 11, 15, 21, 31];

const lengthMenu = byId("puzzle-length", HTMLSelectElement);

/**
 * The value of the puzzle's first position.
 * @param {Game} game
 */
function startValue({ review, analysis }) {
  return review.moves[0]?.before ?? analysis;
}

/**
 * @param {Game} game
 * @param {number} [plies] By default, the length of the present puzzle or the engine's choice.
 */
async function newPuzzle(game, plies) {
  const { rules, state, isCurrent } = game;
  const parameters = { ...ruleParameters(rules), seed: randomSeed() };
  const length = plies ?? ((state.puzzle && startValue(game).plies) || null);
  showBusy(true);
  const { position, to_move } = await ask("puzzle", { ...parameters, plies: length })
    .catch((error) => {
      if (!(error instanceof Refusal && error.report.option === "plies")) throw error;
      // Some rule sets have no win of the default length, so fall back on a win in one.
      if (!plies) return ask("puzzle", { ...parameters, plies: 1 });
      if (isCurrent()) drawPuzzle(game);
      throw error;
    })
    .finally(() => isCurrent() && showBusy(false));
  const values = state.values === "off" ? "off" : "after-puzzle";
  const settings = { puzzle: "on", values, computer: opponentOf(to_move), level: "" };
  return { ...freshGame(), rules: ruleParameters(rules), position, ...settings };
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
  // After a move that was not best, the win no longer has the length that the puzzle gave.
  if (game.review.moves.slice(0, game.ply).some(({ mark }) => mark !== "best"))
    return `Find the win for ${colourName(solverOf(game))}`;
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
  if (blunder && last?.after.winner !== user)
    return `${blunder.move} lets the win slip. Undo it and try again.`;
  if (state.puzzle === "revealed") return "The answer was shown, so this puzzle does not count.";
  if (isOver(game) && review.winner === user) {
    const help = state.hint === null ? "" : " with a hint";
    const isBest = played.every(({ mark }) => mark === "best");
    return `Solved${help}${isBest ? "" : ", though not in the best way"}.`;
  }
  if (!last) return `You are ${colourName(user)}.`;
  return last.mark === "best"
    ? "Right. Keep going."
    : `${last.move} still wins, but it ${last.cost}.`;
}

// A double click sets only one puzzle, so that Back returns to the game.
for (const id of ["puzzle", "next-puzzle"])
  byId(id).addEventListener("click", ({ detail }) => detail < 2 && act(newPuzzle));
lengthMenu.addEventListener("change", () => {
  const plies = Number(lengthMenu.value);
  act((game) => newPuzzle(game, plies));
});
onClick("hint", () => act((game) => (canHint(game) ? { hint: game.ply } : null)));
