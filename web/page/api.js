// Asks the engine, which knows every rule and value, over whichever transport the page has.

import { showOutage, showProgress } from "./messages.js";
import { send } from "./transport.js";

/** @import {Listener, Parameters, Refused, Replies} from "./replies.js" */

const RETRY_MS = 1000;

/** The engine has answered, with an error. */
export class Refusal extends Error {
  /**
   * @param {Refused} report
   * @param {boolean} isFault Whether the engine is at fault, so that the same request may yet succeed.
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

let unanswered = 0;

/** Whether some request is waiting to be tried again. */
export function isCutOff() {
  return unanswered > 0;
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
  const attempt = () => send(route, queryString({ ...parameters, words: "on" }), listener);
  let outcome = await attempt();
  if ("fault" in outcome) outcome = await attempt();
  if ("silence" in outcome) {
    unanswered++;
    dispatchEvent(new Event("cutoff"));
    while ("silence" in outcome) {
      showOutage(`${outcome.silence} Your game is safe, and the page keeps trying.`);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      outcome = await attempt();
    }
    if (--unanswered === 0) showOutage();
  }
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
