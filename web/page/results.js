// The results view: the statistics of the rules in force, beside Steele's variants.

import { askCached } from "./api.js";
import { Board } from "./board.js";
import { histogram } from "./charts.js";
import { button, byId, capitalised, html, show } from "./dom.js";
import { ruleParameters } from "./link.js";
import { titleOf } from "./names.js";
import { explore } from "./navigation.js";
import { colourName, endsOf, labelFor, whoseTurn } from "./notation.js";
import { positionPicture } from "./pictures.js";
import { showVariants } from "./variants.js";

/** @import {RatedMove, RatedPosition, Rules, Stats} from "./replies.js" */

/** @type {Map<string, RatedMove>} */
const openings = new Map();

const board = new Board(byId("opening-map"), {
  choose(cell) {
    const opening = openings.get(cell);
    if (opening) explore({ moves: opening.move });
  },
});

/**
 * @param {import("./link.js").State} _
 * @param {Rules} rules
 * @param {() => boolean} isCurrent
 */
export async function showResults(_, rules, isCurrent) {
  const counting = askCached("stats", ruleParameters(rules));
  showVariants();
  openings.clear();
  board.draw(rules, rules.start, () => ({}));
  byId("opening-heading").textContent = titleOf(rules);
  byId("opening-verdict").textContent = "Waiting for the counts…";
  for (const id of ["opening-moves", "longest", "histogram"]) show(byId(id));
  const stats = await counting.catch((error) => {
    if (isCurrent()) byId("opening-verdict").textContent = "These rules could not be counted.";
    throw error;
  });
  if (isCurrent()) drawStats(rules, stats);
}

/**
 * @param {Rules} rules
 * @param {Stats} stats
 */
function drawStats(rules, { start_value: start, openings: moves, histogram: rows, longest }) {
  // Several stones can move to one cell, so only drops are shown on the board.
  const areDrops = moves.every(({ move }) => !endsOf(move).from);
  for (const rated of areDrops ? moves : []) openings.set(rated.move, rated);
  const chip = (/** @type {RatedMove} */ rated) => {
    const { outcome, text, detail, spoken } = labelFor(rated, start.chooser);
    const attributes = { class: outcome, "aria-label": `${rated.move}, ${spoken}` };
    const value = html("small", {}, ` ${text} ${detail}`);
    return button(attributes, () => explore({ moves: rated.move }), rated.move, value);
  };
  show(byId("opening-moves"), ...(areDrops ? [] : moves.map(chip)));
  board.draw(rules, start.position, (cell) => {
    const rated = openings.get(cell);
    return rated ? { marks: ["active"], label: labelFor(rated, start.chooser) } : {};
  });
  show(
    byId("opening-verdict"),
    html("strong", {}, `${capitalised(start.words)}.`),
    ` ${whoseTurn(start)}. Each ${areDrops ? "cell" : "move"} gives ${colourName(start.chooser)}’s result after choosing it.`,
  );
  const item = (/** @type {RatedPosition} */ rated) => {
    const { position, words } = rated;
    const choose = () => explore({ rules: ruleParameters(rules), position });
    const caption = [html("span", {}, words), html("small", {}, whoseTurn(rated))];
    return html("li", {}, button({}, choose, positionPicture(position), ...caption));
  };
  show(byId("longest"), ...longest.map(item));
  show(byId("histogram"), histogram(rows));
}
