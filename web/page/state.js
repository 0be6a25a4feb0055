// All that the page shows follows from its URL, so links can be shared and Back works.

import { queryString } from "./api.js";

const RULE_NAMES = ["game", "board", "goals", "drops", "no-centre", "movement", "scoring"];

/**
 * @typedef {object} State
 * @property {import("./api.js").Parameters} rules
 * @property {string} view Blank for the explorer, "editor" or "results".
 * @property {string} position Where the game began; blank for the usual start.
 * @property {string} turn The side to move there, if the position does not say.
 * @property {string} moves The whole game, with any moves that were undone.
 * @property {number | null} ply How many of them are on the board; null for all.
 * @property {string} computer The colour that the computer plays, if any.
 * @property {string} level
 * @property {string} values "off" hides them.
 * @property {string} puzzle "on" when the position is one to solve.
 */

/** The changes that set the game aside, and with it whatever a puzzle set up. */
export function freshGame() {
  const afterPuzzle = current().puzzle ? { values: "", computer: "" } : {};
  return { position: "", turn: "", moves: "", ply: null, puzzle: "", ...afterPuzzle };
}

/** @type {() => void} */
let render = () => {};

/** @returns {State} */
export function current() {
  const query = new URLSearchParams(location.search);
  const text = (/** @type {string} */ name) => query.get(name) ?? "";
  const named = RULE_NAMES.filter((name) => query.has(name));
  return {
    rules: Object.fromEntries(
      named.map((name) => [name, text(name) || (name === "no-centre" ? "true" : "")]),
    ),
    view: text("view"),
    position: text("position"),
    turn: text("turn"),
    moves: text("moves"),
    ply: /^\d+$/.test(text("ply")) ? Number(text("ply")) : null,
    computer: text("computer"),
    level: text("level"),
    values: text("values"),
    puzzle: text("puzzle"),
  };
}

/**
 * The URL of the current state with some changes.
 * @param {Partial<State>} changes
 */
export function link(changes) {
  const { rules, ...rest } = { ...current(), ...changes };
  const query = queryString({ ...rules, ...rest });
  return query ? `/?${query}` : "/";
}

/**
 * The parameters that select a rule set. The goals are always named, so that a link means the same
 * on a server that was started with other rules.
 * @param {import("./api.js").RuleFields} fields
 * @returns {import("./api.js").Parameters}
 */
export function ruleParameters({ game, board, goals, drops, no_centre, movement, scoring }) {
  if (game !== "teeko") return { game };
  return {
    board: board === 5 ? null : board,
    goals,
    drops: drops === "standard" ? null : drops,
    "no-centre": no_centre ? "true" : null,
    movement: movement === "king" ? null : movement,
    scoring: scoring === "none" ? null : scoring,
  };
}

/**
 * Moves to a new state, which Back will undo.
 * @param {Partial<State>} changes
 */
export function go(changes) {
  visit(link(changes));
}

/**
 * Changes the state without a new step in the history.
 * @param {Partial<State>} changes
 */
export function amend(changes) {
  history.replaceState(null, "", link(changes));
  render();
}

/** @param {string} url */
function visit(url) {
  history.pushState(null, "", url);
  render();
}

/**
 * Calls `listener` now and whenever the state changes.
 * @param {() => void} listener
 */
export function follow(listener) {
  render = listener;
  addEventListener("popstate", listener);
  addEventListener("click", (event) => {
    const anchor = event.target instanceof Element && event.target.closest("a");
    if (!anchor || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    visit(anchor.href);
    scrollTo(0, 0);
  });
  listener();
}
