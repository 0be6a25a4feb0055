// The explorer's board: what it shows of a game, and what a click or a drag on it means.

import { Board } from "./board.js";
import { byId } from "./dom.js";
import { isComputersTurn, showsValues } from "./game.js";
import { act } from "./input.js";
import { endsOf, labelFor } from "./notation.js";
import { play } from "./play.js";

/** @import {Game} from "./game.js" */

/** @type {Game | null} */
let shown = null;
/** @type {string | null} */
let selected = null;
/** @type {string | null} */
let pointed = null;

const board = new Board(byId("board"), {
  choose: (cell) => act((game) => choose(game, cell)),
  point(cell) {
    pointed = cell;
    redraw();
  },
  lift: select,
  land: (from, to) =>
    act((game) => {
      const changes = tryMove(game, `${from}-${to}`);
      if (!changes) select(to === from ? from : null);
      return changes;
    }),
});

/**
 * @param {Game} game
 * @param {boolean} advanced Whether the last move has just been made, and so is animated.
 */
export function drawBoard(game, advanced) {
  shown = game;
  selected = null;
  redraw();
  if (advanced) board.animate(game.review.moves[game.ply - 1].move);
}

/**
 * @param {import("./replies.js").Rules} rules
 * @param {string} position
 */
export function drawBareBoard(rules, position) {
  shown = null;
  board.draw(rules, position, () => ({}));
}

export function deselect() {
  select(null);
}

function redraw() {
  if (!shown) return;
  const { analysis, review, ply, rules } = shown;
  const labelled = showsValues(shown);
  const moves = isComputersTurn(shown)
    ? []
    : analysis.moves.map((rated) => ({ ...rated, ...endsOf(rated.move) }));
  const last = ply > 0 ? endsOf(review.moves[ply - 1].move) : null;
  const source = selected ?? moves.find(({ from }) => from === pointed)?.from ?? null;
  board.draw(rules, analysis.position, (cell) => {
    // The moves come best first, so a stone is labelled with its best.
    const leaving = moves.find(({ from }) => from === cell);
    const arriving = moves.find(({ from, to }) => from === source && to === cell);
    const rated = arriving ?? (source === null ? leaving : undefined);
    return {
      label: labelled && rated ? labelFor(rated, analysis.chooser) : null,
      marks: [
        Boolean(leaving ?? arriving) && "active",
        Boolean(leaving) && "movable",
        Boolean(arriving && selected) && "reachable",
        cell === selected && "selected",
        cell === last?.from && "left",
        cell === last?.to && "last",
        analysis.winning_cells.includes(cell) && "winning",
      ],
    };
  });
}

/** @param {string | null} cell */
function select(cell) {
  selected = cell;
  redraw();
}

/**
 * @param {Game} game
 * @param {string} cell
 */
function choose(game, cell) {
  if (isComputersTurn(game)) return null;
  const movable = game.analysis.moves.some(({ move }) => endsOf(move).from === cell);
  const changes = tryMove(game, selected ? `${selected}-${cell}` : cell);
  if (!changes) select(movable && cell !== selected ? cell : null);
  return changes;
}

/**
 * Plays a move if the engine listed it.
 * @param {Game} game
 * @param {string} move
 */
function tryMove(game, move) {
  return game.analysis.moves.some((rated) => rated.move === move) ? play(game, [move]) : null;
}
