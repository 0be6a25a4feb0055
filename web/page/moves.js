// The main line, and every move by its value.

import { button, byId, html, show } from "./dom.js";
import { isOver, showsValues } from "./game.js";
import { act } from "./input.js";
import { colourName, losingShare, outcomeFor } from "./notation.js";
import { play } from "./play.js";

/** @import {RatedMove} from "./replies.js" */
/** @import {Game} from "./game.js" */

const GROUPS = { win: "Winning", draw: "Drawing", loss: "Losing" };

/** @param {Game | null} game */
export function drawMoves(game) {
  const listed = game && showsValues(game) && !isOver(game);
  byId("moves").hidden = !listed;
  show(byId("moves"), ...(listed ? [...mainLine(game), ...groups(game)] : []));
}

/**
 * A click handler that plays `moves`, unless the game has changed since they were listed.
 * @param {Game} listed
 * @param {string[]} moves
 * @param {number} [upTo]
 */
function playOnClick(listed, moves, upTo) {
  return () => act((game) => (game === listed ? play(game, moves, upTo) : null));
}

/**
 * @param {string} heading
 * @param {HTMLElement[]} chips
 */
function group(heading, chips) {
  if (chips.length === 0) return [];
  return [html("h3", {}, heading), html("div", { class: "chips" }, ...chips)];
}

/**
 * Choosing a move of the line keeps the rest of the line for Redo.
 * @param {Game} game
 */
function mainLine(game) {
  const line = game.analysis.main_line;
  const chips = line.map((move, at) =>
    button({ class: "line" }, playOnClick(game, line, at + 1), move),
  );
  return group("Best play to the end: choose a move to go there", chips);
}

/** @param {Game} game */
function groups(game) {
  const { moves, chooser } = game.analysis;
  return Object.entries(GROUPS).flatMap(([outcome, heading]) => {
    const chip = (/** @type {RatedMove} */ rated) => {
      const { move, words, winner, plies, points } = rated;
      const detail = winner ? `in ${plies}${points ? `, ${points} pt` : ""}` : losingShare(rated);
      return button(
        { class: outcome, "aria-label": `${move},${detail && ` ${detail}:`} ${words}` },
        playOnClick(game, [move]),
        move,
        detail !== "" && html("small", {}, ` ${detail}`),
      );
    };
    const chips = moves.filter((rated) => outcomeFor(rated, chooser) === outcome).map(chip);
    const key = outcome === "draw" && moves.some(losingShare) ? ", with the replies that lose" : "";
    return group(`${heading} for ${colourName(chooser)} (${chips.length})${key}`, chips);
  });
}
