// "Find the win": a position to win against the best defence.

import { ask, randomSeed, Refusal } from "./api.js";
import { isOver } from "./game.js";
import { ruleParameters } from "./link.js";
import { showBusy } from "./messages.js";
import { colourName, opponentOf } from "./notation.js";
import { freshGame } from "./state.js";

/** @import {Game} from "./game.js" */

/** @param {Game} game */
export async function newPuzzle({ rules, isCurrent }) {
  const parameters = { ...ruleParameters(rules), seed: randomSeed() };
  showBusy(true);
  const { position, to_move } = await ask("puzzle", parameters)
    .catch((error) => {
      // Some rule sets have no win of the default length, so fall back on a win in one.
      if (!(error instanceof Refusal && error.report.option === "plies")) throw error;
      return ask("puzzle", { ...parameters, plies: 1 });
    })
    .finally(() => isCurrent() && showBusy(false));
  const settings = { puzzle: "on", values: "off", computer: opponentOf(to_move), level: "" };
  return { ...freshGame(), rules: ruleParameters(rules), position, ...settings };
}

/** @param {Game} game */
function userSide({ review, analysis }) {
  return (review.moves[0] ?? analysis).chooser;
}

/** @param {Game} game */
export function isSolved(game) {
  return game.review.winner === userSide(game);
}

/** @param {Game} game */
export function puzzleTask(game) {
  const { review, analysis, ply } = game;
  // After a move that was not best, the win no longer has the length that the puzzle gave.
  if (review.moves.slice(0, ply).some(({ mark }) => mark !== "best"))
    return `Find the win for ${colourName(userSide(game))}`;
  return `Find the win: ${(review.moves[0]?.before ?? analysis).words}`;
}

/**
 * A comment on the user's latest move, which never gives away a better move.
 * @param {Game} game
 */
export function puzzleRemark(game) {
  const user = userSide(game);
  const own = game.review.moves.slice(0, game.ply).filter(({ chooser }) => chooser === user);
  const last = own.at(-1);
  const blunder = own.find(({ mark }) => mark === "blunder");
  if (isOver(game) && isSolved(game))
    return own.every(({ mark }) => mark === "best")
      ? "Solved."
      : "Solved, though not in the best way.";
  if (blunder && last?.after.winner !== user)
    return `${blunder.move} lets the win slip. Undo it and try again.`;
  if (!last) return `You are ${colourName(user)}.`;
  return last.mark === "best"
    ? "Right. Keep going."
    : `${last.move} still wins, but it ${last.cost}.`;
}
