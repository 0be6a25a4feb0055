// The game so far, with a grade for each move.

import { valueChart } from "./charts.js";
import { button, byId, html, show } from "./dom.js";
import { showsValues } from "./game.js";
import { act } from "./input.js";
import { colourName } from "./notation.js";
import { positionPicture } from "./pictures.js";
import { goTo } from "./play.js";
import { isSolved } from "./puzzle.js";

/** @import {ReviewedPly} from "./replies.js" */
/** @import {Game} from "./game.js" */

const SIGNS = { best: "", slower: "?!", blunder: "??" };
const KEY = "?? changed the outcome; ?! kept it, but was not the best. Choose a move to see why.";

/**
 * The ply whose button was last clicked. The list does not scroll to it, or it would move under the
 * pointer.
 */
let clickedPly = -1;

/** @param {number} ply */
function jumpTo(ply) {
  act((game) => goTo(game, ply));
}

/** @param {Game | null} game */
export function drawHistory(game) {
  const plies = game?.review.moves ?? [];
  byId("history").hidden = plies.length === 0;
  if (!game || plies.length === 0) return show(byId("plies"));
  const graded = isGraded(game);
  const shown = plies[game.ply - 1];
  const key = plies.some(({ better }) => better) ? KEY : "Every move was a best one.";
  show(byId("chart"), graded && valueChart(plies, game.ply, jumpTo));
  show(byId("plies"), ...plies.map((ply) => chip(ply, game.ply, graded)));
  const comment = shown?.better ? `${describe(shown, true)}.` : key;
  byId("grade").textContent = graded ? comment : "";
  show(byId("history-position"), positionPicture(game.analysis.position));
  if (game.ply !== clickedPly) keepInView(byId("plies"));
}

/**
 * Whether to show the moves' grades. While values are hidden, grades wait until the game is over
 * or the puzzle is solved.
 * @param {Game} game
 */
function isGraded(game) {
  if (showsValues(game)) return true;
  return game.state.puzzle ? isSolved(game) : game.review.winner !== null;
}

/**
 * @param {ReviewedPly} ply
 * @param {boolean} graded
 */
function describe({ ply, move, chooser, cost, better }, graded) {
  const played = `Ply ${ply}: ${colourName(chooser)}’s ${move}`;
  return graded && better ? `${played} ${cost}; ${better} was better` : played;
}

/**
 * @param {ReviewedPly} reviewed
 * @param {number} shown
 * @param {boolean} graded
 */
function chip(reviewed, shown, graded) {
  const { ply, move, mark, better } = reviewed;
  return button(
    {
      class: [graded && mark, ply > shown && "ahead"].filter(Boolean).join(" "),
      "aria-label": describe(reviewed, graded),
      "aria-current": ply === shown && "step",
    },
    () => {
      clickedPly = ply;
      jumpTo(ply);
    },
    html("small", {}, `${ply}`),
    move + (graded ? SIGNS[mark] : ""),
    graded && better && html("small", {}, `best ${better}`),
  );
}

/**
 * Scrolls the list to its current move, without scrolling the page.
 * @param {HTMLElement} list
 */
function keepInView(list) {
  const current = list.querySelector("[aria-current]") ?? list.children[0];
  const box = list.getBoundingClientRect();
  const place = current.getBoundingClientRect();
  if (place.bottom > box.bottom || place.top < box.top)
    list.scrollTop += place.top - box.top - (box.height - place.height) / 2;
}
