// The results view: Steele's variants, and the statistics of the rules in force.

import { ask } from "./api.js";
import { Board } from "./board.js";
import { histogram } from "./charts.js";
import { byId, html, reason, show } from "./dom.js";
import { endsOf, labelFor, named, rowsOf } from "./notation.js";
import { freshGame, go, link, ruleParameters } from "./state.js";

/** @import {RatedMove, Rules, Stats, Variant} from "./api.js" */

/** @type {Map<string, RatedMove>} */
const openings = new Map();

const board = new Board(byId("opening-map"), {
  choose(cell) {
    const opening = openings.get(cell);
    if (opening) go(exploring({ moves: opening.move }));
  },
});

/** @param {Partial<import("./state.js").State>} changes */
function exploring(changes) {
  return { ...freshGame(), view: "", ...changes };
}

/**
 * @param {Rules} rules
 * @param {Stats} stats
 */
export function drawResults(rules, stats) {
  const { start_value: start, openings: moves, histogram: rows, longest } = stats;
  // Where the game opens with a move, a cell shows the best that lands on it.
  openings.clear();
  for (const rated of [...moves].reverse()) openings.set(endsOf(rated.move).to, rated);
  board.draw(rowsOf(start.position), (cell) => {
    const rated = openings.get(cell);
    return rated ? { marks: ["active"], label: labelFor(rated, start.chooser) } : {};
  });
  const key = `Each cell gives the value of opening there for ${named(start.chooser)}, who chooses.`;
  byId("opening-verdict").textContent = `${rules.title}: ${start.words}. ${key}`;
  show(byId("histogram"), histogram(rows));
  const items = longest.map(({ position, ...value }) => {
    const href = link(exploring({ rules: ruleParameters(rules), position }));
    return html(
      "li",
      {},
      html("a", { href }, html("code", {}, position)),
      " ",
      html("span", { class: "quiet" }, value.words),
    );
  });
  show(byId("longest"), ...items);
  drawVariants();
}

async function drawVariants() {
  const home = byId("variants");
  if (!home.querySelector("table"))
    show(home, html("p", { class: "quiet", role: "status" }, "Solving…"));
  try {
    const { variants } = await ask("results");
    const headings = ["Goals", "Drops", "Ours", "Steele (1998)"].map((name) =>
      html("th", { scope: "col" }, name),
    );
    show(
      home,
      html(
        "table",
        {},
        html("thead", {}, html("tr", {}, ...headings)),
        html("tbody", {}, ...variants.map(variantRow)),
      ),
    );
  } catch (error) {
    show(home, html("p", { class: "problem", role: "alert" }, reason(error)));
  }
}

/** @param {Variant} variant */
function variantRow(variant) {
  const href = link(exploring({ rules: ruleParameters(variant) }));
  const cells = [
    variant.goals,
    html("a", { href }, `${variant.drops}${variant.no_centre ? ", no centre" : ""}`),
    variant.words,
    variant.agrees ? `✓ ${variant.steele.words}` : `differs: ${variant.steele.words}`,
  ];
  return html(
    "tr",
    { class: variant.winner && "decided" },
    ...cells.map((cell) => html("td", {}, cell)),
  );
}
