// The game on the board, loaded with the engine's review and analysis.

import { ask, askCached } from "./api.js";
import { sentence } from "./dom.js";
import { otherReading } from "./doubts.js";
import { ruleParameters } from "./link.js";
import { addNotice } from "./messages.js";
import { movesOf } from "./notation.js";
import { go, rewriteUrl } from "./state.js";

/** @import {Analysis, Parameters, Review, Rules} from "./replies.js" */
/** @import {State} from "./link.js" */
/**
 * @typedef {object} Game
 * @property {State} state
 * @property {Rules} rules
 * @property {Review} review The whole game.
 * @property {number} ply How many of its moves are on the board.
 * @property {Analysis} analysis The position on the board.
 * @property {() => boolean} isCurrent Whether the URL still asks for this game and ply.
 */

/** @type {Game | null} */
let latest = null;

export function currentGame() {
  return latest?.isCurrent() ? latest : null;
}

/**
 * Asks the engine about a state's game, and rewrites the URL in the canonical notation. Returns
 * null if the state changed during the wait.
 * @param {State} state
 * @param {Rules} rules
 * @param {() => boolean} isCurrent
 */
export async function loadGame(state, rules, isCurrent) {
  const { position, moves, reading } = state;
  const review = await askCached("review", {
    ...ruleParameters(rules),
    position,
    moves,
    ...reading,
  });
  const ply = Math.min(state.ply ?? Infinity, review.moves.length);
  if (!isCurrent()) return null;
  const analysis = await ask("analysis", gameParameters({ rules, review, ply }));
  if (!isCurrent()) return null;
  const canonical = {
    position: review.start === rules.start ? "" : review.start,
    moves: review.moves.map(({ move }) => move).join(" "),
    reading: {},
    ply: ply < review.moves.length ? ply : null,
  };
  rewriteUrl(canonical);
  for (const doubt of review.doubts ?? []) {
    const reread = (/** @type {string} */ value) =>
      go({ ...state, reading: { ...reading, [doubt.option]: value } });
    addNotice(sentence(doubt.cause), otherReading(doubt, reread));
  }
  latest = { state: { ...state, ...canonical }, rules, review, ply, analysis, isCurrent };
  return latest;
}

/**
 * A state's position, if it is known without asking the engine: it is in the game that was last
 * loaded, or one move from the position on the board.
 * @param {State} state
 */
export function knownPosition({ position, moves, ply }) {
  if (latest?.state.position !== position) return undefined;
  const { review, analysis, ply: shown } = latest;
  const played = movesOf(moves).slice(0, ply ?? Infinity);
  const firstDifference = played.findIndex((move, at) => move !== review.moves[at]?.move);
  if (firstDifference < 0) return review.moves[played.length - 1]?.position ?? review.start;
  if (firstDifference !== shown || played.length !== shown + 1) return undefined;
  return analysis.moves.find(({ move }) => move === played[shown])?.position;
}

/** @param {Pick<Game, "review" | "ply">} game */
export function movesPlayed({ review, ply }) {
  return review.moves.slice(0, ply).map(({ move }) => move);
}

/**
 * @param {Pick<Game, "rules" | "review" | "ply">} game
 * @returns {Parameters}
 */
export function gameParameters(game) {
  const moves = movesPlayed(game).join(" ");
  return { ...ruleParameters(game.rules), position: game.review.start, moves };
}

/** @param {Game} game */
export function isOver({ analysis }) {
  return analysis.moves.length === 0;
}

/** @param {Game} game */
export function showsValues({ state }) {
  return state.values !== "off";
}

/**
 * The computer moves only at the end of the game, and not while the user looks at an earlier ply.
 * @param {Game} game
 */
export function isComputersTurn(game) {
  const { analysis, state, ply, review } = game;
  return analysis.chooser === state.computer && !isOver(game) && ply === review.moves.length;
}
