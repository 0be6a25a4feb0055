// Steps that take the place of the user's game or set-up, though their names do not say so.

import { showNotice } from "./messages.js";
import { current, freshGame, go } from "./state.js";

/** @import {Changes} from "./state.js" */

/** The changes that show a position with its values, and leave both sides to the user. */
export const EXPLORING = { view: "", setup: "", puzzle: "", computer: "", level: "", values: "" };

/**
 * Takes a step, and says what it has cost, with the way back.
 * @param {Changes} changes
 * @param {string} [loss] A sentence on what becomes of the game.
 */
export function goAndTell(changes, loss) {
  const losses = [loss, current().setup && changes.setup === "" && "Your set-up is put aside."];
  go(changes);
  showNotice(losses.filter(Boolean).join(" ") || undefined, { "Go back": () => history.back() });
}

/** @param {Changes} game One of the results, to be looked at in place of the user's. */
export function explore(game) {
  const { position, moves } = current();
  const isOpening = !position && `${moves} `.startsWith(`${game.moves} `);
  if (isOpening) goAndTell({ ...EXPLORING, ply: 1 });
  else
    goAndTell(
      { ...freshGame(), ...EXPLORING, ...game },
      position || moves ? "Your game is put aside." : undefined,
    );
  scrollTo(0, 0);
}
