// The goals in the rules picker: the presets, a tile for each shape, and a pad to draw a new goal
// on.

import { button, byId, enable, field, html, onClick, show } from "./dom.js";
import { DRAWN_GOAL_NAME, isPreset } from "./names.js";
import { cellName, range, rowsOf } from "./notation.js";
import { goalFigure } from "./pictures.js";
import { gameNamed } from "./rules.js";

/** @import {Goal, Rules} from "./replies.js" */

/**
 * Each mark that a cell of the pad can hold: its spoken name, and the mark that a click turns it
 * into.
 * @type {Record<string, {name: string, next: string}>}
 */
const MARKS = {
  ".": { name: "any cell", next: "x" },
  x: { name: "stone", next: "o" },
  o: { name: "must be empty", next: "." },
};

const form = byId("rules-form", HTMLFormElement);
const preset = () => field(form, "goals");
/** A goal uses all of a side's stones. */
const goalStones = () => gameNamed(field(form, "game").value).stones_each;
const boxes = () => [...byId("shapes").querySelectorAll("input")];
const pad = byId("pad");
const padCells = () => [...pad.querySelectorAll("button")];

/**
 * The goals that were ticked when “Your own” was last chosen. They come back with it.
 * @type {string[] | null}
 */
let ownGoals = null;

/**
 * @param {Goal[]} goals
 * @param {number} size The size of the largest board on offer.
 */
export function offerGoals(goals, size) {
  ownGoals = null;
  const fitting = (/** @type {Goal} */ goal) => ({
    ...goal,
    pictures: goal.pictures.filter((drawing) => rowsOf(drawing)[0].length <= size),
  });
  const offered = goals.map(fitting).filter(({ pictures }) => pictures.length > 0);
  show(byId("shapes"), ...offered.map(tile));
  const cells = range(size * size).map((at) => {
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
  saveAndClearPad();
  preset().value = isPreset(goals) ? goals : "own";
  if (!isPreset(goals) && ownGoals) tickOnly(ownGoals);
}

/**
 * Ticks the goals of these rules, unless their game gives no choice of goals.
 * @param {Rules} rules
 */
export function tickGoals({ goals, shapes }) {
  if (goals === null) return;
  tickOnly(shapes.map(({ shape }) => shape));
  if (!isPreset(goals)) ownGoals = tickedGoals();
}

/** @param {string[]} shapes */
function tickOnly(shapes) {
  for (const box of boxes()) box.checked = false;
  for (const shape of shapes) tick(shape);
}

function tickedGoals() {
  return boxes()
    .filter((box) => box.checked)
    .map((box) => box.value);
}

/**
 * The value of `goals` that the form stands for. It includes any drawing that is still on the pad.
 */
export function chosenGoals() {
  if (isPreset(preset().value)) return preset().value;
  return [...tickedGoals(), drawing()].filter(Boolean).join(",");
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

/**
 * Adds a tile for a drawn goal. Every named shape has a tile already.
 * @param {string} shape
 */
function ensureTile(shape) {
  if (!boxes().some((box) => box.value === shape))
    byId("shapes").append(tile({ shape, name: DRAWN_GOAL_NAME, pictures: [shape] }));
}

/** @param {string} shape */
function tick(shape) {
  ensureTile(shape);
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
  enable("pad-keep", false);
}

/** Clears the pad, but keeps a finished drawing as an unticked tile. */
function saveAndClearPad() {
  if (stonesDrawn() === goalStones()) ensureTile(drawing());
  clearPad();
}

function stonesDrawn() {
  return padCells().filter((cell) => cell.value === "x").length;
}

/** How many more stones the drawing on the pad needs, or 0 if the pad is blank. */
export function stonesToDraw() {
  return drawing() ? Math.max(goalStones() - stonesDrawn(), 0) : 0;
}

/** The drawing on the pad, such as `xxx/.x.`, without the blank rows and columns around it. */
function drawing() {
  const marks = padCells().map((cell) => cell.value);
  const size = Math.sqrt(marks.length);
  const rows = range(size).map((row) => marks.slice(row * size, (row + 1) * size));
  const columns = range(size).map((column) => rows.map((row) => row[column]));
  const isUsed = (/** @type {string[]} */ line) => line.includes("x") || line.includes("o");
  return rows
    .slice(rows.findIndex(isUsed), rows.findLastIndex(isUsed) + 1)
    .map((row) => row.slice(columns.findIndex(isUsed), columns.findLastIndex(isUsed) + 1).join(""))
    .join("/");
}

/** The pad is made of buttons, which fire no change event of their own for the picker to hear. */
function padChanged() {
  pad.dispatchEvent(new Event("change", { bubbles: true }));
}

for (const part of [byId("shapes"), pad])
  part.addEventListener("change", () => {
    preset().value = "own";
    const isFinished = stonesDrawn() === goalStones();
    ownGoals = isFinished ? [...tickedGoals(), drawing()] : tickedGoals();
    enable("pad-keep", isFinished);
  });
byId("presets").addEventListener("change", () => setGoals(preset().value));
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
