// The page's state as a link, and back.

import { queryString } from "./api.js";

/** @import {Parameters, RuleFields} from "./replies.js" */
/**
 * @typedef {object} State
 * @property {Parameters} rules
 * @property {string} view Blank for the explorer, "editor" or "results".
 * @property {string} position Where the game began; blank for the usual start.
 * @property {string} moves The whole game, with any moves that were undone.
 * @property {string} lines The game's side lines, as lines.js writes them.
 * @property {number} line The side line on the board, counted from 1; 0 for the game.
 * @property {string} ending How the game ended, if that was by resignation or a claimed draw.
 * @property {Parameters} reading How to read `position` and `moves`, if they are not canonical.
 * @property {number | null} ply How many of the line's moves are on the board; null for all.
 * @property {string} computer The colour that the computer plays, if any.
 * @property {string} level Blank for perfect play.
 * @property {string} values "off" hides them, and "after-puzzle" hides them until the puzzle is left.
 * @property {string} puzzle "on" for a position to solve, and "revealed" once its answer was seen.
 * @property {number | null} hint The last ply of the puzzle at which a hint was given.
 * @property {string} setup The editor's stones, with the side to move if one has been chosen.
 */

const RULES = ["game", "board", "goals", "drops", "no-centre", "movement", "scoring"];
const READING = ["turn", "notation", "marks"];
/** The settings that the engine does not check, with the values that each can have. */
const SETTINGS = {
  view: /^(explorer|editor|results)$/,
  ply: /^\d+$/,
  lines: /^\d+:[^:,]+(,\d+:[^:,]+)*$/,
  line: /^\d+$/,
  ending: /^(black-resigns|red-resigns|draw)$/,
  computer: /^(black|red)$/,
  values: /^(on|off|after-puzzle)$/,
  puzzle: /^(on|off|revealed)$/,
  hint: /^\d+$/,
  setup: /^[br.]+(\/[br.]+)+( [br])?$/,
};
const NAMES = [...RULES, ...READING, ...Object.keys(SETTINGS), "position", "moves", "level"];
/**
 * The settings that mean something only beside another setting, and the words for that.
 * @type {Record<string, {needs: "view" | "computer" | "puzzle", words: string} | undefined>}
 */
const DEPENDENT = {
  setup: { needs: "view", words: "outside the editor" },
  level: { needs: "computer", words: "without a computer" },
  hint: { needs: "puzzle", words: "outside a puzzle" },
};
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
  const unknown = pairs.filter(([name, value]) => !isUnderstood(name, value));
  const quoted = unknown.map((pair) => `“${pair.filter(Boolean).join("=")}”`).join(", ");
  const state = stateOf(search);
  const unused = pairs.filter(([name, value]) => value && !applies(name, state));
  const sentences = [
    quoted && `The page does not understand ${quoted} in this link, and left that out.`,
    ...unused.map(
      ([name]) => `This link’s “${name}” has no use ${DEPENDENT[name]?.words}, and was left out.`,
    ),
  ];
  return sentences.filter(Boolean).join(" ") || undefined;
}

/**
 * @param {string} name
 * @param {State} state
 */
function applies(name, state) {
  const dependency = DEPENDENT[name];
  return !dependency || Boolean(state[dependency.needs]);
}

/**
 * Clears the settings that have lost their meaning, so that none is carried into a later state.
 * @param {State} state
 * @returns {State}
 */
function withoutLeftovers(state) {
  return {
    ...state,
    setup: applies("setup", state) ? state.setup : "",
    level: applies("level", state) ? state.level : "",
    hint: applies("hint", state) ? state.hint : null,
  };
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
  const number = (/** @type {string} */ name) => (text(name) ? Number(text(name)) : null);
  return withoutLeftovers({
    rules: pick(RULES),
    view: word("view", "explorer"),
    position: text("position"),
    moves: text("moves"),
    lines: word("lines"),
    line: number("line") ?? 0,
    ending: word("ending"),
    reading: pick(READING),
    ply: number("ply"),
    computer: word("computer"),
    level: word("level").trim(),
    values: word("values", "on"),
    puzzle: word("puzzle", "off"),
    hint: number("hint"),
    setup: word("setup"),
  });
}

/**
 * The page's own path, wherever it is hosted, with a state as its query.
 * @param {State} state
 */
export function linkTo(state) {
  const { rules, reading, ...rest } = withoutLeftovers(state);
  const query = queryString({ ...rules, ...rest, line: state.line || null, ...reading });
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
