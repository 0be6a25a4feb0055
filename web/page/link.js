// The page's state as a link, and back.

import { queryString } from "./api.js";

/** @import {Parameters, RuleFields} from "./replies.js" */
/**
 * @typedef {object} State
 * @property {Parameters} rules
 * @property {string} view Blank for the explorer, "editor" or "results".
 * @property {string} position Where the game began; blank for the usual start.
 * @property {string} moves The whole game, with any moves that were undone.
 * @property {Parameters} reading How to read those two, if they are not canonical.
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
/** What other sites add to a link that is shared on them. */
const TRACKING = /^utm_|clid$/;

/** A link that could be read in more than one way. */
export class UnclearLink extends Error {
  /**
   * @param {string} message
   * @param {Record<string, string>} readings The query of each, by its description.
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
 * It begins alike, or has the same letters in another order.
 * @param {string} name
 * @param {string} known
 */
function couldBeSlip(name, known) {
  return known.slice(0, 4) === name.slice(0, 4) || `${[...known].sort()}` === `${[...name].sort()}`;
}

/**
 * Throws if a link might be taken for other rules or another game than it means.
 * @param {string} search
 * @returns {string | undefined} A sentence on the parts that mean nothing here.
 */
export function checkLink(search) {
  const pairs = pairsOf(search);
  const query = (/** @type {string[][]} */ chosen) => `?${new URLSearchParams(chosen)}`;
  for (const pair of pairs) {
    const [name, value] = pair;
    const others = pairs.filter((other) => other !== pair);
    const rival = others.find((other) => other[0] === name && other[1] !== value);
    if (rival && NAMES.includes(name))
      throw new UnclearLink(`this link gives “${name}” twice`, {
        [`Use “${value}”`]: query(pairs.filter((other) => other !== rival)),
        [`Use “${rival[1]}”`]: query(others),
      });
    const meant = NAMES.find((known) => couldBeSlip(name, known));
    if (meant && !NAMES.includes(name)) {
      const guess = NAMES.find((known) => known === `${name}s`) ?? meant;
      throw new UnclearLink(`this link has “${name}”, which the page does not know`, {
        [`Read it as “${guess}”`]: query([...others, [guess, value]]),
        "Leave it out": query(others),
      });
    }
  }
  const ignored = pairs.filter(([name, value]) => !isUnderstood(name, value));
  const quoted = ignored.map((pair) => `“${pair.filter(Boolean).join("=")}”`).join(", ");
  return quoted
    ? `The page does not understand ${quoted} in this link, and left that out.`
    : undefined;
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
 * on a server that was started with other rules.
 * @param {RuleFields} fields
 * @returns {Parameters}
 */
export function ruleParameters({ game, board, goals, drops, no_centre, movement, scoring }) {
  if (game !== "teeko") return { game };
  return {
    board: board === 5 ? null : board,
    goals,
    drops: drops === "standard" ? null : drops,
    "no-centre": no_centre ? "true" : null,
    movement: movement === "king" ? null : movement,
    scoring: scoring === "none" ? null : scoring,
  };
}
