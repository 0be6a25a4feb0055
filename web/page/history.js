// The game so far and its side lines, with a grade for each move.

import { valueChart } from "./charts.js";
import { button, byId, html, onClick, show } from "./dom.js";
import { branchPly, isGraded } from "./game.js";
import { act } from "./input.js";
import { linesOf, sharedPlies } from "./lines.js";
import { drawMistakes } from "./mistakes.js";
import { colourName } from "./notation.js";
import { positionPicture } from "./pictures.js";
import { deleteLine, goTo, keepLine } from "./play.js";

/** @import {Game} from "./game.js" */

const SIGNS = { best: "", slower: "?!", blunder: "??" };

/**
 * The ply whose button was last clicked. The list does not scroll to it, or it would move under the
 * pointer.
 */
let clickedPly = -1;

/** @param {Game | null} game */
export function drawHistory(game) {
  const isEmpty = !game?.state.moves && !game?.state.lines;
  byId("history").hidden = isEmpty;
  if (!game || isEmpty) return show(byId("plies"));
  const { review, state, ply } = game;
  const [moves, ...sideLines] = linesOf(state);
  const rows = sideLines.map((line, at) =>
    html(
      "div",
      { class: "chips", role: "group", "aria-label": `Side line ${at + 1}` },
      ...chips(game, at + 1, sharedPlies(line, moves)),
    ),
  );
  show(byId("plies"), ...chips(game, 0, 0));
  show(byId("lines"), ...rows);
  byId("side-lines").hidden = rows.length === 0;
  byId("line-actions").hidden = state.line === 0;
  drawMistakes(game);
  const isCharted = isGraded(game, review) && review.moves.length > 0;
  const jump = (/** @type {number} */ ply) => act((game) => goTo(game, ply));
  show(byId("chart"), isCharted && valueChart(review.moves, ply, jump));
  show(byId("history-position"), positionPicture(game.analysis.position));
  if (ply !== clickedPly) for (const id of ["plies", "lines"]) keepInView(byId(id));
}

/**
 * A button for each move of a line after its first `skipped`.
 * @param {Game} game
 * @param {number} line
 * @param {number} skipped
 */
function chips(game, line, skipped) {
  const review = game.reviews[line];
  const graded = isGraded(game, review);
  // How many of this line's moves are on the board, or could be by Redo.
  const shared = line === game.state.line ? Infinity : line === 0 ? branchPly(game) : 0;
  return review.moves.slice(skipped).map((reviewed) => {
    const { ply, move, chooser, mark, better, cost } = reviewed;
    const side = colourName(chooser);
    const words = graded && better ? `, best ${better}. ${side}’s move ${cost}` : `, by ${side}`;
    const isPlayed = ply <= Math.min(game.ply, shared);
    return button(
      {
        class: [graded && mark, !isPlayed && "ahead"].filter(Boolean).join(" "),
        "aria-label": `Ply ${ply}: ${move}${words}`,
        "aria-current": isPlayed && ply === game.ply && "step",
      },
      () => {
        clickedPly = ply;
        act((game) => goTo(game, ply, line));
      },
      html("small", {}, `${ply} `),
      move + (graded ? SIGNS[mark] : ""),
      graded && better && html("small", {}, ` best ${better}`),
    );
  });
}

/**
 * Scrolls a list to the current move, without scrolling the page.
 * @param {HTMLElement} list
 */
function keepInView(list) {
  const atStart = !byId("history").querySelector("[aria-current]");
  const current = list.querySelector(atStart ? "button" : "[aria-current]");
  if (!current) return;
  const box = list.getBoundingClientRect();
  const place = current.getBoundingClientRect();
  if (place.bottom > box.bottom || place.top < box.top)
    list.scrollTop += place.top - box.top - (box.height - place.height) / 2;
}

onClick("leave-line", () => act((game) => goTo(game, Math.min(game.ply, branchPly(game)), 0)));
onClick("keep-line", () => act(keepLine));
onClick("delete-line", () => act(deleteLine));
