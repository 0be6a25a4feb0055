// The queue of the user's actions on the game. An action waits while the page is loading, so that
// a quick second click is not lost. Queued actions are dropped if something else changes the game,
// or if the connection fails.

import { isDisconnected } from "./api.js";
import { sentence } from "./dom.js";
import { currentGame } from "./game.js";
import { showNotice } from "./messages.js";
import { goWithNotice } from "./navigation.js";

/** @import {Game} from "./game.js" */
/**
 * The changes to make, if any, and a sentence on what they replace.
 * @typedef {(import("./state.js").Changes & {loss?: string}) | null | void} Effect
 */

/** Settles when the page has caught up with its URL. */
let loaded = Promise.resolve();
/** Settles when every queued action has run. */
let queue = Promise.resolve();
/** An action is dropped if this count has changed since the action was queued. */
let interruptions = 0;
/** Whether an action is changing the state, which does not count as an interruption. */
let acting = false;
let queued = 0;

export function hasQueuedActions() {
  return queued > 0;
}

/** @param {Promise<void>} loading */
export function holdInputUntil(loading) {
  loaded = loading;
  if (acting) return;
  interruptions++;
  queue = Promise.resolve();
}

/**
 * Queues an action.
 * @param {(game: Game) => Effect | Promise<Effect>} action
 */
export function act(action) {
  if (isDisconnected()) return;
  const before = interruptions;
  const run = async () => {
    await loaded;
    const game = currentGame();
    if (!game || interruptions !== before) return;
    const effect = await action(game);
    if (!effect || game !== currentGame() || interruptions !== before) return;
    const { loss, ...changes } = effect;
    acting = true;
    try {
      goWithNotice(changes, loss);
    } finally {
      acting = false;
    }
  };
  queued++;
  queue = queue
    .then(run)
    .catch((error) => showNotice(sentence(error)))
    .finally(() => queued--);
}

addEventListener("disconnected", () => interruptions++);
