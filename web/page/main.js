// Draws the view that the URL asks for.

import { Refusal } from "./api.js";
import { changeRules } from "./carry.js";
import { byId, sentence } from "./dom.js";
import { showEditor } from "./editor.js";
import { showExplorer } from "./explorer.js";
import { holdInputUntil } from "./input.js";
import { checkLink, UnclearLink } from "./link.js";
import { showBusy, showNotice, showProblem } from "./messages.js";
import { offerRules } from "./picker.js";
import { offerProof } from "./proof.js";
import { showResults } from "./results.js";
import { isAtHand, rulesFor } from "./rules.js";
import { current, follow, freshGame, go, link, refresh, visit, watch } from "./state.js";
import { stopStrayInput } from "./strays.js";

/** @import {Rules} from "./replies.js" */

const VIEWS = { explorer: showExplorer, editor: showEditor, results: showResults };

/** @param {string | null} view */
function reveal(view) {
  const entersEditor = view === "editor" && byId(view).hidden;
  for (const name of Object.keys(VIEWS)) byId(name).hidden = name !== view;
  if (entersEditor) byId(view).scrollIntoView();
  byId("to-explorer", HTMLAnchorElement).href = link({ view: current().setup && "editor" });
  byId("to-results", HTMLAnchorElement).href = link({ view: "results" });
  byId("to-explorer").ariaCurrent = view === "results" ? null : "page";
  byId("to-results").ariaCurrent = view === "results" ? "page" : null;
}

/**
 * Says why the page cannot be drawn, with ways out that keep as much as they can.
 * @param {unknown} error
 * @param {Rules | undefined} rules
 */
function explain(error, rules) {
  if (error instanceof Refusal && error.isFault)
    return showProblem(sentence(error), { "Try again": refresh });
  // What was on show belongs to another link.
  reveal(null);
  if (error instanceof UnclearLink) {
    // Another view would be of the same link, without the part that is in doubt.
    for (const id of ["to-explorer", "to-results"])
      byId(id, HTMLAnchorElement).href = location.href;
    const ways = Object.entries(error.readings).map(([name, query]) => [name, () => visit(query)]);
    return showProblem(sentence(error), Object.fromEntries(ways));
  }
  const isOfGame = rules && error instanceof Refusal && error.report.ply;
  showProblem(sentence(error), {
    ...(isOfGame && { "Keep what is legal": () => changeRules(rules) }),
    "Choose the rules": () => byId("open-rules").click(),
    "Start a new game": () =>
      go({ ...freshGame(), ...(!(rules && isAtHand(rules)) && { rules: {} }) }),
  });
}

async function render() {
  const [state, isCurrent] = [current(), watch()];
  const view = /** @type {keyof VIEWS} */ (state.view || "explorer");
  let rules;
  showBusy(true);
  showProblem();
  try {
    const ignored = checkLink(location.search);
    if (ignored) showNotice(ignored);
    reveal(view);
    rules = await rulesFor(state.rules);
    if (!isCurrent()) return;
    offerRules(rules);
    offerProof(rules, view);
    await VIEWS[view](state, rules, isCurrent);
  } catch (error) {
    if (isCurrent() && !rules) offerRules(null);
    if (isCurrent()) explain(error, rules);
  }
  if (isCurrent()) showBusy(false);
}

byId("unloaded").remove();
stopStrayInput();
addEventListener("popstate", () =>
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close()),
);
addEventListener("outdated", () =>
  showNotice("There is a newer version of this page.", { Reload: () => location.reload() }),
);
// A notice outlasts amendments, or the computer's reply would sweep it away unread.
follow({ arrive: () => showNotice(), render: () => holdInputUntil(render()) });
