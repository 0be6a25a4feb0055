// Studying a game's mistakes, which are the moves that were not best.

import { byId, enable, onClick } from "./dom.js";
import { branchPly, isGraded, movesPlayed } from "./game.js";
import { act } from "./input.js";
import { colourName } from "./notation.js";
import { branch, goTo } from "./play.js";
import { unpinSection } from "./scrolling.js";

/** @import {Game} from "./game.js" */

const KEY = "?? changed the outcome; ?! kept it, but was not the best. Choose a move to see why.";

/**
 * The last move on the board, if it is a mistake that may be shown as one.
 * @param {Game} game
 */
export function mistakeShown(game) {
  const last = game.review.moves[game.ply - 1];
  return last?.better && isGraded(game, game.review) ? last : null;
}

/**
 * Best play from the position on the board. A draw has no end, so its line is one move.
 * @param {Game} game
 */
function refutation({ analysis: { main_line, moves } }) {
  return main_line.length > 0 ? main_line : moves.slice(0, 1).map(({ move }) => move);
}

/**
 * The changes that go to the nearest mistake in the game itself, even from a side line.
 * @param {Game} game
 * @param {1 | -1} direction
 */
function goToMistake(game, direction) {
  // A side line lies between the ply where it leaves the game and the next ply.
  const here = Math.min(game.ply, branchPly(game) + 0.5);
  const beyond = game.reviews[0].moves.filter(
    ({ ply, better }) => better && Math.sign(ply - here) === direction,
  );
  const nearest = beyond.at(direction > 0 ? 0 : -1);
  return nearest && goTo(game, nearest.ply, 0);
}

/** @param {Game} game */
export function drawMistakes(game) {
  const { review, reviews } = game;
  const hasMistakes = (/** @type {typeof review} */ { moves }) => moves.some((ply) => ply.better);
  byId("mistakes").hidden = !isGraded(game, reviews[0]) || !hasMistakes(reviews[0]);
  enable("previous-mistake", goToMistake(game, -1));
  enable("next-mistake", goToMistake(game, 1));

  const mistake = mistakeShown(game);
  const [reply] = refutation(game);
  byId("show-better").hidden = !mistake;
  byId("show-reply").hidden = !mistake || !reply;
  if (mistake) {
    const { ply, chooser, move, mark, cost, better } = mistake;
    const isBlunder = mark === "blunder";
    const answer = reply
      ? ` ${isBlunder ? "The refutation is" : "The best reply is"} ${reply}.`
      : "";
    byId("grade").textContent =
      `Ply ${ply}: ${colourName(chooser)}’s ${move} ${cost}; ${better} was better.${answer}`;
    byId("show-better").textContent = `Show ${better} instead`;
    byId("show-reply").textContent = isBlunder ? "Show the refutation" : "Show the reply";
  } else {
    const key = hasMistakes(review) ? KEY : "Every move was a best one.";
    byId("grade").textContent = isGraded(game, review) ? key : "";
  }
}

onClick("previous-mistake", () => act((game) => goToMistake(game, -1)));
onClick("next-mistake", () => act((game) => goToMistake(game, 1)));
for (const id of ["show-reply", "show-better"]) onClick(id, unpinSection);
onClick("show-reply", () =>
  act((game) => branch(game, [...movesPlayed(game), ...refutation(game)], game.ply + 1)),
);
onClick("show-better", () =>
  act((game) => {
    const better = mistakeShown(game)?.better;
    return better ? branch(game, [...movesPlayed(game).slice(0, -1), better], game.ply) : null;
  }),
);
