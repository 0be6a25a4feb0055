// Draws the view that the URL asks for.

import { address } from "./address.js";
import { Refusal } from "./api.js";
import { changeRules } from "./carry.js";
import { leavePaste } from "./clipboard.js";
import { ignoreAccidentalInput } from "./debounce.js";
import { byId, sentence } from "./dom.js";
import { showEditor } from "./editor.js";
import { showExplorer } from "./explorer.js";
import { keepFocus } from "./focus.js";
import { holdInputUntil } from "./input.js";
import { AmbiguousLink, checkLink } from "./link.js";
import { addNotice, showBusy, showNotice, showProblem } from "./messages.js";
import { offerRules } from "./picker.js";
import { offerProof } from "./proof.js";
import { showResults } from "./results.js";
import { isAvailable, rulesFor } from "./rules.js";
import { amend, current, freshGame, go, link, refresh, subscribe, visit, watch } from "./state.js";

/** @import {Rules} from "./replies.js" */

const VIEWS = { explorer: showExplorer, editor: showEditor, results: showResults };

/** @param {string | null} view */
function showView(view) {
  const entersEditor = view === "editor" && byId(view).hidden;
  for (const name of Object.keys(VIEWS)) byId(name).hidden = name !== view;
  // On a phone the editor fills the screen, so a floating message would cover its buttons.
  byId(view === "editor" ? "editor-status" : "problem").before(byId("outage"));
  if (entersEditor) byId(view).scrollIntoView();
  byId("to-explorer", HTMLAnchorElement).href = link({ view: current().setup && "editor" });
  byId("to-results", HTMLAnchorElement).href = link({ view: "results" });
  byId("to-explorer").ariaCurrent = view === "results" ? null : "page";
  byId("to-results").ariaCurrent = view === "results" ? "page" : null;
}

/**
 * Says why the page cannot be drawn, with buttons that recover as much of the link as they can.
 * @param {unknown} error
 * @param {Rules | undefined} rules
 */
function showFailure(error, rules) {
  if (error instanceof Refusal && error.isFault)
    return showProblem(sentence(error), { "Try again": refresh });
  // Hide every view, since each still shows an earlier link.
  showView(null);
  if (error instanceof AmbiguousLink) {
    // The tabs' usual links would silently drop the ambiguous parameter.
    for (const id of ["to-explorer", "to-results"])
      byId(id, HTMLAnchorElement).href = address().href;
    const actions = Object.entries(error.readings).map(([name, query]) => [
      name,
      () => visit(query),
    ]);
    return showProblem(sentence(error), Object.fromEntries(actions));
  }
  const hasIllegalMove = rules && error instanceof Refusal && error.report.ply;
  const hasUsableRules = rules && isAvailable(rules);
  showProblem(sentence(error), {
    ...(hasIllegalMove && { "Keep what is legal": () => changeRules(rules) }),
    "Choose the rules": () => byId("open-rules").click(),
    "Start a new game": () => go(hasUsableRules ? freshGame() : { ...freshGame(), rules: {} }),
  });
}

async function render() {
  const state = current();
  const isCurrent = watch();
  const view = /** @type {keyof VIEWS} */ (state.view || "explorer");
  let rules;
  showBusy(true);
  showProblem();
  try {
    const ignored = checkLink(address().search);
    if (ignored) showNotice(ignored);
    showView(view);
    rules = await rulesFor(state.rules);
    if (!isCurrent()) return;
    if (state.level && !rules.levels.includes(state.level)) {
      const levels = rules.levels.join(", ");
      addNotice(`This link’s level “${state.level}” was left out. The levels are ${levels}.`);
      return amend({ level: "" });
    }
    offerRules(rules);
    offerProof(rules, view);
    await VIEWS[view](state, rules, isCurrent);
  } catch (error) {
    if (isCurrent() && !rules) offerRules(null);
    if (isCurrent()) showFailure(error, rules);
  }
  if (isCurrent()) showBusy(false);
}

byId("unloaded").remove();
ignoreAccidentalInput();
keepFocus();
addEventListener("popstate", () =>
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close()),
);
addEventListener("outdated", () =>
  showNotice("There is a newer version of this page.", { Reload: () => location.reload() }),
);
// Only navigation clears a notice. Otherwise the computer's reply would clear it before it was
// read.
subscribe({
  onNavigate() {
    showNotice();
    leavePaste();
  },
  render: () => holdInputUntil(render()),
});
