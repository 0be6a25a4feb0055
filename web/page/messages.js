// Notices, problems and progress. They are fixed to the screen, so they are seen without scrolling.

import { button, byId, html, show } from "./dom.js";

/** @typedef {Record<string, () => unknown>} Actions What each button does, by its text. */

const BRIEF_MS = 3000;
/** A longer notice stays longer, so that there is time to read it. */
const READING_MS_PER_LETTER = 40;

let briefTimer = 0;

/**
 * @param {string} id
 * @param {string | undefined} text Undefined hides the message.
 * @param {Actions} actions
 */
function showMessage(id, text, actions) {
  const message = byId(id);
  message.hidden = text === undefined;
  // Writing the same text again would make a screen reader repeat it.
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
 * Shows a notice until the user dismisses it or navigates. Without a text, clears the notice.
 * @param {string} [text]
 * @param {Actions} actions
 */
export function showNotice(text, actions = {}) {
  showMessage("notice", text, { ...actions, Dismiss: () => showNotice() });
}

/**
 * Adds to the notice on show, where `showNotice` would replace it.
 * @param {string} text
 * @param {Actions} actions
 */
export function addNotice(text, actions = {}) {
  const shown = byId("notice").querySelector("p:has(+ * > button)");
  if (!shown) return showNotice(text, actions);
  if (shown.textContent.includes(text)) return;
  shown.append(` ${text}`);
  shown.nextElementSibling?.prepend(...buttonsFor(actions));
}

/** @param {string} text A notice that has no buttons, and disappears by itself. */
export function showBriefly(text) {
  showMessage("notice", text, {});
  clearTimeout(briefTimer);
  const clear = () => byId("notice").textContent === text && showNotice();
  briefTimer = setTimeout(clear, BRIEF_MS + READING_MS_PER_LETTER * text.length);
}

/**
 * Shows an error that stops the page, with buttons to recover. Without a text, clears the error.
 * @param {string} [text]
 * @param {Actions} actions
 */
export function showProblem(text, actions = {}) {
  showMessage("problem", text, actions);
}

/** @param {string} [text] */
export function showOutage(text) {
  showMessage("outage", text, {});
}

/** @param {boolean} busy */
export function showBusy(busy) {
  document.body.ariaBusy = busy ? "true" : null;
  if (!busy) byId("busy-progress").removeAttribute("value");
}

/** @type {import("./replies.js").ProgressListener} */
export function showProgress(share) {
  byId("busy-progress", HTMLProgressElement).value = share;
}
