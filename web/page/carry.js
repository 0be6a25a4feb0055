// Carries a game and a set-up over to other rules, keeping what is still legal.

import { ask, reportOf } from "./api.js";
import { counted, sentence } from "./dom.js";
import { knownPosition } from "./game.js";
import { linesOf, withLines } from "./lines.js";
import { ruleParameters } from "./link.js";
import { showNotice } from "./messages.js";
import { explore, EXPLORING, goWithNotice } from "./navigation.js";
import { endsOf, gameText, resized, rowsOf, stonesIn } from "./notation.js";
import { current, NO_GAME, watch, withoutPuzzle } from "./state.js";

/** @import {Parameters, ErrorReport, RuleFields} from "./replies.js" */
/** @import {Changes} from "./state.js" */
/** @typedef {{changes: Changes, loss?: string}} Carried `loss` is a sentence on what is not kept. */

/**
 * Has the engine read a position or a game, which needs no solve. A refusal is returned, not
 * thrown.
 * @param {Parameters} rules
 * @param {string} text
 */
function read(rules, text) {
  return ask("read", { ...rules, ...current().reading, text }).catch(reportOf);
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
 * @returns {Promise<{position: string, moves: string[]} | ErrorReport>}
 */
async function tryGame(rules, start, moves) {
  const position = await fitToBoard(start, rules.board);
  if (position === null) return { error: "a stone lies off the board" };
  const text = gameText(position, moves);
  if (!text) return { position, moves };
  const answer = await read(ruleParameters(rules), text);
  return "error" in answer
    ? answer
    : { position: position && answer.position, moves: answer.moves };
}

/**
 * Carries a game that `rules` allow, with those of its side lines that they allow too.
 * @param {RuleFields} rules
 * @param {{position: string, moves: string[]}} game
 * @returns {Promise<Carried>}
 */
async function withSideLines(rules, { position, moves }) {
  const state = current();
  const [, ...sideLines] = linesOf(state);
  const lines = [moves];
  let shown = 0;
  for (const [at, line] of sideLines.entries()) {
    if ("error" in (await tryGame(rules, state.position, line))) continue;
    if (state.line === at + 1) shown = lines.length;
    lines.push(line);
  }
  const lost = sideLines.length + 1 - lines.length;
  return {
    changes: { ...NO_GAME, position, ...withLines(lines, shown, state.ply) },
    loss:
      lost > 0 ? `These rules leave out ${counted(lost, "side line")} that they do not allow.` : "",
  };
}

/**
 * Tries the whole game, then its legal beginning, and then the position on the board.
 * @param {RuleFields} rules
 * @returns {Promise<Carried>}
 */
async function carryGame(rules) {
  const state = current();
  const [moves] = linesOf(state);
  const whole = await tryGame(rules, state.position, moves);
  if (!("error" in whole)) {
    const { changes, loss } = await withSideLines(rules, whole);
    return { changes: { ...changes, ending: state.ending }, loss };
  }
  const place = whole.ply ? `ply ${whole.ply}: ` : "";
  const reason = whole.reason ?? whole.cause ?? whole.error;
  const refused = `These rules do not allow your game (${place}${reason}), so`;
  const legal = moves.slice(0, (whole.ply ?? 1) - 1);
  const beginning = legal.length > 0 && (await tryGame(rules, state.position, legal));
  if (beginning && !("error" in beginning)) {
    const { changes, loss } = await withSideLines(rules, beginning);
    const cut = `${refused} it is cut off after ${counted(legal.length, "ply", "plies")}.`;
    return { changes, loss: `${cut} ${loss}`.trim() };
  }
  // Keeping the position after a forbidden drop would keep the very stone that the rules forbid.
  const isForbiddenDrop = whole.ply === 1 && rules.drops !== null && !endsOf(moves[0] ?? "").from;
  for (const position of [isForbiddenDrop ? "" : knownPosition(state), state.position]) {
    if (!position || stonesIn(position) === 0) continue;
    const kept = await tryGame(rules, position, []);
    if ("error" in kept) continue;
    const changes = { ...NO_GAME, position: kept.position };
    return { changes, loss: `${refused} only its position is kept.` };
  }
  return { changes: NO_GAME, loss: `${refused} a new one begins.` };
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
 * Switches to `rules`.
 * @param {RuleFields} rules
 * @param {(carried: Carried) => void} arrive Goes to the new state.
 */
export async function changeRules(
  rules,
  arrive = ({ changes, loss }) => goWithNotice(changes, loss),
) {
  const isCurrent = watch();
  try {
    const carried = await carryOver(rules);
    // The computer may have moved during the wait, so start again from the new state.
    if (isCurrent()) arrive(carried);
    else await changeRules(rules, arrive);
  } catch (error) {
    showNotice(sentence(error));
  }
}

/**
 * Shows the start of `rules`. If the user's game begins there, Redo brings it back.
 * @param {RuleFields} rules
 */
export function openStart(rules) {
  return changeRules(rules, ({ changes, loss }) => {
    if (changes.position) return explore({ rules: changes.rules });
    goWithNotice({ ...changes, ...EXPLORING, line: 0, ply: 0 }, loss);
    scrollTo(0, 0);
  });
}
