// Sends requests to the engine, which is the server or a worker. The page itself knows no rule.

import { showOutage, showProgress } from "./messages.js";
import { isReachable, send } from "./transport.js";

/** @import {ProgressListener, Outcome, Parameters, ErrorReport, Replies} from "./replies.js" */

const RETRY_MS = 1000;
const CACHED_REPLIES = 200;

/** An error that the engine answered with. */
export class Refusal extends Error {
  /**
   * @param {ErrorReport} report
   * @param {boolean} isFault Whether the engine itself failed, so that a retry may succeed.
   */
  constructor(report, isFault) {
    super(report.words ?? report.error);
    this.report = report;
    this.isFault = isFault;
  }
}

/**
 * A query string without the blank parameters. Slashes, commas and colons stay readable.
 * @param {Parameters} parameters
 */
export function queryString(parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value != null && value !== "");
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return query.toString().replace(/%2F|%2C|%3A/g, decodeURIComponent);
}

/** The engine in a browser has no randomness of its own. */
export function randomSeed() {
  return Math.floor(Math.random() * 2 ** 32);
}

/** The requests that could not reach the engine and are being retried. */
const unanswered = new Set();

export function isDisconnected() {
  return unanswered.size > 0;
}

/**
 * Retries once if the engine fails, and for ever while it cannot be reached.
 * @param {() => Promise<Outcome>} attempt
 */
async function withRetries(attempt) {
  const recover = () => {
    const wasUnanswered = unanswered.delete(attempt);
    if (wasUnanswered && !isDisconnected()) showOutage();
  };
  let outcome = await attempt();
  if ("fault" in outcome) outcome = await attempt();
  while ("unreachable" in outcome) {
    unanswered.add(attempt);
    dispatchEvent(new Event("disconnected"));
    showOutage(`${outcome.unreachable} Your game is safe, and the page keeps trying.`);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    if (!(await isReachable())) continue;
    // An attempt that does not fail soon has reached the engine, which may be busy with a long
    // solve.
    const working = setTimeout(recover, RETRY_MS);
    outcome = await attempt();
    clearTimeout(working);
  }
  recover();
  return outcome;
}

/**
 * Retries until there is an answer, so no caller has to deal with a lost connection.
 * @template {keyof Replies} Route
 * @param {Route} route
 * @param {Parameters} parameters
 * @param {ProgressListener} listener
 * @returns {Promise<Replies[Route]>}
 */
export async function ask(route, parameters = {}, listener = showProgress) {
  const query = queryString({ ...parameters, words: "on" });
  const outcome = await withRetries(() => send(route, query, listener));
  if ("reply" in outcome) return /** @type {Replies[Route]} */ (outcome.reply);
  if ("fault" in outcome) throw new Refusal(outcome.fault, true);
  throw new Refusal(outcome.refusal, false);
}

/**
 * The latest replies by their requests, the least recently used first.
 * @type {Map<string, Promise<unknown>>}
 */
const cache = new Map();

/**
 * As `ask`, but reuses a recent reply. So a position that was seen needs no connection.
 * @type {typeof ask}
 */
export function askCached(route, parameters = {}, listener) {
  const key = `${route}?${queryString(parameters)}`;
  const reply = cache.get(key) ?? ask(route, parameters, listener);
  reply.catch(() => cache.delete(key));
  cache.delete(key);
  cache.set(key, reply);
  if (cache.size > CACHED_REPLIES) cache.delete([...cache.keys()][0]);
  return /** @type {Promise<Replies[typeof route]>} */ (reply);
}

/**
 * For `catch`: gives the report on a request that was wrong, and throws any other error again.
 * @param {unknown} error
 */
export function reportOf(error) {
  if (error instanceof Refusal && !error.isFault) return error.report;
  throw error;
}
