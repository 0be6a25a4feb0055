// Controls the page's scrolling while the explorer is redrawn.

import { byId } from "./dom.js";

/**
 * The section that was last clicked or typed in.
 * @type {HTMLElement | null}
 */
let inUse = null;

/** The section last used, if it must not move: the history, or a warning about pasted text. */
export function pinnedSection() {
  return inUse === byId("history") || inUse?.querySelector(".doubt") ? inUse : null;
}

/**
 * Redraws, and scrolls so that a pinned section stays in its place on the screen. No section may
 * shrink meanwhile, because a page that is scrolled to its end could not scroll to make up for it.
 * @param {() => void} redraw
 */
export function keepScrollPosition(redraw) {
  const pinned = pinnedSection();
  const top = pinned?.getBoundingClientRect().top ?? 0;
  for (const card of byId("explorer").querySelectorAll("section"))
    card.style.minHeight = pinned ? `${card.getBoundingClientRect().height}px` : "";
  redraw();
  if (pinned && !pinned.hidden) scrollBy(0, pinned.getBoundingClientRect().top - top);
}

/** Brings the board and its verdict into sight, or the board if they do not both fit. */
export function scrollToBoard() {
  if (document.querySelector("dialog[open]")) return;
  for (const id of ["verdict-card", "table"]) byId(id).scrollIntoView({ block: "nearest" });
}

/** Lets the next move bring the board into sight, wherever it was asked for. */
export function unpinSection() {
  inUse = null;
}

/** @param {Event} event */
function noteSection({ target }) {
  inUse = target instanceof Element ? target.closest("section") : null;
}

addEventListener("pointerdown", noteSection);
addEventListener("keydown", noteSection);
