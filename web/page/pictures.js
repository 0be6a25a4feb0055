// Small pictures of goals and positions.

import { html, svg } from "./dom.js";
import { goalName } from "./names.js";
import { rowsOf } from "./notation.js";

/** @type {Record<string, string | undefined>} */
const SPOTS = { x: "black", b: "black", r: "red", o: "gap" };

/**
 * Rows of marks, in the middle of a square of wood.
 * @param {string[][]} rows
 * @param {import("./dom.js").Attributes} attributes
 */
function picture(rows, attributes) {
  const [width, height] = [rows[0].length, rows.length];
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
 * Each form of a goal, over its name.
 * @param {import("./replies.js").Goal} goal
 */
export function goalFigure(goal) {
  const points = goal.points ? `, ${goal.points} pt` : "";
  return html(
    "span",
    { class: "goal" },
    html("span", {}, ...goal.pictures.map(goalPicture)),
    goalName(goal) + points,
  );
}

/** @param {string} position */
export function positionPicture(position) {
  return picture(rowsOf(position), { role: "img", "aria-label": position });
}
