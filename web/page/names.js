// The page's names for rules and their options.

import { capitalised } from "./dom.js";
import { gameNamed } from "./rules.js";

/** @import {RuleFields} from "./replies.js" */

export const DRAWN_GOAL_NAME = "Your own shape";

/** @type {Record<string, Record<string, string | undefined>>} */
const CHOICES = {
  movement: {
    king: "One step in any direction",
    orthogonal: "One step, not diagonally",
    knight: "As a chess knight",
  },
  scoring: { none: "None: a win is a win", tournament: "Tournament: points by shape" },
};

/**
 * @param {string} option
 * @param {string} value
 */
export function choiceName(option, value) {
  return CHOICES[option]?.[value] ?? capitalised(value.replace("-move-", "-move "));
}

/** @param {string | null} goals */
export function isPreset(goals) {
  return goals === "standard" || goals === "advanced";
}

/**
 * `Advanced Teeko, 5×5, alternate drops`. Default options are left out, and so are chosen goals,
 * which the page shows as pictures.
 * @param {RuleFields} rules
 */
export function titleOf({ game, board, goals, drops, no_centre, movement, scoring }) {
  const { title } = gameNamed(game);
  if (!goals || !drops) return title;
  const parts = [
    isPreset(goals) ? `${capitalised(goals)} ${title}` : `${title} with chosen goals`,
    `${board}×${board}`,
    drops !== "standard" && `${choiceName("drops", drops).toLowerCase()} drops`,
    no_centre && "centre barred",
    movement !== "king" && `${movement} moves`,
    scoring !== "none" && `${scoring} scoring`,
  ];
  return parts.filter(Boolean).join(", ");
}
