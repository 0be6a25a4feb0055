// The explorer: a game on the board, with its buttons and keys.

import "./clipboard.js";
import { drawComputer, offerLevels } from "./computer.js";
import { byId, onClick } from "./dom.js";
import { setupOf } from "./editor.js";
import { drawGuide, foldGuideOnce } from "./guide.js";
import { drawHistory } from "./history.js";
import { act } from "./input.js";
import { drawMoves } from "./moves.js";
import { movesOf, resized } from "./notation.js";
import { playBest, step } from "./play.js";
import { newPuzzle } from "./puzzle.js";
import { isComputersTurn, isOver, knownPosition, loadScene, showsValues } from "./scene.js";
import { amend, freshGame, go } from "./state.js";
import { deselect, drawBareTable, drawTable } from "./table.js";
import { drawVerdict, drawWaiting } from "./verdict.js";

/** @import {Rules} from "./replies.js" */
/** @import {Scene} from "./scene.js" */
/** @import {State} from "./link.js" */

/** An answer that comes sooner replaces the last one without a blank between them. */
const PATIENCE_MS = 250;

/** @type {Scene | null} */
let drawn = null;
/**
 * The section that was last clicked or typed in.
 * @type {HTMLElement | null}
 */
let inUse = null;
let tabbing = false;

/**
 * @param {State} state
 * @param {Rules} rules
 * @param {() => boolean} isCurrent
 */
export async function showExplorer(state, rules, isCurrent) {
  drawGuide(rules);
  offerLevels(rules);
  const wait = () => isCurrent() && steadily(() => drawUnanswered(state, rules));
  if (drawn?.rules.rules !== rules.rules) wait();
  const patience = setTimeout(wait, PATIENCE_MS);
  // After a failure the timer runs on, so the last values do not stand for the new position.
  const scene = await loadScene(state, rules, isCurrent);
  clearTimeout(patience);
  if (!scene) return;
  const moved = drawn !== null && drawn.analysis.position !== scene.analysis.position;
  steadily(() => draw(scene));
  if (moved && !heldSection()) revealTable();
}

/**
 * The stones alone, as far as they are known.
 * @param {State} state
 * @param {Rules} rules
 */
function drawUnanswered(state, rules) {
  const isStart = !state.position && movesOf(state.moves).length === 0;
  const position = isStart ? rules.start : (knownPosition(state) ?? ".");
  const isNew = drawn?.rules.rules !== rules.rules;
  drawBareTable(rules, resized(position, rules.board));
  drawWaiting(isNew ? "Solving these rules…" : "Waiting for the answer…");
  drawMoves(null);
  if (isNew) drawHistory(null);
}

/** @param {Scene} scene */
function draw(scene) {
  const advanced = drawn?.review.start === scene.review.start && drawn.ply + 1 === scene.ply;
  const focused = document.activeElement?.closest("#moves, #history");
  drawn = scene;
  drawTable(scene, advanced);
  drawVerdict(scene);
  drawMoves(scene);
  drawHistory(scene);
  drawComputer(scene);
  byId("position-text").textContent = scene.analysis.position;
  byId("undo", HTMLButtonElement).disabled = !step(scene, -1);
  byId("redo", HTMLButtonElement).disabled = !step(scene, 1);
  byId("best", HTMLButtonElement).disabled = isOver(scene) || isComputersTurn(scene);
  byId("values", HTMLInputElement).checked = showsValues(scene);
  // The chips are made afresh, and the keyboard must not lose its place with the old ones.
  const chip = focused?.querySelector("[aria-current]") ?? focused?.querySelector("button");
  if (chip instanceof HTMLElement) chip.focus({ preventScroll: true });
}

/** The section that must stay where it is: the history in use, or a doubt about pasted text. */
function heldSection() {
  return inUse === byId("history") || inUse?.querySelector(".doubt") ? inUse : null;
}

/**
 * Keeps a held section in its place as those around it change. None may shrink then, since a page
 * that is scrolled to its end could not make up for that.
 * @param {() => void} redraw
 */
function steadily(redraw) {
  const held = heldSection();
  const top = held?.getBoundingClientRect().top ?? 0;
  for (const card of byId("explorer").querySelectorAll("section"))
    card.style.minHeight = held ? `${card.getBoundingClientRect().height}px` : "";
  redraw();
  if (held && !held.hidden) scrollBy(0, held.getBoundingClientRect().top - top);
}

function revealTable() {
  foldGuideOnce();
  if (document.querySelector("dialog[open]")) return;
  for (const id of ["verdict-card", "table"]) byId(id).scrollIntoView({ block: "nearest" });
}

/** @type {Record<string, Parameters<typeof act>[0] | undefined>} */
const SHORTCUTS = {
  " ": playBest,
  z: (scene) => step(scene, -1),
  y: (scene) => step(scene, 1),
  escape: deselect,
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  tabbing ||= event.key === "Tab";
  const target = event.target instanceof Element ? event.target : document.body;
  const isTyping =
    target.closest("textarea, select, input[type=text]") || document.querySelector("dialog[open]");
  if (byId("explorer").hidden || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
  // Space must still press a control that was reached by keyboard.
  if (event.key === " " && tabbing && target.closest("button:not(.cell), input, summary")) return;
  const shortcut = SHORTCUTS[event.key.toLowerCase()];
  if (!shortcut) return;
  event.preventDefault();
  if (event.type === "keydown") act(shortcut);
}

onClick("undo", () => act((scene) => step(scene, -1)));
onClick("redo", () => act((scene) => step(scene, 1)));
onClick("best", () => act(playBest));
onClick("new-game", () => go(freshGame()));
onClick("edit", () =>
  act(({ analysis }) => ({ view: "editor", setup: setupOf(analysis.position) })),
);
onClick("puzzle", () => act(newPuzzle));
byId("values").addEventListener("change", () =>
  amend({ values: byId("values", HTMLInputElement).checked ? "" : "off" }),
);
addEventListener("keydown", onKey);
addEventListener("keyup", onKey);
addEventListener("pointerdown", () => (tabbing = false));
for (const type of ["pointerdown", "keydown"])
  addEventListener(
    type,
    ({ target }) => (inUse = target instanceof Element ? target.closest("section") : null),
  );
