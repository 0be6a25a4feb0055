// The explorer's keyboard shortcuts.

import { byId } from "./dom.js";
import { deselect } from "./game-board.js";
import { act, hasQueuedActions } from "./input.js";
import { goTo, playBest, step } from "./play.js";

/** @type {Record<string, Parameters<typeof act>[0] | undefined>} */
const SHORTCUTS = {
  b: playBest,
  arrowleft: (game) => goTo(game, game.ply - 1),
  arrowright: (game) => goTo(game, game.ply + 1),
  z: (game) => step(game, -1),
  y: (game) => step(game, 1),
  escape: deselect,
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const inDialog = document.querySelector("dialog[open]") !== null;

  const target = event.target instanceof Element ? event.target : document.body;
  const isTyping = inDialog || target.closest("textarea, select, input[type=text]");
  if (byId("explorer").hidden || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
  // On the board, the arrow keys move the focus.
  if (event.key.startsWith("Arrow") && target.closest(".cell")) return;
  const shortcut = SHORTCUTS[event.key.toLowerCase()];
  if (!shortcut) return;
  event.preventDefault();
  // A held key repeats faster than a slow engine answers, and would play on after its release.
  if (!(event.repeat && hasQueuedActions())) act(shortcut);
}

addEventListener("keydown", onKey);
