// "Find the win": a position to win against the best defence.

import { ask, randomSeed, Refusal } from "./api.js";
import { ruleParameters } from "./link.js";
import { showBusy } from "./messages.js";
import { named, opponentOf } from "./notation.js";
import { isOver } from "./scene.js";
import { freshGame } from "./state.js";

/** @import {Scene} from "./scene.js" */

/** @param {Scene} scene */
export async function newPuzzle({ rules, isCurrent }) {
  const parameters = { ...ruleParameters(rules), seed: randomSeed() };
  showBusy(true);
  const { position, to_move } = await ask("puzzle", parameters)
    .catch((error) => {
      // Some rule sets have no win as long as the usual one.
      if (!(error instanceof Refusal && error.report.option === "plies")) throw error;
      return ask("puzzle", { ...parameters, plies: 1 });
    })
    .finally(() => isCurrent() && showBusy(false));
  const settings = { puzzle: "on", values: "off", computer: opponentOf(to_move), level: "" };
  return { ...freshGame(), rules: ruleParameters(rules), position, ...settings };
}

/** @param {Scene} scene */
function solverOf({ review, analysis }) {
  return (review.moves[0] ?? analysis).chooser;
}

/** @param {Scene} scene */
export function isSolved(scene) {
  return scene.review.winner === solverOf(scene);
}

/** @param {Scene} scene */
export function puzzleTask(scene) {
  const { review, analysis, ply } = scene;
  // After a weaker move the length that was set no longer holds.
  if (review.moves.slice(0, ply).some(({ mark }) => mark !== "best"))
    return `Find the win for ${named(solverOf(scene))}`;
  return `Find the win: ${(review.moves[0]?.before ?? analysis).words}`;
}

/**
 * Speaks of the solver's latest move, and never names a better one.
 * @param {Scene} scene
 */
export function puzzleRemark(scene) {
  const solver = solverOf(scene);
  const own = scene.review.moves.slice(0, scene.ply).filter(({ chooser }) => chooser === solver);
  const [last, slip] = [own.at(-1), own.find(({ mark }) => mark === "blunder")];
  if (isOver(scene) && isSolved(scene))
    return own.every(({ mark }) => mark === "best")
      ? "Solved."
      : "Solved, though not in the best way.";
  if (slip && last?.after.winner !== solver)
    return `${slip.move} lets the win slip. Undo it and try again.`;
  if (!last) return `You are ${named(solver)}.`;
  return last.mark === "best"
    ? "Right. Keep going."
    : `${last.move} still wins, but it ${last.cost}.`;
}
