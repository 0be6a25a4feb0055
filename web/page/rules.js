// The engine's description of each rule set, cached so that a board can be drawn without a
// connection.

import { ask, queryString } from "./api.js";
import { ruleParameters } from "./link.js";

/** @type {Map<string, import("./replies.js").Rules>} */
const known = new Map();
/** @type {Map<string, import("./replies.js").GameFields>} */
const games = new Map();

/** @param {import("./replies.js").Parameters} parameters */
export async function rulesFor(parameters) {
  const rules = known.get(queryString(parameters)) ?? (await ask("rules", parameters));
  for (const spelling of [parameters, ruleParameters(rules)])
    known.set(queryString(spelling), rules);
  for (const fields of rules.games) games.set(fields.game, fields);
  return rules;
}

/**
 * What the engine says about a game. Every game is known once `rulesFor` has answered.
 * @param {string} name
 */
export function gameNamed(name) {
  const game = games.get(name);
  if (!game) throw new Error(`the engine has not described the game “${name}”`);
  return game;
}

/** The boards that are solved on demand. */
export const SMALL_BOARDS = [4, 5];

/**
 * Whether the engine can give values under these rules. A larger board must have been solved
 * before.
 * @param {import("./replies.js").Rules} rules
 */
export function isAvailable({ board, rules, large_boards }) {
  return SMALL_BOARDS.includes(board) || large_boards.some((large) => large.rules === rules);
}
