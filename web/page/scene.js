// A game, with all that the engine says about it.

import { ask, recall } from "./api.js";
import { sentence } from "./dom.js";
import { rereadings } from "./doubts.js";
import { ruleParameters } from "./link.js";
import { addNotice } from "./messages.js";
import { movesOf } from "./notation.js";
import { go, respell } from "./state.js";

/** @import {Analysis, Parameters, Review, Rules} from "./replies.js" */
/** @import {State} from "./link.js" */
/**
 * @typedef {object} Scene
 * @property {State} state
 * @property {Rules} rules
 * @property {Review} review The whole game.
 * @property {number} ply How much of it is on the board.
 * @property {Analysis} analysis The position there.
 * @property {() => boolean} isCurrent Whether the URL still asks for it.
 */

/** @type {Scene | null} */
let latest = null;

export function currentScene() {
  return latest?.isCurrent() ? latest : null;
}

/**
 * Also writes the game into the URL in its canonical form. Null if the URL has moved on meanwhile.
 * @param {State} state
 * @param {Rules} rules
 * @param {() => boolean} isCurrent
 */
export async function loadScene(state, rules, isCurrent) {
  const { position, moves, reading } = state;
  const review = await recall("review", { ...ruleParameters(rules), position, moves, ...reading });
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
  respell(canonical);
  for (const doubt of review.doubts ?? []) {
    const reread = (/** @type {string} */ value) =>
      go({ ...state, reading: { ...reading, [doubt.option]: value } });
    addNotice(sentence(doubt.cause), rereadings(doubt, reread));
  }
  latest = { state: { ...state, ...canonical }, rules, review, ply, analysis, isCurrent };
  return latest;
}

/**
 * The position of a state, if the last scene tells it without asking.
 * @param {State} state
 */
export function knownPosition({ position, moves, ply }) {
  if (latest?.state.position !== position) return undefined;
  const { review, analysis, ply: shown } = latest;
  const played = movesOf(moves).slice(0, ply ?? Infinity);
  const shared = played.findIndex((move, at) => move !== review.moves[at]?.move);
  if (shared < 0) return review.moves[played.length - 1]?.position ?? review.start;
  if (shared !== shown || played.length !== shown + 1) return undefined;
  return analysis.moves.find(({ move }) => move === played[shown])?.position;
}

/** @param {Pick<Scene, "review" | "ply">} scene */
export function movesPlayed({ review, ply }) {
  return review.moves.slice(0, ply).map(({ move }) => move);
}

/**
 * @param {Pick<Scene, "rules" | "review" | "ply">} scene
 * @returns {Parameters}
 */
export function gameParameters(scene) {
  const moves = movesPlayed(scene).join(" ");
  return { ...ruleParameters(scene.rules), position: scene.review.start, moves };
}

/** @param {Scene} scene */
export function isOver({ analysis }) {
  return analysis.moves.length === 0;
}

/** @param {Scene} scene */
export function showsValues({ state }) {
  return state.values !== "off";
}

/**
 * Only at the end of the game: an earlier position is being looked at, not played.
 * @param {Scene} scene
 */
export function isComputersTurn(scene) {
  const { analysis, state, ply, review } = scene;
  return analysis.chooser === state.computer && !isOver(scene) && ply === review.moves.length;
}
