// The explorer's text: whose turn it is, the verdict, the moves and the game so far.

import { valueChart } from "./charts.js";
import { button, byId, html, show } from "./dom.js";
import { named, outcomeFor } from "./notation.js";

/** @import {Analysis, RatedMove, ReviewedPly} from "./api.js" */
/** @import {Scene} from "./explorer.js" */
/** @typedef {{play: (moves: string[], upTo?: number) => void, goTo: (ply: number) => void}} Actions */

const GROUPS = { win: "Winning", draw: "Drawing", loss: "Losing" };
/** @type {Record<string, string | undefined>} */
const MARKS = { blunder: "??", slower: "?!" };

/**
 * @param {Scene} scene
 * @param {Actions} actions
 */
export function drawPanels(scene, actions) {
  const { analysis, showValues } = scene;
  const over = analysis.moves.length === 0;
  const focused = document.activeElement?.closest("#main-line, #moves, #game");
  drawTurn(analysis);
  byId("verdict").textContent = showValues || over ? analysis.verdict : task(scene);
  byId("verdict-card").dataset.winner = (showValues || over ? analysis.winner : null) ?? "";
  byId("remark").textContent = remark(scene);
  byId("position-text").textContent = analysis.position;
  byId("moves").hidden = over || !showValues;
  show(byId("main-line"), ...(showValues ? mainLine(analysis, actions) : []));
  show(byId("moves"), ...(showValues ? moveGroups(analysis, actions) : []));
  drawGame(scene, actions);
  // The chips are made afresh, and the keyboard must not lose its place with the old ones.
  const chip = focused?.querySelector("[aria-current]") ?? focused?.querySelector("button");
  if (chip instanceof HTMLElement) chip.focus({ preventScroll: true });
}

/** @param {Analysis} analysis */
function drawTurn({ to_move, chooser, moves, winner }) {
  const borrowed = moves.length > 0 && chooser !== to_move;
  let text = `${named(to_move)} to ${moves[0]?.move.includes("-") ? "move" : "drop"}`;
  if (borrowed) text = `${named(chooser)} chooses where ${named(to_move)}’s stone goes`;
  if (moves.length === 0 && winner) text = `${named(winner)} has won`;
  byId("turn").classList.toggle("borrowed", borrowed);
  show(byId("turn"), html("span", { class: `stone ${moves.length > 0 ? to_move : winner}` }), text);
}

/**
 * The heading while the values are hidden.
 * @param {Scene} scene
 */
function task({ puzzle, review, analysis }) {
  const goal = review.moves[0]?.before ?? analysis;
  return puzzle ? `Find the win: ${goal.words}` : "The values are hidden";
}

/** @param {Scene} scene */
function remark({ puzzle, review, ply, analysis }) {
  if (analysis.repetitions >= 3)
    return "This position has come up three times: you may call the game a draw.";
  if (!puzzle) return "";
  const own = review.moves
    .slice(0, ply)
    .filter(({ chooser }) => chooser === review.moves[0].chooser);
  const slip = own.find(({ mark }) => mark === "blunder");
  if (slip) return `${slip.move} lets the win slip. Undo it and try again.`;
  if (own.length === 0) return `You are ${named(analysis.chooser)}.`;
  if (own.some(({ mark }) => mark !== "best")) return "That wins too, but there was a better way.";
  return analysis.moves.length === 0 ? "Solved." : "Right. Keep going.";
}

/** @param {HTMLElement[]} buttons */
function chips(buttons) {
  return html("ol", { class: "chips" }, ...buttons.map((chip) => html("li", {}, chip)));
}

/**
 * Choosing a move of the line keeps the rest of it for Redo.
 * @param {Analysis} analysis
 * @param {Actions} actions
 */
function mainLine({ main_line }, { play }) {
  if (main_line.length === 0) return [];
  const step = (/** @type {string} */ move, /** @type {number} */ index) =>
    button({}, () => play(main_line, index + 1), move);
  return [
    html("p", { class: "quiet" }, "Main line: choose a move to go there"),
    chips(main_line.map(step)),
  ];
}

/**
 * @param {Analysis} analysis
 * @param {Actions} actions
 */
function moveGroups({ moves, chooser }, { play }) {
  return Object.entries(GROUPS).flatMap(([outcome, heading]) => {
    const chip = (/** @type {RatedMove} */ rated) => {
      const distance = `in ${rated.plies}${rated.points ? `, ${rated.points} pt` : ""}`;
      const attributes = { class: outcome, "aria-label": `${rated.move}, ${rated.words}` };
      return button(
        attributes,
        () => play([rated.move]),
        rated.move,
        rated.winner && html("small", {}, distance),
      );
    };
    const group = moves.filter((rated) => outcomeFor(rated, chooser) === outcome);
    if (group.length === 0) return [];
    return [
      html("h3", {}, `${heading} for ${named(chooser)} (${group.length})`),
      chips(group.map(chip)),
    ];
  });
}

/**
 * @param {Scene} scene
 * @param {Actions} actions
 */
function drawGame({ review: { moves: plies }, ply: shown, showValues, analysis }, { goTo }) {
  const graded = showValues || analysis.moves.length === 0;
  const chip = (/** @type {ReviewedPly} */ { ply, move, mark, better, chooser }) => {
    const grade = graded && better ? `: ${mark}, ${better} was better` : "";
    const title = `Ply ${ply}, ${move} by ${named(chooser)}${grade}`;
    const attributes = {
      class: `${graded ? mark : ""} ${ply > shown ? "ahead" : ""}`,
      title,
      "aria-label": title,
      "aria-current": ply === shown && "step",
    };
    return button(
      attributes,
      () => goTo(ply),
      html("small", {}, `${ply}`),
      move + (graded ? (MARKS[mark] ?? "") : ""),
    );
  };
  const list = chips(plies.map(chip));
  const key =
    graded &&
    plies.some(({ better }) => better) &&
    "?? is a blunder, which changed the outcome; ?! is slower than the best.";
  show(byId("chart"), graded && plies.length > 0 && valueChart(plies, shown, goTo));
  show(
    byId("game"),
    list,
    html("p", { class: "quiet" }, plies.length === 0 ? "No moves yet." : key),
  );
  list.scrollTop = (list.scrollHeight * shown) / plies.length - list.clientHeight;
}
