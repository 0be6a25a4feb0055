// The table of Steele's variants in the results view, with the values that the engine finds.

import { askCached } from "./api.js";
import { button, byId, capitalised, counted, html, sentence, show } from "./dom.js";
import { ruleParameters } from "./link.js";
import { choiceName, titleOf } from "./names.js";
import { explore } from "./navigation.js";
import { colourName } from "./notation.js";

/** @import {Replies, Variant} from "./replies.js" */

const progress = html("progress", { "aria-label": "Variants solved" });

export async function showVariants() {
  const home = byId("variants");
  if (home.querySelector("table")) return;
  show(home, html("p", { role: "status" }, "Solving each of them afresh…"), progress);
  try {
    show(home, ...summary(await askCached("results", {}, (share) => (progress.value = share))));
  } catch (error) {
    show(
      home,
      html("p", { class: "problem", role: "alert" }, sentence(error)),
      button({}, showVariants, "Try again"),
    );
  }
}

/** @param {Replies["results"]} results */
function summary({ variants, conclusion }) {
  const usual = variants.filter(({ no_centre }) => !no_centre);
  const barred = variants.filter(({ no_centre }) => no_centre);
  const agreed = variants.every(({ agrees }) => agrees);
  return [
    html("p", { class: "conclusion" }, `${usual.length} variants: ${tally(usual)}`),
    html("p", {}, conclusion.join(" ")),
    table(usual),
    html("h3", {}, "The same wins, with Black’s first stone barred from the centre"),
    table(barred),
    html(
      "p",
      { class: "quiet" },
      `${agreed ? "Every result agrees with Steele’s (✓). " : ""}Choose one to explore it.`,
    ),
  ];
}

/**
 * `14 draws, 2 wins for Black`.
 * @param {Variant[]} variants
 */
function tally(variants) {
  const parts = [];
  for (const side of /** @type {const} */ ([null, "black", "red"])) {
    const count = variants.filter(({ winner }) => winner === side).length;
    if (count === 0) continue;
    parts.push(side ? `${counted(count, "win")} for ${colourName(side)}` : counted(count, "draw"));
  }
  return parts.join(", ");
}

/**
 * A row for each order of drops, and a column for each set of goals.
 * @param {Variant[]} variants
 */
function table(variants) {
  const goalSets = [...new Set(variants.map(({ goals }) => `${goals}`))];
  const orders = [...new Set(variants.map(({ drops }) => `${drops}`))];
  const headings = ["Order of drops", ...goalSets.map((goals) => `${capitalised(goals)} goals`)];
  const row = (/** @type {string} */ order) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, choiceName("drops", order)),
      ...variants
        .filter(({ drops }) => drops === order)
        .map((variant) => html("td", {}, result(variant))),
    );
  return html(
    "table",
    {},
    html(
      "thead",
      {},
      html("tr", {}, ...headings.map((name) => html("th", { scope: "col" }, name))),
    ),
    html("tbody", {}, ...orders.map(row)),
  );
}

/** @param {Variant} variant */
function result(variant) {
  const { words, winner, agrees, steele } = variant;
  const text = `${capitalised(words)}${agrees ? "\u00a0✓" : `, but Steele has: ${steele.words}`}`;
  return button(
    { class: winner ? "win" : "draw", "aria-label": `${titleOf(variant)}: ${text}` },
    () => explore({ rules: ruleParameters(variant) }),
    text,
  );
}
