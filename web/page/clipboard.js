// Pasting a position or a game in, and copying one out.

import { ask } from "./api.js";
import { byId, reason, show } from "./dom.js";
import { freshGame, go, ruleParameters } from "./state.js";

/** @param {import("./api.js").Rules} rules */
export async function loadPasted(rules) {
  const [field, problem] = [byId("paste", HTMLTextAreaElement), byId("paste-problem")];
  try {
    const { position, moves } = await ask("read", { ...ruleParameters(rules), text: field.value });
    const game = { position: position === rules.start ? "" : position, moves: moves.join(" ") };
    go({ ...freshGame(), rules: ruleParameters(rules), ...game });
    [field.value, problem.hidden, field.ariaInvalid] = ["", true, null];
  } catch (error) {
    [problem.textContent, problem.hidden, field.ariaInvalid] = [reason(error), false, "true"];
  }
}

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    announce("Copied.");
  } catch {
    // Browsers keep the clipboard from pages that are not local or secure.
    byId("paste", HTMLTextAreaElement).value = text;
    byId("paste", HTMLTextAreaElement).select();
    announce("Copy it from the box above.");
  }
}

/** @param {string} text */
export function announce(text) {
  byId("copied").textContent = text;
  setTimeout(() => show(byId("copied")), 3000);
}
