// The types of what the engine answers. docs/http-api.md describes its routes.

/** @typedef {Record<string, string | number | null | undefined>} Parameters */
/** @typedef {"black" | "red"} Colour */
/** @typedef {{winner: Colour | null, plies: number | null, points?: number | null, words: string}} Value */
/** @typedef {Value & {move: string, position: string, replies: number | null, losing_replies: number | null}} RatedMove */
/** @typedef {Value & {position: string, to_move: Colour, chooser: Colour}} RatedPosition */
/**
 * @typedef {RatedPosition & {
 *   moves: RatedMove[], caption: string, main_line: string[], winning_cells: string[],
 *   repetitions: number, threefold_ply: number | null
 * }} Analysis
 */
/**
 * @typedef {{
 *   ply: number, move: string, to_move: Colour, chooser: Colour, before: Value, after: Value,
 *   position: string, mark: "best" | "slower" | "blunder", better: string | null, cost?: string
 * }} ReviewedPly
 */
/** @typedef {{cause: string, option: "notation" | "marks", value: string}} Doubt */
/** @typedef {{start: string, winner: Colour | null, moves: ReviewedPly[], doubts?: Doubt[]}} Review */
/**
 * @typedef {{
 *   rules: string, game: string, board: number, goals: string | null, drops: string | null,
 *   no_centre: boolean, movement: string | null, scoring: string
 * }} RuleFields
 */
/** @typedef {{shape: string, name: string, points?: number | null, pictures: string[]}} Goal */
/** @typedef {{game: string, title: string, stones_each: number, takes_options: boolean}} GameFields */
/**
 * @typedef {RuleFields & {
 *   start: string, description: string[], levels: string[], shapes: Goal[], named_shapes: Goal[],
 *   options: {drops: {name: string}[], movement: string[], scoring: string[]},
 *   large_boards: RuleFields[], games: GameFields[], guide: {aim: string, turns: string}
 * }} Rules
 */
/** @typedef {{outcome: string, plies: number | null, count: number}} HistogramRow */
/** @typedef {{start_value: RatedPosition, histogram: HistogramRow[], openings: RatedMove[], longest: RatedPosition[]}} Stats */
/** @typedef {RuleFields & Value & {steele: Value, agrees: boolean}} Variant */
/**
 * @typedef {{
 *   analysis: Analysis, review: Review, rules: Rules, stats: Stats, puzzle: RatedPosition,
 *   query: RatedPosition, results: {variants: Variant[], conclusion: string[]},
 *   move: {choice: RatedMove | null}, read: {position: string, moves: string[], doubts?: Doubt[]},
 *   proof: {ok: boolean, entries?: number, conclusion: string}
 * }} Replies
 */

/**
 * @typedef {{
 *   error: string, words?: string, cause?: string, reason?: string, option?: string | null,
 *   ply?: number
 * }} ErrorReport
 */
/**
 * The result of a request. A `refusal` means that the request was wrong, and a `fault` that the
 * engine failed. `unreachable` is a sentence on what could not be reached.
 * @typedef {{reply: unknown} | {refusal: ErrorReport} | {fault: ErrorReport} | {unreachable: string}} Outcome
 */
/** @typedef {(share: number) => void} ProgressListener Is told how much of a long job is done, from 0 to 1. */
/** @typedef {(route: string, query: string, listener: ProgressListener) => Promise<Outcome>} Send */

export {};
