// The button that proves the rules in force.

import { ask } from "./api.js";
import { byId, counted, enable, onClick, sentence } from "./dom.js";
import { ruleParameters } from "./link.js";
import { titleOf } from "./names.js";
import { SMALL_BOARDS } from "./rules.js";

/** @import {Rules} from "./replies.js" */

const progress = byId("proof-progress", HTMLProgressElement);

/** @type {Rules | null} */
let offered = null;

/**
 * Moves the proof's card into the view. There is only one card, so a proof that is running still
 * shows its progress after the view changes.
 * @param {Rules} rules
 * @param {string} view
 */
export function offerProof(rules, view) {
  const home = byId(view).querySelector(".proof-home");
  if (home && !home.contains(byId("proof"))) home.append(byId("proof"));
  if (offered?.rules === rules.rules) return;
  offered = rules;
  if (SMALL_BOARDS.includes(rules.board)) showStatus("");
  else showStatus("This board is too large to prove here.", "unavailable");
}

/**
 * @param {string} text
 * @param {"" | "unavailable" | "running" | "proved" | "problem"} kind
 */
function showStatus(text, kind = "") {
  Object.assign(byId("proof-status"), { textContent: text, className: kind });
  enable("prove", kind !== "running" && kind !== "unavailable");
  progress.hidden = kind !== "running";
  progress.removeAttribute("value");
}

/** @param {Rules} rules */
async function prove(rules) {
  showStatus("Checking every entry…", "running");
  byId("proof").scrollIntoView({ block: "nearest" });
  try {
    const listener = (/** @type {number} */ share) => {
      if (rules === offered) progress.value = share;
    };
    const { ok, entries = 0, conclusion } = await ask("proof", ruleParameters(rules), listener);
    if (!ok) throw new Error(conclusion);
    const checked = `Proved for ${titleOf(rules)}: all ${counted(entries, "entry", "entries")} are right.`;
    if (rules === offered) showStatus(`${checked} ${conclusion}`, "proved");
  } catch (error) {
    if (rules === offered) showStatus(sentence(error), "problem");
  }
}

onClick("prove", () => offered && prove(offered));
