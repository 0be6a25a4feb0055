// A change of rules. It keeps the line on the board, up to the first move that the new rules forbid.
// Another game or board size starts clean.

import { ask, reportOf } from "./api.js";
import { counted, sentence } from "./dom.js";
import { linesOf, withLines } from "./lines.js";
import { ruleParameters } from "./link.js";
import { showNotice } from "./messages.js";
import { goWithNotice, PUT_ASIDE } from "./navigation.js";
import { gameText } from "./notation.js";
import { rulesFor } from "./rules.js";
import { current, NO_GAME, watch, withoutPuzzle } from "./state.js";

/** @import {RuleFields} from "./replies.js" */
/** @typedef {{changes: import("./state.js").Changes, loss?: string}} Carried */

/**
 * The changes that switch to `rules`, and a sentence on what they drop.
 * @param {RuleFields} rules
 * @returns {Promise<Carried>}
 */
export async function carryOver(rules) {
  const state = current();
  const clean = { ...NO_GAME, ...withoutPuzzle(), rules: ruleParameters(rules) };
  const old = await rulesFor(state.rules).catch(reportOf);
  if ("game" in old && (old.game !== rules.game || old.board !== rules.board)) {
    const loss = state.position || state.moves ? PUT_ASIDE : undefined;
    return { changes: { ...clean, setup: "" }, loss };
  }
  const lines = linesOf(state);
  const line = lines[state.line] ?? lines[0];
  // Reading a game needs no solve.
  const read = async (/** @type {string[]} */ moves) => {
    const text = gameText(state.position, moves);
    if (!text) return { position: "", moves };
    return ask("read", { ...clean.rules, ...state.reading, text }).catch(reportOf);
  };
  const whole = await read(line);
  const kept = "error" in whole && whole.ply ? await read(line.slice(0, whole.ply - 1)) : whole;
  const plies = "error" in kept ? 0 : kept.moves.length;
  const place = "error" in whole && whole.ply ? `ply ${whole.ply}: ` : "";
  const losses = [
    "error" in whole &&
      `These rules do not allow your game (${place}${whole.reason ?? whole.cause}), so ` +
        (plies
          ? `it is cut off after ${counted(plies, "ply", "plies")}.`
          : "its moves are dropped."),
    state.puzzle && "The puzzle ends, since other rules may have another answer.",
    "error" in kept && "Its position is dropped too.",
    lines.length > 1 &&
      `Only the line on the board is kept, without ${counted(lines.length - 1, "other line")}.`,
  ];
  const loss = losses.filter(Boolean).join(" ") || undefined;
  if ("error" in kept) return { changes: clean, loss };
  const position = state.position && kept.position;
  const ending = kept === whole && state.line === 0 ? state.ending : "";
  return {
    changes: { ...clean, ...withLines([kept.moves], 0, state.ply), position, ending },
    loss,
  };
}

/** @param {RuleFields} rules */
export async function changeRules(rules) {
  const isCurrent = watch();
  try {
    const { changes, loss } = await carryOver(rules);
    // The computer may have moved during the wait, so start again from the new state.
    if (isCurrent()) goWithNotice(changes, loss);
    else await changeRules(rules);
  } catch (error) {
    showNotice(sentence(error));
  }
}
