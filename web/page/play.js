// The ways of moving through a game. Each gives the changes that it makes to the state, if any.

import { ask } from "./api.js";
import { ruleParameters } from "./link.js";
import { gameParameters, isComputersTurn, isOver, movesPlayed } from "./scene.js";

/** @import {Scene} from "./scene.js" */

/**
 * Continues the game with `moves`, showing the first `upTo` of them.
 * @param {Scene} scene
 * @param {string[]} moves
 * @param {number} upTo
 */
export function play(scene, moves, upTo = moves.length) {
  if (isComputersTurn(scene)) return null;
  const ahead = scene.review.moves.slice(scene.ply);
  const isRecorded = moves.slice(0, upTo).every((move, at) => move === ahead[at]?.move);
  if (isRecorded) return goTo(scene, pastComputer(scene, scene.ply + upTo, 1));
  // The computer answers only at the end of the game, so against it nothing is kept for Redo.
  const kept = scene.state.computer ? moves.slice(0, upTo) : moves;
  return {
    rules: ruleParameters(scene.rules),
    moves: [...movesPlayed(scene), ...kept].join(" "),
    ply: upTo < kept.length ? scene.ply + upTo : null,
  };
}

/** @param {Scene} scene */
export async function playBest(scene) {
  const { moves, winner } = scene.analysis;
  if (isOver(scene) || isComputersTurn(scene)) return null;
  const next = scene.review.moves[scene.ply];
  if (next?.mark === "best") return play(scene, [next.move]);
  // Among draws the list is only alphabetical, and the perfect player picks one that sets traps.
  const best = winner
    ? moves[0]
    : (await ask("move", { ...gameParameters(scene), seed: 0 })).choice;
  return best && play(scene, [best.move]);
}

/**
 * @param {Scene} scene
 * @param {number} ply
 */
export function goTo({ review, ply: shown }, ply) {
  if (ply < 0 || ply > review.moves.length || ply === shown) return null;
  return { ply: ply < review.moves.length ? ply : null };
}

/**
 * One ply back or on, and past the computer's.
 * @param {Scene} scene
 * @param {1 | -1} direction
 */
export function step(scene, direction) {
  return goTo(scene, pastComputer(scene, scene.ply + direction, direction));
}

/**
 * The nearest ply in one direction where a person chooses. Negative if there is none.
 * @param {Scene} scene
 * @param {number} ply
 * @param {1 | -1} direction
 */
function pastComputer({ review, state }, ply, direction) {
  while (review.moves[ply]?.chooser === state.computer) ply += direction;
  return ply;
}
