// Carries a game and a set-up over to other rules, keeping what is still legal.

import { ask, Refusal } from "./api.js";
import { counted, sentence } from "./dom.js";
import { knownPosition } from "./game.js";
import { ruleParameters } from "./link.js";
import { showNotice } from "./messages.js";
import { goWithNotice } from "./navigation.js";
import { gameText, movesOf, resized, rowsOf, stonesIn } from "./notation.js";
import { current, watch, withoutPuzzle } from "./state.js";

/** @import {Parameters, ErrorReport, RuleFields} from "./replies.js" */
/** @import {Changes} from "./state.js" */
/** @typedef {{changes: Changes, loss?: string}} Carried `loss` is a sentence on what is not kept. */

/**
 * Has the engine read a position or a game, which needs no solve. A refusal is returned, not
 * thrown.
 * @param {Parameters} rules
 * @param {string} text
 */
async function read(rules, text) {
  try {
    return await ask("read", { ...rules, ...current().reading, text });
  } catch (error) {
    if (error instanceof Refusal && !error.isFault) return error.report;
    throw error;
  }
}

/**
 * A position of the current rules on a board of `size`, or null if a stone would lie off that
 * board.
 * @param {string} text
 * @param {number} size
 */
async function fitToBoard(text, size) {
  if (!text) return text;
  const answer = await read(current().rules, text);
  // A link's position that its own rules refuse may still suit the new rules as it stands.
  if ("error" in answer || rowsOf(answer.position).length === size) return text;
  const fitted = resized(answer.position, size);
  return stonesIn(fitted) === stonesIn(answer.position) ? fitted : null;
}

/**
 * The game under other rules, or why they refuse it.
 * @param {RuleFields} rules
 * @param {string} start
 * @param {string[]} moves
 * @returns {Promise<{position: string, moves: string} | ErrorReport>}
 */
async function tryGame(rules, start, moves) {
  const position = await fitToBoard(start, rules.board);
  if (position === null) return { error: "a stone lies off the board" };
  const text = gameText(position, moves);
  const answer = text ? await read(ruleParameters(rules), text) : null;
  return answer && "error" in answer ? answer : { position, moves: moves.join(" ") };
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
  const place = whole.ply ? `ply ${whole.ply}: ` : "";
  const reason = whole.reason ?? whole.cause ?? whole.error;
  const refused = `These rules do not allow your game (${place}${reason}), so`;
  const legal = moves.slice(0, (whole.ply ?? 1) - 1);
  if (legal.length > 0) {
    const changes = await tryGame(rules, state.position, legal);
    const loss = `${refused} it is cut off after ${counted(legal.length, "ply", "plies")}.`;
    if (!("error" in changes)) return { changes, loss };
  }
  for (const position of [knownPosition(state), state.position]) {
    if (!position || stonesIn(position) === 0) continue;
    const changes = await tryGame(rules, position, []);
    if (!("error" in changes)) return { changes, loss: `${refused} only its position is kept.` };
  }
  return {
    changes: { position: "", moves: "", reading: {} },
    loss: `${refused} a new one begins.`,
  };
}

/**
 * The changes that switch to `rules`, and what the user would lose by them.
 * @param {RuleFields} rules
 * @returns {Promise<Carried>}
 */
export async function carryOver(rules) {
  const { changes, loss } = await carryGame(rules);
  const old = current().setup;
  const setup = old && resized(old, rules.board);
  const lostStones = stonesIn(old) - stonesIn(setup);
  const losses = [
    loss,
    lostStones > 0 && `Your set-up loses ${counted(lostStones, "stone")} on this smaller board.`,
  ];
  return {
    changes: { ...changes, ...withoutPuzzle(), rules: ruleParameters(rules), setup },
    loss: losses.filter(Boolean).join(" ") || undefined,
  };
}

/**
 * @param {RuleFields} rules
 * @param {Changes} more Further changes to make in the same step.
 */
export async function changeRules(rules, more = {}) {
  const isCurrent = watch();
  try {
    const { changes, loss } = await carryOver(rules);
    // The computer may have moved during the wait, so start again from the new state.
    if (!isCurrent()) return changeRules(rules, more);
    goWithNotice({ ...changes, ...more }, loss);
  } catch (error) {
    showNotice(sentence(error));
  }
}
