// The results view: the statistics of the rules in force, beside Steele's variants.

import { askCached } from "./api.js";
import { Board } from "./board.js";
import { histogram } from "./charts.js";
import { button, byId, capitalised, html, show } from "./dom.js";
import { ruleParameters } from "./link.js";
import { titleOf } from "./names.js";
import { explore } from "./navigation.js";
import { colourName, endsOf, labelFor } from "./notation.js";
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
  byId("opening-verdict").textContent = "Solving these rules…";
  for (const id of ["longest", "histogram"]) show(byId(id));
  const stats = await counting;
  if (isCurrent()) drawStats(rules, stats);
}

/**
 * @param {Rules} rules
 * @param {Stats} stats
 */
function drawStats(rules, { start_value: start, openings: moves, histogram: rows, longest }) {
  // Several slides can end on one cell. The moves come best first, so the best is set last.
  for (const rated of moves.toReversed()) openings.set(endsOf(rated.move).to, rated);
  board.draw(rules, start.position, (cell) => {
    const rated = openings.get(cell);
    return rated ? { marks: ["active"], label: labelFor(rated, start.chooser) } : {};
  });
  show(
    byId("opening-verdict"),
    html("strong", {}, `${capitalised(start.words)}.`),
    ` Each cell gives ${colourName(start.chooser)}’s result after choosing it first.`,
  );
  const item = (/** @type {RatedPosition} */ { position, to_move, words }) => {
    const choose = () => explore({ rules: ruleParameters(rules), position });
    const caption = [html("span", {}, words), html("small", {}, `${colourName(to_move)} to play`)];
    return html("li", {}, button({}, choose, positionPicture(position), ...caption));
  };
  show(byId("longest"), ...longest.map(item));
  show(byId("histogram"), histogram(rows));
}
