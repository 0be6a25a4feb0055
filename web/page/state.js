// All that the page shows follows from its URL, so links can be shared and Back works.

import { address, setAddress } from "./address.js";
import { linkTo, stateOf } from "./link.js";

/** @typedef {Partial<import("./link.js").State>} Changes */

/** @typedef {{onNavigate: () => void, render: () => void}} Subscriber */

/** @type {Subscriber} */
let subscriber;
let changeCount = 0;
/** The user's preference. The URL follows it, so that neither Back nor a link undoes it. */
let hidesValues = false;

export function current() {
  return stateOf(address().search);
}

/** All that belongs to one game. A change that replaces the game must begin with this. */
export const NO_GAME = {
  position: "",
  moves: "",
  reading: {},
  lines: "",
  line: 0,
  ply: null,
  ending: "",
  hint: null,
};

/** The changes that end a puzzle, and undo the settings that the puzzle made. */
export function withoutPuzzle() {
  const { puzzle, values } = current();
  return puzzle ? { puzzle: "", values: values === "off" ? "off" : "", computer: "" } : {};
}

/** The changes that start a new game in the explorer. */
export function freshGame() {
  return { ...NO_GAME, view: "", setup: "", ...withoutPuzzle() };
}

/** @param {Changes} changes */
export function link(changes) {
  return linkTo({ ...current(), ...changes });
}

/**
 * Returns a function that tells whether the state is unchanged since this call. Check it after an
 * `await`.
 */
export function watch() {
  const countAtStart = changeCount;
  return () => changeCount === countAtStart;
}

/**
 * Moves to a new state, which Back will undo.
 * @param {Changes} changes
 */
export function go(changes) {
  hidesValues = { ...current(), ...changes }.values === "off";
  visit(link(changes));
}

/**
 * Changes the state without a new step in the history.
 * @param {Changes} changes
 */
export function amend(changes) {
  rewriteUrl(changes);
  hidesValues = current().values === "off";
  refresh();
}

/**
 * Rewrites the URL without redrawing, for changes that only spell the same state another way.
 * @param {Changes} changes
 */
export function rewriteUrl(changes) {
  setAddress(link(changes), false);
}

/** @param {string} url */
export function visit(url) {
  setAddress(url, true);
  navigated();
}

function navigated() {
  const { values } = current();
  hidesValues ||= values === "off";
  if (hidesValues && values !== "off") {
    // Only this parameter is touched, since the link may have slips that are yet to be told.
    const url = address();
    url.searchParams.set("values", "off");
    setAddress(url.href, false);
  }
  subscriber.onNavigate();
  refresh();
}

export function refresh() {
  changeCount++;
  subscriber.render();
}

/**
 * Calls `render` now and whenever the state changes. Calls `onNavigate` first, except after
 * `amend`.
 * @param {Subscriber} listeners
 */
export function subscribe(listeners) {
  subscriber = listeners;
  addEventListener("popstate", navigated);
  addEventListener("click", (event) => {
    const anchor = event.target instanceof Element && event.target.closest("a");
    if (!anchor || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    visit(anchor.href);
    scrollTo(0, 0);
  });
  navigated();
}
