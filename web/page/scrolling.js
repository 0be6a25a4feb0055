// Keeps what matters on the screen as the explorer is redrawn.

import { byId } from "./dom.js";

/**
 * The section that was last clicked or typed in.
 * @type {HTMLElement | null}
 */
let inUse = null;

/** The section that must stay where it is: the history in use, or a doubt about pasted text. */
export function heldSection() {
  return inUse === byId("history") || inUse?.querySelector(".doubt") ? inUse : null;
}

/**
 * Keeps a held section in its place as those around it change. None may shrink then, since a page
 * that is scrolled to its end could not make up for that.
 * @param {() => void} redraw
 */
export function steadily(redraw) {
  const held = heldSection();
  const top = held?.getBoundingClientRect().top ?? 0;
  for (const card of byId("explorer").querySelectorAll("section"))
    card.style.minHeight = held ? `${card.getBoundingClientRect().height}px` : "";
  redraw();
  if (held && !held.hidden) scrollBy(0, held.getBoundingClientRect().top - top);
}

/** Brings the board and its verdict into sight, or the board if they do not both fit. */
export function revealTable() {
  if (document.querySelector("dialog[open]")) return;
  for (const id of ["verdict-card", "table"]) byId(id).scrollIntoView({ block: "nearest" });
}

for (const type of ["pointerdown", "keydown"])
  addEventListener(
    type,
    ({ target }) => (inUse = target instanceof Element ? target.closest("section") : null),
  );
