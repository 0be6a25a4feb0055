// Input to the game. It waits for a page that is still loading, so that a quick second click is
// not lost, and is dropped once anything else has changed the game or the connection has failed.

import { isCutOff } from "./api.js";
import { sentence } from "./dom.js";
import { showNotice } from "./messages.js";
import { currentScene } from "./scene.js";
import { go } from "./state.js";

/** @import {Scene} from "./scene.js" */
/** @typedef {import("./state.js").Changes | null | void} Effect */

/** Settles when the page has caught up with its URL. */
let loaded = Promise.resolve();
/** Settles when all input so far has been dealt with. */
let acted = Promise.resolve();
let interruptions = 0;
let acting = false;
let waiting = 0;

/** Whether earlier input has still to be dealt with. */
export function isBehind() {
  return waiting > 0;
}

/** @param {Promise<void>} loading */
export function holdInputUntil(loading) {
  loaded = loading;
  if (acting) return;
  interruptions++;
  acted = Promise.resolve();
}

/** @param {(scene: Scene) => Effect | Promise<Effect>} action Gives the changes that it makes. */
export function act(action) {
  if (isCutOff()) return;
  const before = interruptions;
  const inTurn = async () => {
    await loaded;
    const scene = currentScene();
    if (!scene || interruptions !== before) return;
    const changes = await action(scene);
    if (!changes || scene !== currentScene()) return;
    acting = true;
    try {
      go(changes);
    } finally {
      acting = false;
    }
  };
  waiting++;
  acted = acted
    .then(inTurn)
    .catch((error) => showNotice(sentence(error)))
    .finally(() => waiting--);
}

addEventListener("cutoff", () => interruptions++);
