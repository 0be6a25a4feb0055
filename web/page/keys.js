// The explorer's keyboard shortcuts.

import { byId } from "./dom.js";
import { deselect } from "./game-board.js";
import { act, hasQueuedActions } from "./input.js";
import { goTo, playBest, step } from "./play.js";

/** False from a click until the focus is moved by a key: Tab, Enter, or a key in a dialog. */
let isKeyboardFocus = true;

/** @type {Record<string, Parameters<typeof act>[0] | undefined>} */
const SHORTCUTS = {
  " ": playBest,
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
  isKeyboardFocus ||= event.key === "Tab" || event.key === "Enter" || inDialog;
  const target = event.target instanceof Element ? event.target : document.body;
  const isTyping = inDialog || target.closest("textarea, select, input[type=text]");
  if (byId("explorer").hidden || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
  // On the board, Space chooses a cell and the arrow keys move the focus.
  if (/^( |Arrow)/.test(event.key) && target.closest(".cell")) return;
  // Space must still press a control that was reached by keyboard.
  if (event.key === " " && isKeyboardFocus && target.closest("button, input, summary")) return;
  const shortcut = SHORTCUTS[event.key.toLowerCase()];
  if (!shortcut) return;
  event.preventDefault();
  // A held key repeats faster than a slow engine answers, and would play on after its release.
  if (event.type === "keydown" && !(event.repeat && hasQueuedActions())) act(shortcut);
}

addEventListener("keydown", onKey);
addEventListener("keyup", onKey);
addEventListener("pointerdown", () => (isKeyboardFocus = false));
