// Navigation that replaces the user's game or set-up as a side effect, and so shows a notice.

import { showNotice } from "./messages.js";
import { movesOf } from "./notation.js";
import { current, freshGame, go } from "./state.js";

/** @import {Changes} from "./state.js" */

/** The changes that show a position with its values, and leave both sides to the user. */
const EXPLORING = { view: "", setup: "", puzzle: "", computer: "", values: "" };

export const PUT_ASIDE = "Your game is put aside.";

/**
 * Goes to a new state. If that loses anything, a notice says what, with a button to go back.
 * @param {Changes} changes
 * @param {string} [loss] A sentence on what becomes of the game.
 */
export function goWithNotice(changes, loss) {
  const losses = [loss, current().setup && changes.setup === "" && "Your set-up is put aside."];
  go(changes);
  const text = losses.filter(Boolean).join(" ");
  if (text) showNotice(text, { "Go back": () => history.back() });
}

/**
 * Opens a game from the results view in the explorer.
 * @param {Changes} game
 */
export function explore(game) {
  const { position, moves } = current();
  const isOwnOpening = !position && Boolean(game.moves) && movesOf(moves)[0] === game.moves;
  if (isOwnOpening) {
    // The user's game begins with this move, so the game is kept and shown at its first ply.
    goWithNotice({ ...EXPLORING, line: 0, ply: 1 });
  } else {
    const loss = position || moves ? PUT_ASIDE : undefined;
    goWithNotice({ ...freshGame(), ...EXPLORING, ...game }, loss);
  }
  scrollTo(0, 0);
}
