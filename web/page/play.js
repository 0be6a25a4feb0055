// The ways of moving through a game. Each gives the changes that it makes to the state, if any.

import { ask } from "./api.js";
import {
  branchPly,
  gameParameters,
  isComputersTurn,
  isOver,
  movesPlayed,
  showsValues,
} from "./game.js";
import { linesOf, startsWith, withLines } from "./lines.js";
import { ruleParameters } from "./link.js";
import { revealPuzzle } from "./puzzle.js";

/** @import {Game} from "./game.js" */

/**
 * Plays `moves` from the position on the board, and shows the first `upTo` of them. A move that
 * differs from every line starts a side line.
 * @param {Game} game
 * @param {string[]} moves
 * @param {number} upTo
 */
export function play(game, moves, upTo = moves.length) {
  if (isComputersTurn(game) || isOver(game)) return null;
  const { state, reviews } = game;
  const lines = linesOf(state);
  const whole = [...movesPlayed(game), ...moves];
  const shown = whole.slice(0, game.ply + upTo);
  const common = {
    rules: ruleParameters(game.rules),
    ...(showsValues(game) && revealPuzzle(game)),
  };
  // The computer answers only at the end of a line, so against it nothing is kept for Redo.
  const kept = state.computer ? shown : whole;
  if (game.ply === lines[state.line].length)
    return { ...common, ...extend(game, kept, shown.length) };
  const line = [state.line, ...lines.keys()].find((at) => startsWith(lines[at], shown));
  if (line === undefined) return { ...common, ...branch(game, kept, shown.length) };
  const ply = pastComputer({ state, review: reviews[line] }, shown.length, 1);
  return { ...common, ...goTo(game, ply, line) };
}

/**
 * Makes the line on the board longer.
 * @param {Game} game
 * @param {string[]} moves The whole new line.
 * @param {number | null} ply
 */
export function extend({ state }, moves, ply) {
  return withLines(linesOf(state).with(state.line, moves), state.line, ply);
}

/**
 * Adds a side line, and shows it.
 * @param {Game} game
 * @param {string[]} moves The whole new line.
 * @param {number} ply
 */
export function branch({ state }, moves, ply) {
  const lines = linesOf(state);
  return withLines([...lines, moves], lines.length, ply);
}

/**
 * Makes the line on the board the game. The old game becomes a side line.
 * @param {Game} game
 */
export function keepLine({ state, ply }) {
  const lines = linesOf(state);
  const exchanged = lines.with(0, lines[state.line]).with(state.line, lines[0]);
  return { ...withLines(exchanged, 0, ply), ending: "" };
}

/** @param {Game} game */
export function deleteLine(game) {
  const { state, ply } = game;
  if (state.line === 0) return null;
  return withLines(linesOf(state).toSpliced(state.line, 1), 0, Math.min(ply, branchPly(game)));
}

/** @param {Game} game */
export async function playBest(game) {
  if (isOver(game) || isComputersTurn(game)) return null;
  const move = await bestMove(game);
  return move ? { ...play(game, [move]), ...revealPuzzle(game) } : null;
}

/** @param {Game} game */
async function bestMove(game) {
  const next = game.review.moves[game.ply];
  if (next?.mark === "best") return next.move;
  if (game.analysis.winner) return game.analysis.moves[0].move;
  // Drawing moves are listed alphabetically, so ask the perfect player for one that sets traps.
  return (await ask("move", { ...gameParameters(game), seed: 0 })).choice?.move;
}

/**
 * @param {Game} game
 * @param {number} ply
 * @param {number} line
 */
export function goTo(game, ply, line = game.state.line) {
  const length = game.reviews[line]?.moves.length ?? -1;
  if (ply < 0 || ply > length || (ply === game.ply && line === game.state.line)) return null;
  return { line, ply: ply < length ? ply : null };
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
 * @param {Pick<Game, "review" | "state">} game
 * @param {number} ply
 * @param {1 | -1} direction
 */
function pastComputer({ review, state }, ply, direction) {
  while (review.moves[ply]?.chooser === state.computer) ply += direction;
  return ply;
}
