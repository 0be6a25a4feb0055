// How the game stands, in words: whose turn it is, the value, and any remark.

import { byId, capitalised, html, show } from "./dom.js";
import { withoutCodes } from "./names.js";
import { named, opponentOf } from "./notation.js";
import { puzzleRemark, puzzleTask } from "./puzzle.js";
import { isComputersTurn, isOver, showsValues } from "./scene.js";

/** @import {Colour} from "./replies.js" */
/** @import {Scene} from "./scene.js" */

/** @param {Scene} scene */
export function drawVerdict(scene) {
  const { analysis } = scene;
  const told = showsValues(scene) || isOver(scene);
  const stone = isOver(scene) ? analysis.winner : analysis.to_move;
  show(byId("turn"), html("span", { class: `stone ${stone}` }), html("span", {}, turn(scene)));
  byId("turn").classList.toggle(
    "borrowed",
    !isOver(scene) && analysis.chooser !== analysis.to_move,
  );
  byId("verdict").textContent = told ? withoutCodes(analysis.verdict) : headingWithoutValue(scene);
  byId("verdict-card").dataset.winner = (told && analysis.winner) || "";
  byId("remark").textContent = remarks(scene).filter(Boolean).join(" ");
  byId("advice").textContent = byId("remark").textContent ? "" : advice(scene);
}

/** @param {string} text */
export function drawWaiting(text) {
  for (const id of ["turn", "verdict"]) byId(id).textContent = text;
  for (const id of ["remark", "advice", "position-text"]) show(byId(id));
  byId("turn").classList.remove("borrowed");
  byId("verdict-card").dataset.winner = "";
}

/** @param {Scene} scene */
function turn(scene) {
  const { analysis, state } = scene;
  const { to_move, chooser, moves, winner } = analysis;
  const isMine = state.computer && state.computer !== (isOver(scene) ? winner : chooser);
  if (isOver(scene) && winner) return isMine ? "You have won" : `${named(winner)} has won`;
  if (isComputersTurn(scene)) return "The computer is thinking…";
  if (chooser === state.computer) return "The computer is paused";
  if (chooser !== to_move)
    return `${isMine ? "You choose" : `${named(chooser)} chooses`} where ${named(to_move)}’s stone goes`;
  const verb = moves[0].move.includes("-") ? "move" : "drop";
  return isMine ? `Your turn: ${verb} a ${to_move} stone` : `${named(to_move)} to ${verb}`;
}

/** @param {Scene} scene */
function headingWithoutValue(scene) {
  const { puzzle, computer } = scene.state;
  if (puzzle) return puzzleTask(scene);
  if (!computer) return "The values are hidden";
  return `You play ${named(opponentOf(/** @type {Colour} */ (computer)))} against the computer`;
}

/** @param {Scene} scene */
function remarks(scene) {
  const { state, analysis, ply } = scene;
  const { threefold_ply } = analysis;
  const which = threefold_ply === ply ? "this position" : `the position after ply ${threefold_ply}`;
  return [
    state.puzzle && puzzleRemark(scene),
    threefold_ply &&
      !isOver(scene) &&
      `${capitalised(which)} has come up three times: you may call the game a draw.`,
  ];
}

/** @param {Scene} scene */
function advice(scene) {
  const { moves, chooser } = scene.analysis;
  if (isOver(scene)) return "Undo goes back, and New game starts again.";
  if (isComputersTurn(scene)) return "Wait for its move.";
  if (chooser === scene.state.computer)
    return "Redo goes on with the game. Or make another move for the computer, in place of the rest.";
  const how = moves[0].move.includes("-")
    ? "Choose a stone, then its cell."
    : "Choose an empty cell.";
  return showsValues(scene)
    ? `${how} A label gives ${named(chooser)}’s result with perfect play.`
    : how;
}
