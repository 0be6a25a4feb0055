// Sends requests to the engine, which is the server or a worker. The page itself knows no rule.

import { showOutage, showProgress } from "./messages.js";
import { send } from "./transport.js";

/** @import {ProgressListener, Outcome, Parameters, ErrorReport, Replies} from "./replies.js" */

const RETRY_MS = 1000;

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
 * A query string without the blank parameters. Slashes and commas stay readable.
 * @param {Parameters} parameters
 */
export function queryString(parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value != null && value !== "");
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return query.toString().replaceAll("%2F", "/").replaceAll("%2C", ",");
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

/** @type {Map<string, {query: string, reply: Promise<unknown>}>} */
const lastAsked = new Map();

/**
 * As `ask`, but reuses the route's last reply if the parameters are the same.
 * @type {typeof ask}
 */
export function askCached(route, parameters = {}, listener) {
  const query = queryString(parameters);
  let last = lastAsked.get(route);
  if (last?.query !== query) {
    last = { query, reply: ask(route, parameters, listener) };
    lastAsked.set(route, last);
    last.reply.catch(() => lastAsked.delete(route));
  }
  return /** @type {Promise<Replies[typeof route]>} */ (last.reply);
}
