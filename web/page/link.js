// The page's state as a link, and back.

import { queryString } from "./api.js";

/** @import {Parameters, RuleFields} from "./replies.js" */
/**
 * @typedef {object} State
 * @property {Parameters} rules
 * @property {string} view Blank for the explorer, "editor" or "results".
 * @property {string} position Where the game began; blank for the usual start.
 * @property {string} moves The whole game, with any moves that were undone.
 * @property {Parameters} reading How to read `position` and `moves`, if they are not canonical.
 * @property {number | null} ply How many of the moves are on the board; null for all.
 * @property {string} computer The colour that the computer plays, if any.
 * @property {string} level Blank for perfect play.
 * @property {string} values "off" hides them.
 * @property {string} puzzle "on" when the position is one to solve.
 * @property {string} setup The editor's stones, with the side to move if one has been chosen.
 */

const RULES = ["game", "board", "goals", "drops", "no-centre", "movement", "scoring"];
const READING = ["turn", "notation", "marks"];
/** The settings that the engine does not check, with the values that each can have. */
const SETTINGS = {
  view: /^(explorer|editor|results)$/,
  ply: /^\d+$/,
  computer: /^(black|red)$/,
  values: /^(on|off)$/,
  puzzle: /^(on|off)$/,
  setup: /^[br.]+(\/[br.]+)+( [br])?$/,
};
const NAMES = [...RULES, ...READING, ...Object.keys(SETTINGS), "position", "moves", "level"];
/** The tracking parameters that other sites add to a shared link. */
const TRACKING = /^utm_|clid$/;

/** A link that could be read in more than one way. */
export class AmbiguousLink extends Error {
  /**
   * @param {string} message
   * @param {Record<string, string>} readings The query of each reading, by its button's text.
   */
  constructor(message, readings) {
    super(message);
    this.readings = readings;
  }
}

/** @param {string} search */
function pairsOf(search) {
  const usual = (/** @type {string} */ name) =>
    name.toLowerCase().replace(/^no[-_]?cent(re|er)$/, "no-centre");
  const pairs = [...new URLSearchParams(search)].filter(([name]) => name && !TRACKING.test(name));
  return pairs.map(([name, value]) => [usual(name), value]);
}

/**
 * @param {string} name
 * @param {string} value
 */
function isUnderstood(name, value) {
  const form = Object.entries(SETTINGS).find(([setting]) => setting === name)?.[1];
  return NAMES.includes(name) && (!form || !value || form.test(value.toLowerCase()));
}

/**
 * Whether `name` begins as `known` does, or has the same letters in another order.
 * @param {string} name
 * @param {string} known
 */
function couldBeTypo(name, known) {
  const letters = (/** @type {string} */ word) => [...word].sort().join("");
  return known.slice(0, 4) === name.slice(0, 4) || letters(known) === letters(name);
}

/**
 * Throws if a parameter is repeated or looks mistyped, since the page might then show the wrong
 * game.
 * @param {string} search
 * @returns {string | undefined} A sentence on the parameters that are ignored, if any.
 */
export function checkLink(search) {
  const pairs = pairsOf(search);
  const query = (/** @type {string[][]} */ chosen) => `?${new URLSearchParams(chosen)}`;
  for (const pair of pairs) {
    const [name, value] = pair;
    const others = pairs.filter((other) => other !== pair);
    const duplicate = others.find((other) => other[0] === name && other[1] !== value);
    if (duplicate && NAMES.includes(name))
      throw new AmbiguousLink(`this link gives “${name}” twice`, {
        [`Use “${value}”`]: query(pairs.filter((other) => other !== duplicate)),
        [`Use “${duplicate[1]}”`]: query(others),
      });
    const meant = NAMES.find((known) => couldBeTypo(name, known));
    if (meant && !NAMES.includes(name)) {
      const guess = NAMES.find((known) => known === `${name}s`) ?? meant;
      throw new AmbiguousLink(`this link has “${name}”, which the page does not know`, {
        [`Read it as “${guess}”`]: query([...others, [guess, value]]),
        "Leave it out": query(others),
      });
    }
  }
  const ignored = pairs.filter(([name, value]) => !isUnderstood(name, value));
  if (ignored.length === 0) return undefined;
  const quoted = ignored.map((pair) => `“${pair.filter(Boolean).join("=")}”`).join(", ");
  return `The page does not understand ${quoted} in this link, and left that out.`;
}

/**
 * @param {string} search
 * @returns {State}
 */
export function stateOf(search) {
  const given = Object.fromEntries(
    pairsOf(search).filter(([name, value]) => isUnderstood(name, value)),
  );
  if (given["no-centre"] === "") given["no-centre"] = "true";
  const text = (/** @type {string} */ name) => given[name] ?? "";
  // The state holds a default value as a blank.
  const word = (/** @type {string} */ name, usual = "") =>
    text(name).toLowerCase().replace(usual, "");
  const pick = (/** @type {string[]} */ names) =>
    Object.fromEntries(names.map((name) => [name, text(name)]));
  return {
    rules: pick(RULES),
    view: word("view", "explorer"),
    position: text("position"),
    moves: text("moves"),
    reading: pick(READING),
    ply: text("ply") ? Number(text("ply")) : null,
    computer: word("computer"),
    level: word("level"),
    values: word("values", "on"),
    puzzle: word("puzzle", "off"),
    setup: word("setup"),
  };
}

/**
 * The page's own path, wherever it is hosted, with a state as its query.
 * @param {State} state
 */
export function linkTo({ rules, reading, ...rest }) {
  const query = queryString({ ...rules, ...rest, ...reading });
  return new URL(query ? `?${query}` : ".", location.href).href;
}

/**
 * The parameters that select a rule set. The goals are always named, so that a link means the same
 * on a server that was started with other rules. A game that takes no rule options has null for its
 * goals, and its name alone selects it.
 * @param {RuleFields} fields
 * @returns {Parameters}
 */
export function ruleParameters({ game, board, goals, drops, no_centre, movement, scoring }) {
  if (goals === null) return { game };
  return {
    board: board === 5 ? null : board,
    goals,
    drops: drops === "standard" ? null : drops,
    "no-centre": no_centre ? "true" : null,
    movement: movement === "king" ? null : movement,
    scoring: scoring === "none" ? null : scoring,
  };
}
