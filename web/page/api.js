// Asks the engine, which knows every rule and value, over whichever transport the page has.

import { showOutage, showProgress } from "./messages.js";
import { withoutCodes } from "./names.js";
import { send } from "./transport.js";

/** @import {Listener, Outcome, Parameters, Refused, Replies} from "./replies.js" */

const RETRY_MS = 1000;

/** The engine has answered, with an error. */
export class Refusal extends Error {
  /**
   * @param {Refused} report
   * @param {boolean} isFault Whether the engine is at fault, so that the same request may yet succeed.
   */
  constructor(report, isFault) {
    super(withoutCodes(report.words ?? report.error));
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

/** The requests that went unanswered, and have had no sign of life since. */
const unanswered = new Set();

export function isCutOff() {
  return unanswered.size > 0;
}

/** @param {() => Promise<Outcome>} attempt */
async function persist(attempt) {
  const recover = () => unanswered.delete(attempt) && !isCutOff() && showOutage();
  let outcome = await attempt();
  if ("fault" in outcome) outcome = await attempt();
  while ("silence" in outcome) {
    unanswered.add(attempt);
    dispatchEvent(new Event("cutoff"));
    showOutage(`${outcome.silence} Your game is safe, and the page keeps trying.`);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    // An attempt that does not fail soon is being worked on, and a long solve is no outage.
    const working = setTimeout(recover, RETRY_MS);
    outcome = await attempt();
    clearTimeout(working);
  }
  recover();
  return outcome;
}

/**
 * Tries until there is an answer, so no caller has to deal with a lost connection.
 * @template {keyof Replies} Route
 * @param {Route} route
 * @param {Parameters} parameters
 * @param {Listener} listener
 * @returns {Promise<Replies[Route]>}
 */
export async function ask(route, parameters = {}, listener = showProgress) {
  const query = queryString({ ...parameters, words: "on" });
  const outcome = await persist(() => send(route, query, listener));
  if ("reply" in outcome) return /** @type {Replies[Route]} */ (outcome.reply);
  throw "fault" in outcome ? new Refusal(outcome.fault, true) : new Refusal(outcome.refusal, false);
}

/** @type {Map<string, {query: string, reply: Promise<unknown>}>} */
const lastAsked = new Map();

/**
 * Asks, unless this is what the route was last asked.
 * @type {typeof ask}
 */
export function recall(route, parameters = {}, listener) {
  const query = queryString(parameters);
  let last = lastAsked.get(route);
  if (last?.query !== query) {
    last = { query, reply: ask(route, parameters, listener) };
    lastAsked.set(route, last);
    last.reply.catch(() => lastAsked.delete(route));
  }
  return /** @type {Promise<Replies[typeof route]>} */ (last.reply);
}
