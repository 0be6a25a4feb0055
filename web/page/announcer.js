// Tells a screen reader what has changed in the game.

import { byId, html, sentence, show } from "./dom.js";
import { mistakeShown } from "./mistakes.js";
import { cellName, colourName, rowsOf } from "./notation.js";
import { standing } from "./verdict.js";

/** @import {Game} from "./game.js" */

/** The sentences that described the game when it was last drawn. */
let previous = [""];

/**
 * Announces a new position in full. For the same position, announces only what is new.
 * @param {Game} game
 * @param {boolean} advanced Whether the last move has just been made.
 */
export function announce(game, advanced) {
  const mistake = mistakeShown(game);
  const grade = mistake && `That ${mistake.cost}; ${mistake.better} was better`;
  const parts = [lastMove(game), grade, ...standing(game)].filter(Boolean).map(sentence);
  const news = parts[0] === previous[0] ? parts.filter((part) => !previous.includes(part)) : parts;
  previous = parts;
  if (news.length === 0) return;
  const log = byId("announcements");
  // The computer replies at once. Removing the user's move now could stop it from being read out.
  const isReply = advanced && game.review.moves[game.ply - 1].chooser === game.state.computer;
  if (!isReply) show(log);
  log.append(html("p", {}, news.join(" ")));
}

/**
 * `Black on a1, b2` and the like, for each side that has a stone.
 * @param {string} position
 */
function stonesOf(position) {
  const rows = rowsOf(position);
  return ["Black", "Red"].flatMap((side) => {
    const cells = rows.flatMap((stones, row) =>
      stones.flatMap((stone, column) =>
        stone === side[0].toLowerCase() ? [cellName(row, column, rows.length)] : [],
      ),
    );
    return cells.length > 0 ? [`${side} on ${cells.sort().join(", ")}`] : [];
  });
}

/** @param {Game} game */
function lastMove({ review, ply, state }) {
  if (ply === 0) return ["The start", ...stonesOf(review.start)].join(". ");
  const { move, chooser, to_move } = review.moves[ply - 1];
  const owner = chooser === to_move ? "" : ` for ${colourName(to_move)}`;
  const place = `${state.line ? "Side line, ply" : "Ply"} ${ply}`;
  return `${place}: ${colourName(chooser)} plays ${move.replace("-", " to ")}${owner}`;
}
