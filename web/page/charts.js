// Two charts: the value after each ply of a game, and the number of positions with each value.

import { capitalised, html, svg } from "./dom.js";

/** @import {HistogramRow, ReviewedPly, Value} from "./replies.js" */

/**
 * Plots Black's wins above the axis and Red's below. The sooner the win, the farther from the axis.
 * Coordinates are percentages, so that lines and dots keep their size on a narrow screen.
 * @param {ReviewedPly[]} plies At least one.
 * @param {number} shown How many of the plies are on the board.
 * @param {(ply: number) => void} goTo
 */
export function valueChart(plies, shown, goTo) {
  const span = Math.max(plies.length, 8);
  // A move's value counts the move itself, so the position after the move has one ply less to go.
  /** @type {Value[]} */
  const values = [
    plies[0].before,
    ...plies.map(({ after }) => ({ ...after, plies: after.plies && after.plies - 1 })),
  ];
  const x = (/** @type {number} */ ply) => `${(100 * ply) / span}%`;
  const y = (/** @type {number} */ ply) => {
    const { winner, plies } = values[ply];
    const lead = winner === null ? 0 : 0.3 + 0.7 / (1 + (plies ?? 0) / 8);
    return `${50 + (winner === "black" ? -42 : 42) * lead}%`;
  };
  const plot = svg(
    "svg",
    { role: "img", "aria-label": "The value after each ply" },
    svg("line", { class: "axis", x2: "100%", y1: "50%", y2: "50%" }),
    svg("line", { class: "cursor", x1: x(shown), x2: x(shown), y2: "100%" }),
    ...plies.map(({ ply, mark }) =>
      svg("line", {
        class: `trace ${mark}`,
        x1: x(ply - 1),
        y1: y(ply - 1),
        x2: x(ply),
        y2: y(ply),
      }),
    ),
    ...values.map(({ winner }, ply) =>
      svg("circle", { cx: x(ply), cy: y(ply), r: span > 40 ? 2 : 4, class: winner ?? "draw" }),
    ),
  );
  plot.addEventListener("click", ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    goTo(Math.round((span * (clientX - left)) / width));
  });
  const levels = ["Black wins", "Draw", "Red wins"].map((name) => html("span", {}, name));
  return html("div", { class: "chart" }, html("div", {}, ...levels), plot);
}

/**
 * Placements by their value, each with its count and a bar on a logarithmic scale.
 * @param {HistogramRow[]} rows
 */
export function histogram(rows) {
  /** @type {Map<string, HistogramRow>} */
  const totals = new Map();
  for (const row of rows.toSorted((a, b) => (a.plies ?? -1) - (b.plies ?? -1))) {
    const name = capitalised(row.plies === null ? row.outcome : `${row.outcome} in ${row.plies}`);
    totals.set(name, { ...row, count: row.count + (totals.get(name)?.count ?? 0) });
  }
  const most = Math.max(...[...totals.values()].map(({ count }) => count));
  const lines = [...totals].map(([name, { outcome, count }]) => {
    const bar = html("span", { class: `bar ${outcome}` });
    bar.style.width = `${(100 * Math.log1p(count)) / Math.log1p(most)}%`;
    return html(
      "li",
      {},
      html("span", {}, name),
      html("span", {}, bar),
      html("span", {}, count.toLocaleString("en")),
    );
  });
  return html("ol", { class: "histogram" }, ...lines);
}
