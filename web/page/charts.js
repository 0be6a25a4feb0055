// The value over a game, and the histogram of distances.

import { svg } from "./dom.js";

/** @import {HistogramRow, ReviewedPly, Value} from "./api.js" */

const WIDTH = 520;

/**
 * Black's wins above the line and Red's below: the nearer the end, the farther out.
 * @param {ReviewedPly[]} plies At least one.
 * @param {number} shown The plies on the board.
 * @param {(ply: number) => void} goTo
 */
export function valueChart(plies, shown, goTo) {
  const [height, left, reach] = [124, 96, 46];
  /** @type {Value[]} */
  const values = [
    plies[0].before,
    ...plies.map(({ after }) => ({ ...after, plies: after.plies && after.plies - 1 })),
  ];
  const x = (/** @type {number} */ ply) =>
    left + ((WIDTH - left - 14) * ply) / Math.max(plies.length, 8);
  const y = (/** @type {Value} */ { winner, plies }) => {
    const lead = winner === null ? 0 : 0.3 + 0.7 / (1 + (plies ?? 0) / 8);
    return height / 2 + (winner === "black" ? -reach : reach) * lead;
  };
  const point = (/** @type {Value} */ value, /** @type {number} */ ply) => {
    const dot = svg("circle", { cx: x(ply), cy: y(value), r: 4.5, class: value.winner ?? "draw" });
    dot.append(svg("title", {}, `After ply ${ply}: ${value.words}`));
    dot.addEventListener("click", () => goTo(ply));
    return dot;
  };
  const blunder = (/** @type {ReviewedPly} */ { ply }) =>
    svg(
      "text",
      { x: x(ply), y: y(values[ply]) - 8, class: "blunder", "text-anchor": "middle" },
      "??",
    );
  return svg(
    "svg",
    {
      class: "chart",
      viewBox: `0 0 ${WIDTH} ${height}`,
      role: "img",
      "aria-label": "The value after each ply",
    },
    ...["Black wins", "Draw", "Red wins"].map((name, row) =>
      svg("text", { y: height / 2 + 4 + (row - 1) * 40 }, name),
    ),
    svg("line", { class: "axis", x1: left, x2: WIDTH, y1: height / 2, y2: height / 2 }),
    svg("line", { class: "cursor", x1: x(shown), x2: x(shown), y1: 4, y2: height - 4 }),
    svg("polyline", {
      class: "trace",
      points: values.map((value, ply) => `${x(ply)},${y(value)}`).join(" "),
    }),
    ...values.map(point),
    ...plies.filter(({ mark }) => mark === "blunder").map(blunder),
  );
}

/**
 * Placements by their distance, on a logarithmic scale.
 * @param {HistogramRow[]} rows
 */
export function histogram(rows) {
  const [height, left, top, bottom] = [244, 52, 28, 206];
  /** @type {Map<string, {outcome: string, plies: number, count: number}>} */
  const bars = new Map();
  for (const { outcome, plies, count } of rows) {
    const key = `${outcome} in ${plies}`;
    if (plies !== null)
      bars.set(key, { outcome, plies, count: count + (bars.get(key)?.count ?? 0) });
  }
  const longest = Math.max(...[...bars.values()].map((bar) => bar.plies));
  const decades = Math.ceil(
    Math.log10(Math.max(10, ...[...bars.values()].map((bar) => bar.count))),
  );
  const step = (WIDTH - left - 8) / (longest + 1);
  const y = (/** @type {number} */ count) =>
    bottom - ((bottom - top) * Math.log10(count)) / decades;
  const short = new Intl.NumberFormat("en", { notation: "compact" });
  const chart = svg("svg", {
    class: "chart",
    viewBox: `0 0 ${WIDTH} ${height}`,
    role: "img",
    "aria-label": `Placements by distance, up to ${longest} plies`,
  });
  for (let count = 1; count <= 10 ** decades; count *= 10) {
    chart.append(
      svg("line", { class: "axis", x1: left, x2: WIDTH, y1: y(count), y2: y(count) }),
      svg("text", { x: left - 6, y: y(count) + 4, "text-anchor": "end" }, short.format(count)),
    );
  }
  for (const [key, { outcome, plies, count }] of bars) {
    const box = {
      x: left + plies * step,
      y: y(count) - 1,
      width: step * 0.76,
      height: bottom - y(count) + 1,
    };
    chart.append(
      svg(
        "rect",
        { ...box, class: outcome },
        svg("title", {}, `${key}: ${count.toLocaleString("en")}`),
      ),
    );
  }
  for (let plies = 0; plies <= longest; plies += Math.ceil(longest / 50) * 5 || 1) {
    chart.append(
      svg(
        "text",
        { x: left + (plies + 0.4) * step, y: bottom + 15, "text-anchor": "middle" },
        `${plies}`,
      ),
    );
  }
  chart.append(
    svg("text", { x: WIDTH / 2, y: height - 3, "text-anchor": "middle" }, "plies to the end"),
    svg("rect", { x: left, y: 3, width: 10, height: 10, class: "win" }),
    svg("text", { x: left + 15, y: 12 }, "the side to move wins"),
    svg("rect", { x: left + 220, y: 3, width: 10, height: 10, class: "loss" }),
    svg("text", { x: left + 235, y: 12 }, "it loses"),
  );
  return chart;
}
