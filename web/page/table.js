// The explorer's board: what it shows of a scene, and what a click or a drag on it means.

import { Board } from "./board.js";
import { byId } from "./dom.js";
import { act } from "./input.js";
import { endsOf, labelFor } from "./notation.js";
import { play } from "./play.js";
import { isComputersTurn, showsValues } from "./scene.js";

/** @import {Scene} from "./scene.js" */

/** @type {Scene | null} */
let shown = null;
/** @type {string | null} */
let selected = null;
/** @type {string | null} */
let pointed = null;

const board = new Board(byId("board"), {
  choose: (cell) => act((scene) => choose(scene, cell)),
  point(cell) {
    pointed = cell;
    redraw();
  },
  lift: select,
  land: (from, to) =>
    act((scene) => (to === from ? select(from) : (tryMove(scene, `${from}-${to}`) ?? deselect()))),
});

/**
 * @param {Scene} scene
 * @param {boolean} advanced Whether its last move has just been made.
 */
export function drawTable(scene, advanced) {
  [shown, selected] = [scene, null];
  redraw();
  if (advanced) board.animate(scene.review.moves[scene.ply - 1].move);
}

/**
 * @param {import("./replies.js").Rules} rules
 * @param {string} position
 */
export function drawBareTable(rules, position) {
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
 * @param {Scene} scene
 * @param {string} cell
 */
function choose(scene, cell) {
  if (isComputersTurn(scene)) return null;
  const movable = scene.analysis.moves.some(({ move }) => endsOf(move).from === cell);
  return (
    tryMove(scene, selected ? `${selected}-${cell}` : cell) ??
    select(movable && cell !== selected ? cell : null)
  );
}

/**
 * Plays a move if the engine listed it.
 * @param {Scene} scene
 * @param {string} move
 */
function tryMove(scene, move) {
  return scene.analysis.moves.some((rated) => rated.move === move) ? play(scene, [move]) : null;
}
