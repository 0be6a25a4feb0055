// Small pictures of goals and positions.

import { capitalised, html, svg } from "./dom.js";
import { rowsOf } from "./notation.js";

/** @type {Record<string, string | undefined>} */
const SPOTS = { x: "black", b: "black", r: "red", o: "gap" };

/**
 * Draws rows of marks, centred on a small square board.
 * @param {string[][]} rows
 * @param {import("./dom.js").Attributes} attributes
 */
function picture(rows, attributes) {
  const width = rows[0].length;
  const height = rows.length;
  const side = Math.max(width, height, 3) + 0.4;
  const spots = rows.flatMap((marks, y) =>
    marks.map((mark, x) =>
      svg("circle", { cx: x, cy: y, r: SPOTS[mark] ? 0.41 : 0.16, class: SPOTS[mark] }),
    ),
  );
  const viewBox = [(width - 1 - side) / 2, (height - 1 - side) / 2, side, side].join(" ");
  return svg("svg", { class: "picture", viewBox, ...attributes }, ...spots);
}

/** @param {string} drawing Such as `.x./xox/.x.`. */
export function goalPicture(drawing) {
  return picture(rowsOf(drawing), { "aria-hidden": "true" });
}

/**
 * A picture of each form of a goal, with the goal's name below.
 * @param {import("./replies.js").Goal} goal
 */
export function goalFigure(goal) {
  const points = goal.points ? `, ${goal.points} pt` : "";
  return html(
    "span",
    { class: "goal" },
    html("span", {}, ...goal.pictures.map(goalPicture)),
    capitalised(goal.name) + points,
  );
}

/** @param {string} position */
export function positionPicture(position) {
  return picture(rowsOf(position), { role: "img", "aria-label": position });
}
