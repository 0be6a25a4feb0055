// The position editor. Its set-up lives in the URL, and the engine judges it.

import { ask, Refusal } from "./api.js";
import { Board } from "./board.js";
import { byId, field, onClick, onSubmit, sentence } from "./dom.js";
import { ruleParameters } from "./link.js";
import { withoutCodes } from "./names.js";
import { named, placeOf, positionOf, resized, rowsOf, sideOf, stonesIn } from "./notation.js";
import { knownPosition, loadScene } from "./scene.js";
import { amend, current, freshGame, go } from "./state.js";

/** @import {Changes} from "./state.js" */

/** With fewer on the board, their count tells whose turn it is. */
const ALL_STONES = 8;
/** @type {Record<string, string | undefined>} */
const SWAPPED = { b: "r", r: "b" };

const form = byId("editor", HTMLFormElement);

/**
 * The changes that take the set-up to the explorer, once it is known to be legal.
 * @type {Changes | null}
 */
let accepted = null;

const board = new Board(byId("editor-board"), {
  choose: (cell) =>
    edit((rows) => {
      const [{ row, column }, brush] = [placeOf(cell, rows.length), field(form, "brush").value];
      rows[row][column] = rows[row][column] === brush ? "." : brush;
      return rows;
    }),
});

/**
 * A position as a set-up, which names a side to move only where that is a choice.
 * @param {string} position
 */
export function setupOf(position) {
  return positionOf(
    rowsOf(position),
    stonesIn(position) === ALL_STONES ? sideOf(position) || "b" : "",
  );
}

/**
 * @param {import("./link.js").State} state
 * @param {import("./replies.js").Rules} rules
 * @param {() => boolean} isCurrent
 */
export async function showEditor(state, rules, isCurrent) {
  const { setup } = state;
  judge("Checking…", null);
  if (!setup) {
    const scene = await loadScene(state, rules, isCurrent);
    return scene && amend({ setup: setupOf(scene.analysis.position) });
  }
  if (resized(setup, rules.board) !== setup)
    throw new Error("this link’s set-up does not fit its board");
  board.draw(rules, setup, () => ({ marks: ["active"] }));
  field(form, "side").value = sideOf(setup) || "b";
  const parameters = ruleParameters(rules);
  try {
    const { position, to_move, verdict, moves } = await ask("analysis", {
      ...parameters,
      position: setupOf(setup),
    });
    if (!isCurrent()) return;
    const side = sideOf(setup) || sideOf(position);
    const overruled = `Until all eight stones are down their count decides, so ${named(to_move)} is to drop. `;
    field(form, "side").value = side;
    const isOverruled = side !== sideOf(position) && moves.length > 0;
    judge(`${isOverruled ? overruled : ""}${withoutCodes(verdict)}.`, {
      rules: parameters,
      position,
    });
  } catch (error) {
    if (!(error instanceof Refusal) || error.isFault) throw error;
    // The cause alone, since an example of notation is no help here.
    if (isCurrent()) judge(sentence(withoutCodes(error.report.cause ?? error.message)), null, true);
  }
}

/**
 * @param {string} text
 * @param {Changes | null} changes
 * @param {boolean} refused
 */
function judge(text, changes, refused = false) {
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
    SWAPPED[field(form, "side").value],
  ),
);
onClick("clear", () => edit((rows) => rows.map((row) => row.fill(".")), ""));
onClick("editor-cancel", leave);
// A click, since choosing the side that the count already shows is a choice too, but no change.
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
