// Carries a game and a set-up over to other rules, keeping what is still legal.

import { ask, Refusal } from "./api.js";
import { goAndTell } from "./aside.js";
import { counted, sentence } from "./dom.js";
import { ruleParameters } from "./link.js";
import { showNotice } from "./messages.js";
import { withoutCodes } from "./names.js";
import { movesOf, resized, stonesIn } from "./notation.js";
import { knownPosition } from "./scene.js";
import { current, watch, withoutPuzzle } from "./state.js";

/** @import {Refused, RuleFields} from "./replies.js" */
/** @import {Changes} from "./state.js" */
/** @typedef {{changes: Changes, loss?: string}} Carried `loss` is a sentence on what is not kept. */

/**
 * The game as the rules have it, or why they refuse it. Nothing needs solving for that.
 * @param {RuleFields} rules
 * @param {string} position
 * @param {string[]} moves
 * @returns {Promise<{position: string, moves: string} | Refused>}
 */
async function tryGame(rules, position, moves) {
  // Text from a link that was never read is left as it is.
  const fitted = /^[br./]+ [br]$/.test(position) ? resized(position, rules.board) : position;
  if (stonesIn(fitted) < stonesIn(position)) return { error: "a stone lies off the board" };
  const [game, text] = [
    { position: fitted, moves: moves.join(" ") },
    [fitted, ...moves].join(" ").trim(),
  ];
  try {
    if (text) await ask("read", { ...ruleParameters(rules), ...current().reading, text });
    return game;
  } catch (error) {
    if (error instanceof Refusal && !error.isFault) return error.report;
    throw error;
  }
}

/**
 * Where and why, without the advice that is meant for someone typing a game.
 * @param {Refused} refusal
 */
function reasonOf({ error, cause = error, ply }) {
  const parts = withoutCodes(cause)
    .replace(/^line \d+(, |: )/, "")
    .split(": ");
  return parts.slice(0, ply ? 2 : 1).join(": ");
}

/**
 * Tries the whole game, then its legal beginning, and then the position on the board.
 * @param {RuleFields} rules
 * @returns {Promise<Carried>}
 */
async function carryGame(rules) {
  const state = current();
  const moves = movesOf(state.moves);
  const whole = await tryGame(rules, state.position, moves);
  if (!("error" in whole)) return { changes: whole };
  const refused = `These rules do not allow your game (${reasonOf(whole)}), so`;
  const legal = moves.slice(0, (whole.ply ?? 1) - 1);
  const beginning = legal.length > 0 ? await tryGame(rules, state.position, legal) : whole;
  if (!("error" in beginning))
    return {
      changes: beginning,
      loss: `${refused} it is cut off after ${counted(legal.length, "ply", "plies")}.`,
    };
  for (const position of [knownPosition(state), state.position]) {
    const game = position && stonesIn(position) > 0 ? await tryGame(rules, position, []) : whole;
    if (!("error" in game)) return { changes: game, loss: `${refused} only its position is kept.` };
  }
  return {
    changes: { position: "", moves: "", reading: {} },
    loss: `${refused} a new one begins.`,
  };
}

/**
 * @param {RuleFields} rules
 * @returns {Promise<Carried>}
 */
export async function carry(rules) {
  const { changes, loss } = await carryGame(rules);
  const old = current().setup;
  const setup = old && resized(old, rules.board);
  const fallen = stonesIn(old) - stonesIn(setup);
  const losses = [
    loss,
    fallen > 0 && `Your set-up loses ${counted(fallen, "stone")} on this smaller board.`,
  ];
  return {
    changes: { ...changes, ...withoutPuzzle(), rules: ruleParameters(rules), setup },
    loss: losses.filter(Boolean).join(" ") || undefined,
  };
}

/**
 * @param {RuleFields} rules
 * @param {Changes} more
 */
export async function changeRules(rules, more = {}) {
  const isCurrent = watch();
  try {
    const { changes, loss } = await carry(rules);
    // The computer may have moved meanwhile.
    if (!isCurrent()) return changeRules(rules, more);
    goAndTell({ ...changes, ...more }, loss);
  } catch (error) {
    showNotice(sentence(error));
  }
}
