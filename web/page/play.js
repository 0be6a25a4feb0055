// The ways of moving through a game. Each gives the changes that it makes to the state, if any.

import { branchPly, isComputersTurn, isOver, movesPlayed, showsValues } from "./game.js";
import { linesOf, startsWith, withLines } from "./lines.js";
import { ruleParameters } from "./link.js";
import { revealPuzzle } from "./puzzle.js";

/** @import {Game} from "./game.js" */

/**
 * Plays `moves` from the position on the board, and shows the first `upTo` of them. A game in play is
 * one line, so a different move replaces the later moves. In study, it starts a side line.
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
  const isInPlay = Boolean(state.computer || state.ending);
  const common = {
    rules: ruleParameters(game.rules),
    ...(showsValues(game) && revealPuzzle(game)),
  };
  const isAtEnd = game.ply === lines[state.line].length;
  const followed = isInPlay || isAtEnd ? [state.line] : [state.line, ...lines.keys()];
  const line = followed.find((at) => startsWith(lines[at], shown));
  if (line !== undefined) {
    const ply = pastComputer({ state, review: reviews[line] }, shown.length, 1);
    // Playing the last move again goes on with the game. Redo returns to how it ended.
    const goesOn = state.computer && line === 0 && ply === lines[0].length;
    return { ...common, ...goTo(game, ply, line), ...(goesOn && { ending: "" }) };
  }
  if (!isInPlay && !isAtEnd) return { ...common, ...branch(game, whole, shown.length) };
  // The computer answers only at the end of a line, so against it nothing is kept for Redo.
  const changes = extend(game, state.computer ? shown : whole, shown.length);
  const ending = state.line === 0 ? "" : state.ending;
  const replacesResult = (game.review.winner !== null && !state.puzzle) || ending !== state.ending;
  const loss = replacesResult ? "The end of the game is replaced." : undefined;
  return { ...common, ...changes, ending, loss };
}

/**
 * Replaces the line on the board.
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
export function playBest(game) {
  if (isOver(game) || isComputersTurn(game)) return null;
  const { winner, moves } = game.analysis;
  // Of equally fast wins, the one that the line goes on with keeps the line.
  const next = game.review.moves[game.ply];
  const { move } = winner && next?.mark === "best" ? next : moves[0];
  return { ...play(game, [move]), ...revealPuzzle(game) };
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
