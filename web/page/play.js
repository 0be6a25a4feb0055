// The ways of moving through a game. Each gives the changes that it makes to the state, if any.

import { ask } from "./api.js";
import { gameParameters, isComputersTurn, isOver, movesPlayed } from "./game.js";
import { ruleParameters } from "./link.js";

/** @import {Game} from "./game.js" */

/**
 * Continues the game with `moves`, showing the first `upTo` of them.
 * @param {Game} game
 * @param {string[]} moves
 * @param {number} upTo
 */
export function play(game, moves, upTo = moves.length) {
  if (isComputersTurn(game)) return null;
  const ahead = game.review.moves.slice(game.ply);
  const isRecorded = moves.slice(0, upTo).every((move, at) => move === ahead[at]?.move);
  if (isRecorded) return goTo(game, pastComputer(game, game.ply + upTo, 1));
  // The computer answers only at the end of the game, so against it nothing is kept for Redo.
  const kept = game.state.computer ? moves.slice(0, upTo) : moves;
  return {
    rules: ruleParameters(game.rules),
    moves: [...movesPlayed(game), ...kept].join(" "),
    ply: upTo < kept.length ? game.ply + upTo : null,
  };
}

/** @param {Game} game */
export async function playBest(game) {
  const { moves, winner } = game.analysis;
  if (isOver(game) || isComputersTurn(game)) return null;
  const next = game.review.moves[game.ply];
  if (next?.mark === "best") return play(game, [next.move]);
  // Drawing moves are listed alphabetically, so ask the perfect player for one that sets traps.
  const best = winner ? moves[0] : (await ask("move", { ...gameParameters(game), seed: 0 })).choice;
  return best && play(game, [best.move]);
}

/**
 * @param {Game} game
 * @param {number} ply
 */
export function goTo({ review, ply: shown }, ply) {
  if (ply < 0 || ply > review.moves.length || ply === shown) return null;
  return { ply: ply < review.moves.length ? ply : null };
}

/**
 * Goes one ply back or forward, skipping the computer's turns.
 * @param {Game} game
 * @param {1 | -1} direction
 */
export function step(game, direction) {
  return goTo(game, pastComputer(game, game.ply + direction, direction));
}

/**
 * The nearest ply in one direction where a person chooses. Negative if there is none.
 * @param {Game} game
 * @param {number} ply
 * @param {1 | -1} direction
 */
function pastComputer({ review, state }, ply, direction) {
  while (review.moves[ply]?.chooser === state.computer) ply += direction;
  return ply;
}
