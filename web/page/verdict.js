// How the game stands, in words: whose turn it is, the value, and any remark.

import { byId, html, show } from "./dom.js";
import { canClaimDraw, endingShown, isComputersTurn, isOver, showsValues } from "./game.js";
import { cannotArise, colourName, endsOf, opponentOf } from "./notation.js";
import { hintShown, puzzleRemark, puzzleTask } from "./puzzle.js";

/** @import {Colour} from "./replies.js" */
/** @import {Game} from "./game.js" */

/** @type {Record<string, {winner: Colour | null, words: string} | undefined>} */
const ENDINGS = {
  "black-resigns": { winner: "red", words: "Black has resigned" },
  "red-resigns": { winner: "black", words: "Red has resigned" },
  draw: { winner: null, words: "Drawn by repetition" },
};

/**
 * The result of a game that is over, or the value of the position if it may be shown.
 * @param {Game} game
 */
function verdictOf(game) {
  const { winner, caption } = game.analysis;
  if (!showsValues(game) && !isOver(game)) return null;
  return ENDINGS[endingShown(game)] ?? { winner, words: caption };
}

/** @param {Game} game */
export function drawVerdict(game) {
  const { analysis } = game;
  const verdict = verdictOf(game);
  const stone = isOver(game) ? verdict?.winner : analysis.to_move;
  show(
    byId("turn"),
    stone ? html("span", { class: `stone ${stone}` }) : null,
    html("span", {}, turn(game)),
  );
  byId("turn").classList.toggle("borrowed", !isOver(game) && analysis.chooser !== analysis.to_move);
  byId("verdict").textContent = verdict?.words ?? headingWithoutValue(game);
  byId("verdict-card").dataset.winner = verdict?.winner ?? "";
  byId("remark").textContent = remarks(game).filter(Boolean).join(" ");
  byId("advice").textContent = byId("remark").textContent ? "" : advice(game);
}

/**
 * What `drawVerdict` shows, as parts to be read out. Some are blank.
 * @param {Game} game
 */
export function standing(game) {
  const heading = verdictOf(game)?.words ?? (game.ply === 0 && headingWithoutValue(game));
  return [heading, ...remarks(game), turn(game)];
}

/** @param {string} text */
export function drawWaiting(text) {
  for (const id of ["turn", "verdict"]) byId(id).textContent = text;
  for (const id of ["remark", "advice", "position-text"]) show(byId(id));
  byId("turn").classList.remove("borrowed");
  byId("verdict-card").dataset.winner = "";
}

/** @param {Game} game */
function turn(game) {
  const { analysis, state } = game;
  const { to_move, chooser, moves } = analysis;
  const winner = verdictOf(game)?.winner;
  const isUsers = state.computer && state.computer !== (isOver(game) ? winner : chooser);
  if (isOver(game) && winner && state.computer) return isUsers ? "You have won" : "You have lost";
  if (isOver(game) && winner) return `${colourName(winner)} has won`;
  if (isOver(game)) return "The game is drawn";
  if (isComputersTurn(game)) return "The computer is thinking…";
  if (chooser === state.computer) return "The computer is paused";
  if (chooser !== to_move)
    return `${isUsers ? "You choose" : `${colourName(chooser)} chooses`} where ${colourName(to_move)}’s stone goes`;
  const verb = endsOf(moves[0].move).from ? "move" : "drop";
  return isUsers ? `Your turn: ${verb} a ${to_move} stone` : `${colourName(to_move)} to ${verb}`;
}

/** @param {Game} game */
function headingWithoutValue(game) {
  const { puzzle, computer } = game.state;
  if (puzzle) return puzzleTask(game);
  if (!computer) return "The values are hidden";
  return `You play ${colourName(opponentOf(computer))} against the computer`;
}

/** @param {Game} game */
function remarks(game) {
  const { state, analysis, rules } = game;
  return [
    cannotArise(rules, analysis.position),
    state.puzzle && puzzleRemark(game),
    hintShown(game)?.text,
    endingShown(game) && showsValues(game) && `With best play from here: ${analysis.caption}.`,
    canClaimDraw(game) && "This position has come up three times: you may claim a draw.",
  ];
}

/** @param {Game} game */
function advice(game) {
  const { moves, chooser } = game.analysis;
  if (isOver(game)) return "Undo goes back, and New game starts again.";
  if (isComputersTurn(game)) return "Wait for its move.";
  if (chooser === game.state.computer)
    return "Redo continues the game. Or move for the computer yourself, which replaces its move.";
  const how = endsOf(moves[0].move).from
    ? "Choose a stone, then its cell."
    : "Choose an empty cell.";
  if (game.state.line) return `This is a side line, and the game is kept. ${how}`;
  if (!showsValues(game)) return how;
  const { losing_replies, replies } = moves[0];
  return losing_replies
    ? `${how} Under a draw, ${losing_replies}/${replies} means that ${losing_replies} of ${replies} replies lose.`
    : `${how} A label gives ${colourName(chooser)}’s result with perfect play.`;
}
