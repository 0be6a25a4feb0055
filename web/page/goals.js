// The picker's goals: the usual sets, a tile for each shape, and a pad to draw one on.

import { button, byId, field, html, onClick, show } from "./dom.js";
import { isPreset } from "./names.js";
import { cellName } from "./notation.js";
import { goalFigure } from "./pictures.js";

/** @import {Goal, Rules} from "./replies.js" */

/**
 * What a cell of the pad is called, and what a click makes of it.
 * @type {Record<string, {name: string, next: string}>}
 */
const MARKS = {
  ".": { name: "any cell", next: "x" },
  x: { name: "stone", next: "o" },
  o: { name: "must be empty", next: "." },
};

const GOAL_STONES = 4;

const preset = () => field(byId("rules-form", HTMLFormElement), "goals");
const boxes = () => [...byId("shapes").querySelectorAll("input")];
const pad = byId("pad");
const padCells = () => [...pad.querySelectorAll("button")];

/**
 * @param {Goal[]} named
 * @param {number} size Of the largest board on offer.
 */
export function offerGoals(named, size) {
  const fitting = (/** @type {Goal} */ goal) => ({
    ...goal,
    pictures: goal.pictures.filter((drawing) => drawing.split("/")[0].length <= size),
  });
  show(
    byId("shapes"),
    ...named
      .map(fitting)
      .filter(({ pictures }) => pictures.length > 0)
      .map(tile),
  );
  const cells = [...Array(size * size).keys()].map((at) => {
    const name = cellName(Math.floor(at / size), at % size, size);
    const cell = button({ "data-name": name }, () => {
      mark(cell, MARKS[cell.value].next);
      padChanged();
    });
    return cell;
  });
  pad.style.setProperty("--size", `${size}`);
  show(pad, ...cells);
}

/** @param {string} goals As the engine spells them. */
export function setGoals(goals) {
  shelvePad();
  preset().value = isPreset(goals) ? goals : "own";
}

/** @param {Rules} rules */
export function tickGoals({ shapes }) {
  for (const box of boxes()) box.checked = false;
  for (const { shape } of shapes) tick(shape);
}

/** What is on the pad counts, so a drawing is never left behind unnoticed. */
export function chosenGoals() {
  if (isPreset(preset().value)) return preset().value;
  const ticked = boxes()
    .filter((box) => box.checked)
    .map((box) => box.value);
  return [...ticked, drawing()].filter(Boolean).join(",");
}

/** @param {Goal} goal */
function tile(goal) {
  return html(
    "label",
    { class: "tile" },
    html("input", { type: "checkbox", value: goal.shape }),
    goalFigure(goal),
  );
}

/** @param {string} shape One that has no tile is a drawing, and gets one. */
function offer(shape) {
  if (!boxes().some((box) => box.value === shape))
    byId("shapes").append(tile({ shape, name: shape, pictures: [shape] }));
}

/** @param {string} shape */
function tick(shape) {
  offer(shape);
  for (const box of boxes()) box.checked ||= box.value === shape;
}

/**
 * @param {HTMLButtonElement} cell
 * @param {string} value
 */
function mark(cell, value) {
  cell.value = value;
  cell.ariaLabel = `${cell.dataset.name}, ${MARKS[value].name}`;
}

function clearPad() {
  for (const cell of padCells()) mark(cell, ".");
  byId("pad-keep", HTMLButtonElement).disabled = true;
}

/** A finished drawing stays on offer while other goals are chosen. */
function shelvePad() {
  if (stonesDrawn() === GOAL_STONES) offer(drawing());
  clearPad();
}

function stonesDrawn() {
  return padCells().filter((cell) => cell.value === "x").length;
}

/** How many more a drawing that has been begun needs. */
export function stonesToDraw() {
  return drawing() ? Math.max(GOAL_STONES - stonesDrawn(), 0) : 0;
}

/** The pad's rows between slashes, without the blank ones and the blank columns around them. */
function drawing() {
  const marks = padCells()
    .map((cell) => cell.value)
    .join("");
  const rows = marks.match(new RegExp(`.{${Math.sqrt(marks.length)}}`, "g")) ?? [];
  const used = (/** @type {string} */ line) => /[xo]/.test(line);
  const columns = rows.map((_, column) => rows.map((row) => row[column]).join(""));
  const span = (/** @type {string[]} */ lines) => [
    lines.findIndex(used),
    lines.findLastIndex(used) + 1,
  ];
  return rows
    .slice(...span(rows))
    .map((row) => row.slice(...span(columns)))
    .join("/");
}

/** The picker hears of a drawing as of any other change in its form. */
function padChanged() {
  pad.dispatchEvent(new Event("change", { bubbles: true }));
}

for (const part of [byId("shapes"), pad])
  part.addEventListener("change", () => {
    preset().value = "own";
    byId("pad-keep", HTMLButtonElement).disabled = stonesDrawn() !== GOAL_STONES;
  });
byId("presets").addEventListener("change", shelvePad);
byId("drawing").addEventListener("toggle", () =>
  byId("drawing").scrollIntoView({ block: "nearest" }),
);
onClick("pad-keep", () => {
  tick(drawing());
  clearPad();
  padChanged();
});
onClick("pad-clear", () => {
  clearPad();
  padChanged();
});
