// Splits and joins positions and moves in the canonical notation, and puts them into words.

/** @import {Colour, RatedMove, RatedPosition, RuleFields, Value} from "./replies.js" */

/**
 * The numbers from 0 to `count - 1`.
 * @param {number} count
 */
export function range(count) {
  return [...Array(count).keys()];
}

/**
 * The rows from the top, each a list of "b", "r" and ".".
 * @param {string} position
 */
export function rowsOf(position) {
  return position
    .split(" ")[0]
    .split("/")
    .map((row) => [...row]);
}

/**
 * "b" or "r", or blank if the text names no side to move.
 * @param {string} position
 */
export function sideOf(position) {
  return position.split(" ")[1] ?? "";
}

/** @param {string} position */
export function stonesIn(position) {
  return position.split(" ")[0].replace(/[./]/g, "").length;
}

/**
 * @param {string[][]} rows
 * @param {string} side
 */
export function positionOf(rows, side) {
  return `${rows.map((row) => row.join("")).join("/")} ${side}`.trim();
}

/**
 * The position on a board of another size. Stones keep their cells' names, and any off the board
 * are lost.
 * @param {string} position
 * @param {number} size
 */
export function resized(position, size) {
  const rows = rowsOf(position);
  const stone = (/** @type {number} */ row, /** @type {number} */ column) =>
    rows[row + rows.length - size]?.[column] ?? ".";
  const newRows = range(size).map((row) => range(size).map((column) => stone(row, column)));
  return positionOf(newRows, sideOf(position));
}

/** @param {string} game */
export function movesOf(game) {
  return game.split(" ").filter(Boolean);
}

/**
 * A game as one text, which the route `read` takes.
 * @param {string} position Blank for the usual start.
 * @param {string[]} moves
 */
export function gameText(position, moves) {
  return [position, ...moves].join(" ").trim();
}

/**
 * @param {number} row From the top.
 * @param {number} column
 * @param {number} size
 */
export function cellName(row, column, size) {
  return String.fromCharCode(97 + column) + (size - row);
}

/**
 * @param {string} cell
 * @param {number} size
 */
export function placeOf(cell, size) {
  return { row: size - Number(cell[1]), column: cell.charCodeAt(0) - 97 };
}

/**
 * The cells of a move. A drop has no `from`.
 * @param {string} move
 */
export function endsOf(move) {
  const cells = move.split("-");
  return { from: cells.length > 1 ? cells[0] : null, to: cells[cells.length - 1] };
}

/** @param {Colour} colour */
export function colourName(colour) {
  return colour === "black" ? "Black" : "Red";
}

/**
 * @param {string} colour
 * @returns {Colour}
 */
export function opponentOf(colour) {
  return colour === "black" ? "red" : "black";
}

/**
 * @param {Value} value
 * @param {Colour} side
 */
export function outcomeFor({ winner }, side) {
  if (winner === null) return "draw";
  return winner === side ? "win" : "loss";
}

/**
 * `20/24` for a drawing move after which 20 of 24 replies lose. Blank if no reply loses.
 * @param {RatedMove} rated
 */
export function losingShare({ losing_replies, replies }) {
  return losing_replies ? `${losing_replies}/${replies}` : "";
}

/**
 * A move's value as it is written on the board, for the side that chooses.
 * @param {RatedMove} rated
 * @param {Colour} side
 * @returns {import("./board.js").Label}
 */
export function labelFor(rated, side) {
  const outcome = outcomeFor(rated, side);
  const text = outcome === "draw" ? "draw" : `${outcome} ${rated.plies}`;
  const detail = rated.points ? `${rated.points} pt` : losingShare(rated);
  // Voice control finds a button by the text on it, so the spoken name must hold that text.
  const shown = `${text} ${detail}`.trim();
  return {
    outcome,
    text,
    detail,
    spoken: shown === "draw" ? rated.words : `${shown}: ${rated.words}`,
  };
}

/**
 * `Black to play`, or `Red chooses where Black’s stone goes`.
 * @param {RatedPosition} position
 */
export function whoseTurn({ chooser, to_move }) {
  const mover = colourName(to_move);
  return chooser === to_move
    ? `${mover} to play`
    : `${colourName(chooser)} chooses where ${mover}’s stone goes`;
}

/**
 * A remark, if Black's only stone is on a centre that its first stone is barred from.
 * @param {RuleFields} rules
 * @param {string} position
 */
export function cannotArise({ no_centre, board }, position) {
  const middle = Math.floor(board / 2);
  const isBarred = no_centre && stonesIn(position) <= 2 && rowsOf(position)[middle][middle] === "b";
  return (
    isBarred &&
    "This position cannot arise in play, since Black’s first stone is barred from the centre."
  );
}
