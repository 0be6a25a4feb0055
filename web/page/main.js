// Draws the view that the URL asks for.

import { ask, queryString } from "./api.js";
import { byId, showProblem } from "./dom.js";
import { drawEditor } from "./editor.js";
import { drawExplorer, holdInputUntil, loadScene } from "./explorer.js";
import { drawResults } from "./results.js";
import { drawRules } from "./rules.js";
import { current, follow, link, ruleParameters } from "./state.js";

const VIEWS = ["explorer", "editor", "results"];

/** Counts renderings, so that a slow answer never draws over a newer one. */
let latest = 0;

/** @type {Map<string, import("./api.js").Rules>} */
const knownRules = new Map();

/** @param {import("./api.js").Parameters} parameters */
async function rulesFor(parameters) {
  const key = queryString(parameters);
  const rules = knownRules.get(key) ?? (await ask("rules", parameters));
  knownRules.set(key, rules);
  return rules;
}

/**
 * Fetches what a view needs, and gives the step that draws it.
 * @param {string} view
 * @param {import("./state.js").State} state
 * @param {import("./api.js").Rules} rules
 */
async function prepare(view, state, rules) {
  if (view === "results") {
    const stats = await ask("stats", ruleParameters(rules));
    return () => drawResults(rules, stats);
  }
  const scene = await loadScene(state, rules);
  return () => (view === "editor" ? drawEditor : drawExplorer)(scene);
}

/** @param {string | null} view */
function reveal(view) {
  for (const name of VIEWS) byId(name).hidden = name !== view;
  byId("to-explorer", HTMLAnchorElement).href = link({ view: "" });
  byId("to-results", HTMLAnchorElement).href = link({ view: "results" });
  byId("to-explorer").ariaCurrent = view === "results" ? null : "page";
  byId("to-results").ariaCurrent = view === "results" ? "page" : null;
}

async function render() {
  const [rendering, state] = [++latest, current()];
  const view = VIEWS.includes(state.view) ? state.view : "explorer";
  document.body.ariaBusy = "true";
  try {
    const rules = await rulesFor(state.rules);
    if (rendering === latest) drawRules(rules);
    const draw = await prepare(view, state, rules);
    if (rendering !== latest) return;
    showProblem();
    reveal(view);
    draw();
  } catch (error) {
    if (rendering !== latest) return;
    // What was on show belongs to another URL.
    reveal(null);
    showProblem(error);
  }
  document.body.ariaBusy = null;
}

follow(() => holdInputUntil(render()));
