// All that the page shows follows from its URL, so links can be shared and Back works.

import { linkTo, stateOf } from "./link.js";

/** @typedef {Partial<import("./link.js").State>} Changes */

/** @typedef {{arrive: () => void, render: () => void}} Follower */

/** @type {Follower} */
let follower;
let changeCount = 0;

export function current() {
  return stateOf(location.search);
}

/** The changes that end a puzzle, and with it the settings that it made. */
export function withoutPuzzle() {
  return current().puzzle ? { puzzle: "", values: "", computer: "" } : {};
}

/** The changes that set the game aside. */
export function freshGame() {
  const game = { position: "", moves: "", reading: {}, ply: null };
  return { ...game, view: "", setup: "", ...withoutPuzzle() };
}

/** @param {Changes} changes */
export function link(changes) {
  return linkTo({ ...current(), ...changes });
}

/** Gives a test of whether the state is still what it is now, for work that has to wait. */
export function watch() {
  const then = changeCount;
  return () => changeCount === then;
}

/**
 * Moves to a new state, which Back will undo.
 * @param {Changes} changes
 */
export function go(changes) {
  visit(link(changes));
}

/**
 * Changes the state without a new step in the history.
 * @param {Changes} changes
 */
export function amend(changes) {
  respell(changes);
  refresh();
}

/**
 * Writes the same state in other words, so there is nothing to draw.
 * @param {Changes} changes
 */
export function respell(changes) {
  if (link(changes) !== location.href) history.replaceState(null, "", link(changes));
}

/** @param {string} url */
export function visit(url) {
  if (url !== location.href) history.pushState(null, "", url);
  arrive();
}

function arrive() {
  follower.arrive();
  refresh();
}

export function refresh() {
  changeCount++;
  follower.render();
}

/**
 * Calls `render` now and whenever the state changes, and `arrive` before it unless that is an amendment.
 * @param {Follower} listeners
 */
export function follow(listeners) {
  follower = listeners;
  addEventListener("popstate", arrive);
  addEventListener("click", (event) => {
    const anchor = event.target instanceof Element && event.target.closest("a");
    if (!anchor || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    visit(anchor.href);
    scrollTo(0, 0);
  });
  arrive();
}
