// The game so far, with a grade for each move.

import { valueChart } from "./charts.js";
import { button, byId, html, show } from "./dom.js";
import { act } from "./input.js";
import { named } from "./notation.js";
import { positionPicture } from "./pictures.js";
import { goTo } from "./play.js";
import { isSolved } from "./puzzle.js";
import { showsValues } from "./scene.js";

/** @import {ReviewedPly} from "./replies.js" */
/** @import {Scene} from "./scene.js" */

const SIGNS = { best: "", slower: "?!", blunder: "??" };
const KEY = "?? changed the outcome; ?! kept it, but was not the best. Choose a move to see why.";

/** The ply whose chip was last clicked. The list must not move under that click. */
let clickedPly = -1;

const jumpTo = (/** @type {number} */ ply) => act((scene) => goTo(scene, ply));

/** @param {Scene | null} scene */
export function drawHistory(scene) {
  const plies = scene?.review.moves ?? [];
  byId("history").hidden = plies.length === 0;
  if (!scene || plies.length === 0) return show(byId("plies"));
  const graded = isGraded(scene);
  const shown = plies[scene.ply - 1];
  const key = plies.some(({ better }) => better) ? KEY : "Every move was a best one.";
  show(byId("chart"), graded && valueChart(plies, scene.ply, jumpTo));
  show(byId("plies"), ...plies.map((ply) => chip(ply, scene.ply, graded)));
  byId("grade").textContent = graded ? (shown?.better ? `${describe(shown, true)}.` : key) : "";
  show(byId("history-position"), positionPicture(scene.analysis.position));
  if (scene.ply !== clickedPly) keepInView(byId("plies"));
}

/**
 * Hidden values stay hidden until the game is over, and in a puzzle until it is solved.
 * @param {Scene} scene
 */
function isGraded(scene) {
  return (
    showsValues(scene) || (scene.state.puzzle ? isSolved(scene) : scene.review.winner !== null)
  );
}

/**
 * @param {ReviewedPly} ply
 * @param {boolean} graded
 */
function describe({ ply, move, chooser, cost, better }, graded) {
  return `Ply ${ply}: ${named(chooser)}’s ${move}${graded && better ? ` ${cost}; ${better} was better` : ""}`;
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
    () => jumpTo((clickedPly = ply)),
    html("small", {}, `${ply}`),
    move + (graded ? SIGNS[mark] : ""),
    graded && better && html("small", {}, `best ${better}`),
  );
}

/**
 * Scrolls the list alone, and not the page.
 * @param {HTMLElement} list
 */
function keepInView(list) {
  const current = list.querySelector("[aria-current]") ?? list.children[0];
  const [box, place] = [list.getBoundingClientRect(), current.getBoundingClientRect()];
  if (place.bottom > box.bottom || place.top < box.top)
    list.scrollTop += place.top - box.top - (box.height - place.height) / 2;
}
