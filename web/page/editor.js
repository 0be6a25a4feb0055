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
/** Counts the changes of stones, so that a slow answer never overrides a newer one. */
let edits = 0;
/** The side to move that was last chosen, which comes back with the eighth stone. */
let chosenSide = "b";

const board = new Board(byId("editor-board"), {
  choose(cell) {
    const { row, column } = placeOf(cell, rows.length);
    const brush = choice("brush").value;
    rows[row][column] = rows[row][column] === brush ? "." : brush;
    setStones(rows);
  },
});

/** @param {import("./explorer.js").Scene} scene */
export function drawEditor(scene) {
  rules = ruleParameters(scene.rules);
  chosenSide = scene.analysis.to_move[0];
  setStones(rowsOf(scene.analysis.position));
}

function position() {
  return positionOf(rows, choice("side").value);
}

/** While stones remain to be dropped, the server can tell whose turn it is from their count. */
async function sideByCount() {
  const text = positionOf(rows, "");
  return (await ask("read", { ...rules, text }).catch(() => null))?.position.at(-1);
}

/**
 * After a change of stones, the side to move is kept wherever the rules allow it.
 * @param {string[][]} next
 */
async function setStones(next) {
  rows = next;
  const edit = ++edits;
  board.draw(rows, () => ({ marks: ["active"] }));
  byId("editor-done", HTMLButtonElement).disabled = true;
  const side = await sideByCount();
  if (edit !== edits) return;
  choice("side").value = side ?? chosenSide;
  judge();
}

async function judge() {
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
  setStones(rows.map((row) => row.map(change)));
}

onClick("rotate", () =>
  setStones(rows.map((_, column) => rows.map((row) => row[column]).reverse())),
);
onClick("mirror", () => setStones(rows.map((row) => [...row].reverse())));
onClick("swap", () => repaint((stone) => ({ b: "r", r: "b" })[stone] ?? stone));
onClick("clear", () => repaint(() => "."));
onClick("editor-cancel", () => go({ view: "" }));
form.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || target.name !== "side") return;
  chosenSide = target.value;
  judge();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  go({ ...freshGame(), view: "", rules, position: position() });
});
