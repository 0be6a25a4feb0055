// The position editor. Its set-up is kept in the URL, and the engine checks that it is legal.

import { ask, Refusal, reportOf } from "./api.js";
import { Board } from "./board.js";
import { byId, field, onClick, onSubmit, sentence } from "./dom.js";
import { knownPosition, loadGame, showsValues } from "./game.js";
import { ruleParameters } from "./link.js";
import {
  cannotArise,
  placeOf,
  positionOf,
  resized,
  rowsOf,
  sideOf,
  stonesIn,
  whoseTurn,
} from "./notation.js";
import { gameNamed } from "./rules.js";
import { amend, current, freshGame, go } from "./state.js";

/** @import {Changes} from "./state.js" */

/** @type {Record<string, string | undefined>} */
const SWAPPED = { b: "r", r: "b" };

const form = byId("editor", HTMLFormElement);

/**
 * The changes that take the set-up to the explorer, once it is known to be legal.
 * @type {Changes | null}
 */
let accepted = null;

/** The side to move, or blank while the count of stones decides it. */
let chosenSide = "";

const board = new Board(byId("editor-board"), {
  choose: (cell) =>
    edit((rows) => {
      const { row, column } = placeOf(cell, rows.length);
      const brush = field(form, "brush").value;
      rows[row][column] = rows[row][column] === brush ? "." : brush;
      return rows;
    }),
});

/**
 * A position as a set-up, which names the side to move only if all the stones are on the board.
 * Until then, the count of stones tells whose turn it is.
 * @param {string} position
 * @param {import("./replies.js").RuleFields} rules
 */
export function setupOf(position, { game }) {
  const allStones = 2 * gameNamed(game).stones_each;
  const side = stonesIn(position) === allStones ? sideOf(position) || "b" : "";
  return positionOf(rowsOf(position), side);
}

/**
 * @param {import("./link.js").State} state
 * @param {import("./replies.js").Rules} rules
 * @param {() => boolean} isCurrent
 */
export async function showEditor(state, rules, isCurrent) {
  const { setup } = state;
  showStatus("Checking…", null);
  if (!setup) {
    const game = await loadGame(state, rules, isCurrent);
    return game && amend({ setup: setupOf(game.analysis.position, rules) });
  }
  if (resized(setup, rules.board) !== setup)
    throw new Error("this link’s set-up does not fit its board");
  board.draw(rules, setup, () => ({ marks: ["active"] }));
  chosenSide = sideOf(setupOf(setup, rules));
  field(form, "side").value = sideOf(setup) || "b";
  const parameters = ruleParameters(rules);
  // The game is needed to tell whether the set-up differs from it. It need not be legal.
  await loadGame(state, rules, isCurrent).catch(reportOf);
  try {
    const analysis = await ask("analysis", {
      ...parameters,
      position: setupOf(setup, rules),
    });
    if (!isCurrent()) return;
    const { position, to_move, chooser, caption, moves } = analysis;
    const overruled = `Until all the stones are down, their count decides whose turn it is, so a ${to_move} stone is next.`;
    field(form, "side").value = sideOf(position);
    const isOver = moves.length === 0;
    const isOverruled = !isOver && ![sideOf(position), ""].includes(sideOf(setup));
    const verdict = isOver || showsValues({ state }) ? caption : "This position is legal";
    const sentences = [
      isOverruled && overruled,
      `${verdict}.`,
      !isOver && chooser !== to_move && `${whoseTurn(analysis)}.`,
      cannotArise(rules, position),
    ];
    showStatus(sentences.filter(Boolean).join(" "), { rules: parameters, position });
  } catch (error) {
    if (!(error instanceof Refusal) || error.isFault) throw error;
    // The whole message ends with an example of notation, which is no help in the editor.
    if (isCurrent()) showStatus(sentence(error.report.cause ?? error.message), null, true);
  }
}

/**
 * @param {string} text
 * @param {Changes | null} changes What “Use this position” will do. Null disables that button.
 * @param {boolean} refused
 */
function showStatus(text, changes, refused = false) {
  accepted = changes;
  byId("editor-status").textContent = text;
  byId("editor-status").classList.toggle("problem", refused);
  byId("editor-done", HTMLButtonElement).disabled = !changes;
}

/**
 * Each change is a step that Back undoes.
 * @param {(rows: string[][]) => string[][]} change
 * @param {string} [side]
 */
function edit(change, side) {
  const { setup } = current();
  if (setup) go({ setup: positionOf(change(rowsOf(setup)), side ?? sideOf(setup)) });
}

/** Returns to the game as it was. */
function leave() {
  go({ view: "", setup: "" });
}

onClick("rotate", () =>
  edit((rows) => rows.map((_, column) => rows.map((row) => row[column]).reverse())),
);
onClick("mirror", () => edit((rows) => rows.map((row) => row.reverse())));
onClick("swap", () =>
  edit(
    (rows) => rows.map((row) => row.map((stone) => SWAPPED[stone] ?? stone)),
    SWAPPED[chosenSide] ?? "",
  ),
);
onClick("clear", () => edit((rows) => rows.map((row) => row.fill(".")), ""));
onClick("editor-cancel", leave);
// Listen for clicks, since choosing the side that is already ticked fires no change event.
form.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLInputElement && target.name === "side")
    edit((rows) => rows, target.value);
});
onSubmit("editor", () => {
  if (!accepted) return;
  const isUnchanged = accepted.position === knownPosition(current());
  if (isUnchanged) leave();
  else go({ ...freshGame(), ...accepted });
});
