// The game on the board, loaded with the engine's review and analysis.

import { askCached, reportOf } from "./api.js";
import { counted, sentence } from "./dom.js";
import { otherReading } from "./doubts.js";
import { linesOf, movesShown, sharedPlies, withLines } from "./lines.js";
import { ruleParameters } from "./link.js";
import { addNotice } from "./messages.js";
import { go, rewriteUrl } from "./state.js";

/** @import {Analysis, Parameters, Review, Rules} from "./replies.js" */
/** @import {State} from "./link.js" */
/**
 * @typedef {object} Game
 * @property {State} state
 * @property {Rules} rules
 * @property {Review[]} reviews The whole game, and then each side line from the start.
 * @property {Review} review The line on the board.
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
  const { position, reviews, shown, slips } = await reviewLines(state, rules);
  const lines = withLines(reviews.map(movesIn), shown, state.ply);
  const texts = reviews.map((review) => movesIn(review).join());
  const kept = linesOf(lines).map((line) => reviews[texts.indexOf(line.join())]);
  const review = kept[lines.line];
  const ply = lines.ply ?? review.moves.length;
  if (!isCurrent()) return null;
  const analysis = await askCached("analysis", gameParameters({ rules, review, ply }));
  if (!isCurrent()) return null;

  const canonical = { ...state, ...lines, position, reading: {} };
  const game = { state: canonical, rules, reviews: kept, review, ply, analysis, isCurrent };
  if ((state.ply ?? 0) > ply)
    slips.push(
      `This link asks for ply ${state.ply}, but its game has ${counted(ply, "ply", "plies")}.`,
    );
  const isFalseClaim = endingShown(game) === "draw" && analysis.threefold_ply === null;
  if (state.ending && (kept[0].winner || isFalseClaim)) {
    slips.push(`This link’s game cannot end with “${state.ending}”, so that was left out.`);
    canonical.ending = "";
  }
  rewriteUrl(canonical);
  for (const slip of slips) addNotice(slip);
  for (const doubt of kept[0].doubts ?? []) {
    const reread = (/** @type {string} */ value) =>
      go({ ...state, reading: { ...state.reading, [doubt.option]: value } });
    addNotice(sentence(doubt.cause), otherReading(doubt, reread));
  }
  latest = game;
  return game;
}

/**
 * Reviews a state's game and its legal side lines. `shown` is the place among them of the line
 * that the state asks for, and `slips` are sentences on what was wrong with the side lines.
 * @param {State} state
 * @param {Rules} rules
 */
async function reviewLines(state, rules) {
  const review = (/** @type {Parameters} */ game) =>
    askCached("review", { ...ruleParameters(rules), ...game });
  const game = await review({ position: state.position, moves: state.moves, ...state.reading });
  const position = game.start === rules.start ? "" : game.start;
  const [, ...sideLines] = linesOf({ moves: movesIn(game).join(" "), lines: state.lines });
  const reviews = [game];
  const slips = [];
  let shown = 0;
  for (const [at, line] of sideLines.entries()) {
    const answer = await review({ position, moves: line.join(" ") }).catch(reportOf);
    if ("error" in answer) {
      slips.push(`Side line ${at + 1} was left out: ${answer.reason ?? answer.error}.`);
      continue;
    }
    if (state.line === at + 1) shown = reviews.length;
    reviews.push(answer);
  }
  if (state.line > sideLines.length) slips.push(`This link has no side line ${state.line}.`);
  return { position, reviews, shown, slips };
}

/** @param {Review} review */
function movesIn({ moves }) {
  return moves.map(({ move }) => move);
}

/**
 * A state's position, if it is known without asking the engine: it is in the game that was last
 * loaded, or one move from the position on the board.
 * @param {State} state
 */
export function knownPosition(state) {
  if (latest?.state.position !== state.position) return undefined;
  const { review, analysis, ply: shown } = latest;
  const played = movesShown(state);
  const firstDifference = played.findIndex((move, at) => move !== review.moves[at]?.move);
  if (firstDifference < 0) return review.moves[played.length - 1]?.position ?? review.start;
  if (firstDifference !== shown || played.length !== shown + 1) return undefined;
  return analysis.moves.find(({ move }) => move === played[shown])?.position;
}

/** @param {Pick<Game, "review" | "ply">} game */
export function movesPlayed({ review, ply }) {
  return movesIn(review).slice(0, ply);
}

/**
 * The last ply that the line on the board shares with the game.
 * @param {Game} game
 */
export function branchPly({ review, reviews }) {
  return sharedPlies(movesIn(review), movesIn(reviews[0]));
}

/**
 * @param {Pick<Game, "rules" | "review" | "ply">} game
 * @returns {Parameters}
 */
export function gameParameters(game) {
  const moves = movesPlayed(game).join(" ");
  return { ...ruleParameters(game.rules), position: game.review.start, moves };
}

/**
 * The resignation or claimed draw, if the board shows the end of the game that it ended.
 * @param {Game} game
 */
export function endingShown({ state }) {
  return state.line === 0 && state.ply === null ? state.ending : "";
}

/** @param {Game} game */
export function isOver(game) {
  return game.analysis.moves.length === 0 || endingShown(game) !== "";
}

/**
 * Whether one of the game's lines goes on to an end.
 * @param {Game} game
 * @param {Review} review
 */
export function isFinished({ state, reviews }, review) {
  return review.winner !== null || (review === reviews[0] && state.ending !== "");
}

/**
 * The side that has to solve a puzzle.
 * @param {Game} game
 */
export function solverOf({ review, analysis }) {
  return (review.moves[0] ?? analysis).chooser;
}

/** @param {Game} game */
export function isSolved(game) {
  if (isDrawPuzzle(game)) return game.reviews.some(({ moves }) => moves[0]?.mark === "best");
  return game.reviews.some(({ winner }) => winner === solverOf(game));
}

/**
 * The value of the game's first position.
 * @param {Game} game
 */
export function startValue({ review, analysis }) {
  return review.moves[0]?.before ?? analysis;
}

/** @param {Game} game */
export function isDrawPuzzle(game) {
  return game.state.puzzle !== "" && startValue(game).winner === null;
}

/**
 * A draw can be claimed in a position that has come up three times, until the next move.
 * @param {Game} game
 */
export function canClaimDraw(game) {
  const { analysis, ply, review, state } = game;
  return analysis.repetitions >= 3 && ply === review.moves.length && !isOver(game) && !state.puzzle;
}

/**
 * Whether to show the grades of a line's moves. While values are hidden, grades wait until the line
 * is finished or the puzzle is solved.
 * @param {Game} game
 * @param {Review} review
 */
export function isGraded(game, review) {
  return showsValues(game) || (game.state.puzzle ? isSolved(game) : isFinished(game, review));
}

/** @param {Pick<Game, "state">} game */
export function showsValues({ state }) {
  return state.values === "";
}

/**
 * The computer moves only at the end of a line, and not while the user looks at an earlier ply.
 * @param {Game} game
 */
export function isComputersTurn(game) {
  const { analysis, state, ply, review } = game;
  return analysis.chooser === state.computer && !isOver(game) && ply === review.moves.length;
}
