// A game and its side lines. Here a line is all its moves from the start, and line 0 is the game.
// A link gives each side line as the number of plies that it shares with the game, and then its own
// moves: `1:c4 b2,3:d4`.

import { movesOf } from "./notation.js";

/** @param {{moves: string, lines: string}} state */
export function linesOf({ moves, lines }) {
  const game = movesOf(moves);
  const sideLines = lines.split(",").filter(Boolean);
  return [
    game,
    ...sideLines.map((text) => {
      const [shared, own] = text.split(":");
      return [...game.slice(0, Number(shared)), ...movesOf(own)];
    }),
  ];
}

/**
 * The moves that lead to the position on the board.
 * @param {import("./link.js").State} state
 */
export function movesShown(state) {
  const lines = linesOf(state);
  return (lines[state.line] ?? lines[0]).slice(0, state.ply ?? Infinity);
}

/**
 * How many moves two lines share before they part.
 * @param {string[]} one
 * @param {string[]} other
 */
export function sharedPlies(one, other) {
  const difference = one.findIndex((move, at) => move !== other[at]);
  return difference < 0 ? one.length : difference;
}

/**
 * @param {string[]} line
 * @param {string[]} beginning
 */
export function startsWith(line, beginning) {
  return sharedPlies(beginning, line) === beginning.length;
}

/**
 * The state that holds `lines`, and shows one of them. A side line that is only the beginning of
 * another line is left out.
 * @param {string[][]} lines
 * @param {number} shown
 * @param {number | null} ply Null for the end of the line.
 */
export function withLines(lines, shown, ply) {
  const isCovered = (/** @type {string[]} */ line, /** @type {number} */ at) =>
    lines.some(
      (other, otherAt) => startsWith(other, line) && (other.length > line.length || otherAt < at),
    );
  const kept = lines.filter((line, at) => at === 0 || !isCovered(line, at));
  const [game, ...sideLines] = kept;
  const line = kept.findIndex((line) => startsWith(line, lines[shown]));
  const played = Math.min(ply ?? Infinity, lines[shown].length);
  const texts = sideLines.map((moves) => {
    const shared = sharedPlies(moves, game);
    return `${shared}:${moves.slice(shared).join(" ")}`;
  });
  return {
    moves: game.join(" "),
    lines: texts.join(","),
    line,
    ply: played < kept[line].length ? played : null,
  };
}
