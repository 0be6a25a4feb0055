// The explorer's board: what it shows of a game, and what a click or a drag on it means.

import { ask, reportOf } from "./api.js";
import { Board } from "./board.js";
import { byId } from "./dom.js";
import { isComputersTurn, isOver, showsValues } from "./game.js";
import { act } from "./input.js";
import { ruleParameters } from "./link.js";
import { showBriefly } from "./messages.js";
import { colourName, endsOf, gameText, labelFor, placeOf, resized, rowsOf } from "./notation.js";
import { play } from "./play.js";
import { hintShown } from "./puzzle.js";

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
      select(to === from ? from : null);
      return to && to !== from ? tryMove(game, `${from}-${to}`) : null;
    }),
});

/**
 * @param {Game} game
 * @param {boolean} advanced Whether the last move has just been made, and so is animated.
 */
export function drawBoard(game, advanced) {
  shown = game;
  byId("board").classList.remove("unknown");
  selected = null;
  redraw();
  if (advanced) board.animate(game.review.moves[game.ply - 1].move);
}

/**
 * @param {import("./replies.js").Rules} rules
 * @param {string | undefined} position If it is not known, the board is faded and says so.
 */
export function drawBareBoard(rules, position) {
  shown = null;
  byId("board").classList.toggle("unknown", !position);
  board.draw(rules, position ?? resized(".", rules.board), () => ({}));
}

export function deselect() {
  select(null);
}

function redraw() {
  if (!shown) return;
  const { analysis, review, ply, rules } = shown;
  const labelled = showsValues(shown);
  const hint = hintShown(shown);
  const moves =
    isComputersTurn(shown) || isOver(shown)
      ? []
      : analysis.moves.map((rated) => ({ ...rated, ...endsOf(rated.move) }));
  const last = ply > 0 ? endsOf(review.moves[ply - 1].move) : null;
  const source = selected ?? moves.find(({ from }) => from === pointed)?.from ?? null;
  board.draw(rules, analysis.position, (cell) => {
    // The moves come best first, so a stone is labelled with its best.
    const leaving = moves.find(({ from }) => from === cell);
    const arriving = moves.find(({ from, to }) => from === source && to === cell);
    const rated = arriving ?? (source === null || source === cell ? leaving : undefined);
    return {
      label: labelled && rated ? labelFor(rated, analysis.chooser) : null,
      marks: [
        Boolean(leaving ?? arriving) && "active",
        Boolean(leaving) && "movable",
        Boolean(arriving && selected) && "reachable",
        cell === selected && "selected",
        hint !== null && cell.startsWith(hint.cells) && Boolean(leaving ?? arriving) && "hinted",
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
  if (isOver(game)) return showBriefly("The game is over. Undo goes back.");
  if (isComputersTurn(game)) return showBriefly("Wait for the computer’s move.");
  const { moves, position, to_move } = game.analysis;
  const from = selected;
  const isMovable = moves.some(({ move }) => endsOf(move).from === cell);
  select(isMovable && cell !== from ? cell : null);
  if (isMovable) return null;
  if (!endsOf(moves[0].move).from) return tryMove(game, cell);
  if (from) return tryMove(game, `${from}-${cell}`);
  const { row, column } = placeOf(cell, game.rules.board);
  if (rowsOf(position)[row][column] === to_move[0])
    return showBriefly(`The stone on ${cell} is blocked. Choose another.`);
  return showBriefly(`${colourName(to_move)} is to move, so first choose a ${to_move} stone.`);
}

/**
 * Plays a move if the engine listed it, and otherwise asks the engine what is wrong with it.
 * @param {Game} game
 * @param {string} move
 */
async function tryMove(game, move) {
  const { moves, position } = game.analysis;
  if (moves.some((rated) => rated.move === move)) return play(game, [move]);
  const parameters = { ...ruleParameters(game.rules), text: gameText(position, [move]) };
  const answer = await ask("read", parameters).catch(reportOf);
  if (!game.isCurrent() || !("error" in answer)) return null;
  // The message begins with the ply, which is no help on the board, and ends with how stones move.
  const { reason = "", error } = answer;
  return showBriefly(`Not a legal move: ${error.slice(Math.max(0, error.indexOf(reason)))}.`);
}
