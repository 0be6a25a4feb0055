// The position editor. The server judges each set-up.

import { ask } from "./api.js";
import { Board } from "./board.js";
import { byId, onClick, reason } from "./dom.js";
import { placeOf, positionOf, rowsOf } from "./notation.js";
import { freshGame, go, ruleParameters } from "./state.js";

const form = byId("editor-form", HTMLFormElement);
const choice = (/** @type {string} */ name) =>
  /** @type {RadioNodeList} */ (form.elements.namedItem(name));

/** @type {string[][]} */
let rows = [];
/** @type {import("./api.js").Parameters} */
let rules = {};

const board = new Board(byId("editor-board"), {
  choose(cell) {
    const { row, column } = placeOf(cell, rows.length);
    const brush = choice("brush").value;
    rows[row][column] = rows[row][column] === brush ? "." : brush;
    update(rows);
  },
});

/** @param {import("./explorer.js").Scene} scene */
export function drawEditor(scene) {
  rules = ruleParameters(scene.rules);
  choice("side").value = scene.analysis.to_move[0];
  update(rowsOf(scene.analysis.position));
}

function position() {
  return positionOf(rows, choice("side").value);
}

/** @param {string[][]} next */
async function update(next) {
  rows = next;
  board.draw(rows, () => ({ marks: ["active"] }));
  const [asked, status, done] = [
    position(),
    byId("editor-status"),
    byId("editor-done", HTMLButtonElement),
  ];
  done.disabled = true;
  const { valid, text } = await ask("analysis", { ...rules, position: asked }).then(
    ({ verdict }) => ({ valid: true, text: `${verdict}.` }),
    // The example of notation that ends a refusal is no help here.
    (error) => ({ valid: false, text: reason(error).replace(/ A position is written.*/, "") }),
  );
  if (asked !== position()) return;
  status.textContent = text;
  status.classList.toggle("problem", !valid);
  done.disabled = !valid;
}

/** @param {(stone: string) => string} change */
function repaint(change) {
  update(rows.map((row) => row.map(change)));
}

onClick("rotate", () => update(rows.map((_, column) => rows.map((row) => row[column]).reverse())));
onClick("mirror", () => update(rows.map((row) => [...row].reverse())));
onClick("swap", () => repaint((stone) => ({ b: "r", r: "b" })[stone] ?? stone));
onClick("clear", () => repaint(() => "."));
onClick("editor-cancel", () => go({ view: "" }));
form.addEventListener("change", () => update(rows));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  go({ ...freshGame(), view: "", rules, position: position() });
});
