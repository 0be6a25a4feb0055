// What the page says about itself. It is fixed to the screen, so it is never below the fold.

import { button, byId, html, show } from "./dom.js";

/** @typedef {Record<string, () => unknown>} Actions By the text of their buttons. */

const BRIEF_MS = 3000;

/**
 * @param {string} id
 * @param {string | undefined} text Nothing takes the message away.
 * @param {Actions} actions
 */
function say(id, text, actions) {
  const message = byId(id);
  message.hidden = text === undefined;
  // Saying it again would have a screen reader repeat it.
  if (text === message.firstChild?.textContent) return;
  if (text === undefined) show(message);
  else
    show(message, html("p", {}, text), html("div", { class: "toolbar" }, ...buttonsFor(actions)));
}

/** @param {Actions} actions */
export function buttonsFor(actions) {
  return Object.entries(actions).map(([name, action]) => button({}, action, name));
}

/**
 * News that stays until it is dismissed, or the page moves on.
 * @param {string} [text]
 * @param {Actions} actions
 */
export function showNotice(text, actions = {}) {
  say("notice", text, { ...actions, Dismiss: () => showNotice() });
}

/**
 * More news, which must not take the place of any that is on show.
 * @param {string} text
 * @param {Actions} actions
 */
export function addNotice(text, actions) {
  const shown = byId("notice").querySelector("p:has(+ * > button)");
  if (!shown) return showNotice(text, actions);
  if (shown.textContent.includes(text)) return;
  shown.append(` ${text}`);
  shown.nextElementSibling?.prepend(...buttonsFor(actions));
}

/** @param {string} text Good news, which needs no answer. */
export function showBriefly(text) {
  say("notice", text, {});
  setTimeout(() => byId("notice").textContent === text && showNotice(), BRIEF_MS);
}

/**
 * What keeps the page from going on, and the ways out.
 * @param {string} [text]
 * @param {Actions} actions
 */
export function showProblem(text, actions = {}) {
  say("problem", text, actions);
}

/** @param {string} [text] */
export function showOutage(text) {
  say("outage", text, {});
}

/** @param {boolean} busy */
export function showBusy(busy) {
  document.body.ariaBusy = busy ? "true" : null;
  if (!busy) byId("busy-progress").removeAttribute("value");
}

/** @type {import("./replies.js").Listener} */
export function showProgress(share) {
  byId("busy-progress", HTMLProgressElement).value = share;
}
