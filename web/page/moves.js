// The main line, and every move by its value.

import { button, byId, html, show } from "./dom.js";
import { act } from "./input.js";
import { named, outcomeFor } from "./notation.js";
import { play } from "./play.js";
import { isOver, showsValues } from "./scene.js";

/** @import {RatedMove} from "./replies.js" */
/** @import {Scene} from "./scene.js" */

const GROUPS = { win: "Winning", draw: "Drawing", loss: "Losing" };

/** @param {Scene | null} scene */
export function drawMoves(scene) {
  const listed = scene && showsValues(scene) && !isOver(scene);
  byId("moves").hidden = !listed;
  show(byId("moves"), ...(listed ? [...mainLine(scene), ...groups(scene)] : []));
}

/**
 * A list's moves belong to the scene that it was drawn for, and to no later one.
 * @param {Scene} listed
 * @param {string[]} moves
 * @param {number} [upTo]
 */
function playing(listed, moves, upTo) {
  return () => act((scene) => (scene === listed ? play(scene, moves, upTo) : null));
}

/**
 * @param {string} heading
 * @param {HTMLElement[]} chips
 */
function group(heading, chips) {
  return chips.length > 0
    ? [html("h3", {}, heading), html("div", { class: "chips" }, ...chips)]
    : [];
}

/**
 * Choosing a move of the line keeps the rest of it for Redo.
 * @param {Scene} scene
 */
function mainLine(scene) {
  const line = scene.analysis.main_line;
  const chips = line.map((move, at) =>
    button({ class: "line" }, playing(scene, line, at + 1), move),
  );
  return group("Best play to the end: choose a move to go there", chips);
}

/** @param {Scene} scene */
function groups(scene) {
  const { moves, chooser } = scene.analysis;
  return Object.entries(GROUPS).flatMap(([outcome, heading]) => {
    const chip = (/** @type {RatedMove} */ { move, words, winner, plies, points }) =>
      button(
        { class: outcome, "aria-label": `${move}, ${words}` },
        playing(scene, [move]),
        move,
        winner && html("small", {}, `in ${plies}${points ? `, ${points} pt` : ""}`),
      );
    const chips = moves.filter((rated) => outcomeFor(rated, chooser) === outcome).map(chip);
    return group(`${heading} for ${named(chooser)} (${chips.length})`, chips);
  });
}
