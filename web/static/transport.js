// Carries requests to the engine in a worker. web/build puts this in place of page/transport.js.

import { keepForOffline } from "./offline.js";

/** @import {ProgressListener, Outcome, ErrorReport, Send} from "../page/replies.js" */
/** @typedef {{stage: keyof typeof STAGES, done: number, total: number | null}} Step */
/**
 * @typedef {{
 *   unsolved?: number, step?: Step, solved?: object, reply?: unknown, refusal?: ErrorReport,
 *   failure?: keyof typeof FAILURES
 * }} Message
 */

/** @satisfies {Record<string, Outcome>} */
const FAILURES = {
  unloaded: { unreachable: "The solver could not be downloaded." },
  crashed: { fault: { error: "The solver has stopped, perhaps for lack of memory" } },
  unsupported: { fault: { error: "This browser is too old to run the solver. Use a newer one" } },
};

/** Roughly the part of its job's time at which each stage begins and ends. */
const STAGES = { moves: [0, 0.6], table: [0.6, 0.9], drops: [0.9, 1], proof: [0, 1] };

/** @type {(message: Message) => void} */
let onMessage = () => {};
/**
 * The worker starts at once, so that the engine downloads while the page does. After a failure this
 * is null until the next request.
 * @type {Worker | null}
 */
let worker = start();
/** @type {Promise<unknown>} */
let idle = Promise.resolve();

function start() {
  const started = new Worker(new URL("worker.js", import.meta.url));
  const receive = (/** @type {Message} */ message) => {
    if (message.failure) {
      started.terminate();
      worker = null;
    }
    onMessage(message);
  };
  started.onmessage = ({ data }) => receive(data);
  started.onerror = () => receive({ failure: "unloaded" });
  return started;
}

/** @param {Step} step */
function shareOfJob({ stage, done, total }) {
  const [from, to] = STAGES[stage];
  // The number of plies is not known in advance. Early plies cost the most, so the bar slows down.
  return from + (to - from) * (total ? done / total : 1 - Math.exp(-done / 20));
}

/**
 * @param {string} url
 * @param {ProgressListener} listener
 * @returns {Promise<Outcome>}
 */
function exchange(url, listener) {
  let solves = 1;
  let finished = 0;
  return new Promise((resolve) => {
    onMessage = ({ unsolved, step, solved, reply, refusal, failure }) => {
      if (unsolved) solves = unsolved;
      if (solved) {
        finished++;
        dispatchEvent(new Event("solved"));
      }
      if (step)
        listener(
          step.stage === "proof" ? shareOfJob(step) : (finished + shareOfJob(step)) / solves,
        );
      if (reply) resolve({ reply });
      if (refusal) resolve({ refusal });
      if (failure) resolve(FAILURES[failure]);
    };
    worker ??= start();
    worker.postMessage(url);
  });
}

/**
 * One request at a time, so every message is about the current one.
 * @type {Send}
 */
export function send(route, query, listener) {
  const outcome = idle.then(() => exchange(`${route}?${query}`, listener));
  idle = outcome;
  return outcome;
}

/** Each request starts the worker again if it has failed, so a retry is always worth making. */
export async function isReachable() {
  return true;
}

keepForOffline();
