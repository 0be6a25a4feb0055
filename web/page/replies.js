// The types of what the engine answers. docs/http-api.md describes its routes.

/** @typedef {Record<string, string | number | null | undefined>} Parameters */
/** @typedef {"black" | "red"} Colour */
/** @typedef {{winner: Colour | null, plies: number | null, points?: number | null, words: string}} Value */
/** @typedef {Value & {move: string, position: string}} RatedMove */
/** @typedef {Value & {position: string, to_move: Colour, chooser: Colour}} RatedPosition */
/**
 * @typedef {RatedPosition & {
 *   moves: RatedMove[], verdict: string, main_line: string[], winning_cells: string[],
 *   threefold_ply: number | null
 * }} Analysis
 */
/**
 * @typedef {{
 *   ply: number, move: string, chooser: Colour, before: Value, after: Value, position: string,
 *   mark: "best" | "slower" | "blunder", better: string | null, cost?: string
 * }} ReviewedPly
 */
/** @typedef {{cause: string, option: "notation" | "marks", value: string | null}} Doubt */
/** @typedef {{start: string, winner: Colour | null, moves: ReviewedPly[], doubts?: Doubt[]}} Review */
/**
 * @typedef {{
 *   rules: string, game: string, board: number, goals: string | null, drops: string | null,
 *   no_centre: boolean, movement: string | null, scoring: string
 * }} RuleFields
 */
/** @typedef {{shape: string, name: string, points?: number | null, pictures: string[]}} Goal */
/**
 * @typedef {RuleFields & {
 *   start: string, description: string[], levels: string[], shapes: Goal[], named_shapes: Goal[],
 *   options: {game: string[], drops: {name: string}[], movement: string[], scoring: string[]},
 *   large_boards: RuleFields[]
 * }} Rules
 */
/** @typedef {{outcome: string, plies: number | null, count: number}} HistogramRow */
/** @typedef {{start_value: RatedPosition, histogram: HistogramRow[], openings: RatedMove[], longest: RatedPosition[]}} Stats */
/** @typedef {RuleFields & Value & {steele: Value, agrees: boolean}} Variant */
/**
 * @typedef {{
 *   analysis: Analysis, review: Review, rules: Rules, stats: Stats, puzzle: RatedPosition, query: RatedPosition,
 *   results: {variants: Variant[], conclusion: string[]}, move: {choice: RatedMove | null},
 *   read: {position: string, moves: string[], doubts?: Doubt[]},
 *   proof: {ok: boolean, entries?: number, conclusion: string}
 * }} Replies
 */

/** @typedef {{error: string, words?: string, cause?: string, option?: string | null, ply?: number}} Refused */
/**
 * What became of a request: a `refusal` is the request's doing and a `fault` the engine's, and
 * `silence` says what could not be reached.
 * @typedef {{reply: unknown} | {refusal: Refused} | {fault: Refused} | {silence: string}} Outcome
 */
/** @typedef {(share: number) => void} Listener Hears how much of a long job is done, from 0 to 1. */
/** @typedef {(route: string, query: string, listener: Listener) => Promise<Outcome>} Send */

export {};
