// The server, which knows every rule and value. docs/http-api.md describes its routes.

/** @typedef {Record<string, string | number | null | undefined>} Parameters */
/** @typedef {"black" | "red"} Colour */
/** @typedef {{winner: Colour | null, plies: number | null, points?: number | null, words: string}} Value */
/** @typedef {Value & {move: string, position: string}} RatedMove */
/** @typedef {Value & {position: string, to_move: Colour, chooser: Colour}} RatedPosition */
/**
 * @typedef {RatedPosition & {
 *   moves: RatedMove[], verdict: string, main_line: string[], winning_cells: string[], repetitions: number
 * }} Analysis
 */
/**
 * @typedef {{
 *   ply: number, move: string, chooser: Colour, before: Value, after: Value,
 *   mark: string, better: string | null
 * }} ReviewedPly
 */
/** @typedef {{start: string, moves: ReviewedPly[]}} Review */
/**
 * @typedef {{
 *   game: string, board: number, goals: string | null, drops: string | null, no_centre: boolean,
 *   movement: string | null, scoring: string
 * }} RuleFields
 */
/**
 * @typedef {RuleFields & {
 *   title: string, start: string, description: string[], levels: string[],
 *   shapes: {shape: string, name: string, count: number, points: number | null}[],
 *   options: {game: string[], drops: {name: string, choosers: string}[], movement: string[], scoring: string[]},
 *   large_boards: (RuleFields & {title: string})[]
 * }} Rules
 */
/** @typedef {{outcome: string, plies: number | null, count: number}} HistogramRow */
/** @typedef {{start_value: RatedPosition, histogram: HistogramRow[], openings: RatedMove[], longest: RatedPosition[]}} Stats */
/** @typedef {RuleFields & Value & {steele: Value, agrees: boolean}} Variant */
/**
 * @typedef {{
 *   analysis: Analysis, review: Review, rules: Rules, stats: Stats, results: {variants: Variant[]},
 *   read: {position: string, moves: string[]}, move: {choice: RatedMove | null}, puzzle: RatedPosition
 * }} Replies
 */

/**
 * A query string without the blank parameters. Slashes and commas stay readable.
 * @param {Parameters} parameters
 */
export function queryString(parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value != null && value !== "");
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return query.toString().replaceAll("%2F", "/").replaceAll("%2C", ",");
}

/**
 * Asks the server. A refusal is thrown with the server's own words.
 * @template {keyof Replies} Route
 * @param {Route} route
 * @param {Parameters} parameters
 * @returns {Promise<Replies[Route]>}
 */
export async function ask(route, parameters = {}) {
  const response = await fetch(
    `/api/${route}?${queryString({ ...parameters, words: "on" })}`,
  ).catch(() => {
    throw new Error("the server does not answer: start teeko serve again");
  });
  const body = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(body.error ?? `the server refused this (${response.status})`);
  return body;
}
