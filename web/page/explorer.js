// The explorer: a game on the board, and all the ways of changing it.

import { ask } from "./api.js";
import { Board } from "./board.js";
import { announce, copy, loadPasted } from "./clipboard.js";
import { byId, html, onClick, show, showProblem } from "./dom.js";
import { endsOf, labelFor, rowsOf } from "./notation.js";
import { drawPanels } from "./panels.js";
import { amend, current, freshGame, go, link, ruleParameters } from "./state.js";

/** @import {Analysis, Parameters, Review, Rules} from "./api.js" */
/** @import {State} from "./state.js" */
/**
 * @typedef {object} Scene
 * @property {Rules} rules
 * @property {Review} review The whole game.
 * @property {number} ply How much of it is on the board.
 * @property {Analysis} analysis The position there.
 * @property {boolean} showValues
 * @property {boolean} puzzle
 */

const THINKING_MS = 350;

/** @type {Scene | null} */
let scene = null;
/** @type {string | null} */
let selected = null;
/** @type {string | null} */
let pointed = null;
/** Settles when the page has caught up with its URL. */
let loaded = Promise.resolve();
/** Settles when all input so far has been dealt with. */
let acted = Promise.resolve();
let tabbing = false;

const board = new Board(byId("board"), {
  choose: (cell) => act((scene) => choose(scene, cell)),
  point(cell) {
    pointed = cell;
    drawBoard();
  },
  lift: select,
  land: (from, to) =>
    act((scene) => (to === from ? select(from) : tryMove(scene, `${from}-${to}`) || select(null))),
});

/**
 * @param {State} state
 * @param {Rules} rules
 * @returns {Promise<Scene>}
 */
export async function loadScene({ position, turn, moves, ply: wanted, values, puzzle }, rules) {
  const review = await ask("review", { ...ruleParameters(rules), position, turn, moves });
  const ply = Math.min(wanted ?? Infinity, review.moves.length);
  const analysis = await ask("analysis", gameParameters({ rules, review, ply }));
  return { rules, review, ply, analysis, showValues: values !== "off", puzzle: puzzle === "on" };
}

/** @param {Scene} next */
export function drawExplorer(next) {
  const advanced = scene?.review.start === next.review.start && scene.ply + 1 === next.ply;
  const changed = scene !== null && scene.analysis.position !== next.analysis.position;
  [scene, selected] = [next, null];
  const { computer, level } = current();
  drawBoard();
  if (changed) byId("board").scrollIntoView({ block: "nearest" });
  if (advanced) board.animate(next.review.moves[next.ply - 1].move);
  drawPanels(next, {
    play: (moves, upTo) =>
      act((scene) => scene === next && !isComputersTurn(scene) && play(scene, moves, upTo)),
    goTo: (ply) => act((scene) => goTo(scene, ply)),
  });
  byId("undo", HTMLButtonElement).disabled = stepFrom(next, -1) < 0;
  byId("redo", HTMLButtonElement).disabled = next.ply === next.review.moves.length;
  byId("best", HTMLButtonElement).disabled =
    next.analysis.moves.length === 0 || isComputersTurn(next);
  byId("hints", HTMLInputElement).checked = next.showValues;
  byId("computer", HTMLSelectElement).value = computer;
  const levels = byId("level", HTMLSelectElement);
  if (levels.length === 0)
    show(levels, ...next.rules.levels.map((name) => html("option", {}, name)));
  levels.value = level || "perfect";
  if (isComputersTurn(next)) answer(next, level).catch(showProblem);
}

/**
 * Makes input wait for a page that is still loading, so that a quick second click is not lost.
 * @param {Promise<void>} loading
 */
export function holdInputUntil(loading) {
  loaded = loading;
}

/** @param {(scene: Scene) => unknown} action */
function act(action) {
  const inTurn = async () => {
    for (let awaited; awaited !== loaded;) await (awaited = loaded);
    if (scene) await action(scene);
  };
  acted = acted.then(inTurn).catch(showProblem);
}

/** @param {Pick<Scene, "review" | "ply">} scene */
function movesPlayed({ review, ply }) {
  return review.moves.slice(0, ply).map(({ move }) => move);
}

/**
 * @param {Pick<Scene, "rules" | "review" | "ply">} scene
 * @returns {Parameters}
 */
function gameParameters(scene) {
  return {
    ...ruleParameters(scene.rules),
    position: scene.review.start,
    moves: movesPlayed(scene).join(" "),
  };
}

/**
 * Only at the end of the game: an earlier position is being looked at, not played.
 * @param {Scene} scene
 */
function isComputersTurn({ analysis, ply, review }) {
  return (
    analysis.chooser === current().computer &&
    analysis.moves.length > 0 &&
    ply === review.moves.length
  );
}

/**
 * @param {Scene} asked
 * @param {string} level
 */
async function answer(asked, level) {
  const url = location.href;
  const pause = new Promise((resolve) => setTimeout(resolve, THINKING_MS));
  const asking = ask("move", { ...gameParameters(asked), level });
  const [{ choice }] = await Promise.all([asking, pause]);
  if (!choice || scene !== asked || location.href !== url) return;
  // It shares a step of history with the move that it answers, so Back takes back both.
  amend({ moves: [...movesPlayed(asked), choice.move].join(" "), ply: null });
}

function drawBoard() {
  if (!scene) return;
  const { analysis, review, ply, showValues } = scene;
  const moves = isComputersTurn(scene)
    ? []
    : analysis.moves.map((rated) => ({ ...rated, ...endsOf(rated.move) }));
  const last = ply > 0 ? endsOf(review.moves[ply - 1].move) : null;
  const source = selected ?? moves.find(({ from }) => from === pointed)?.from ?? null;
  board.draw(rowsOf(analysis.position), (cell) => {
    // The moves come best first, so a stone is labelled with its best.
    const leaving = moves.find(({ from }) => from === cell);
    const arriving = moves.find(({ from, to }) => from === source && to === cell);
    const rated = arriving ?? (source === null ? leaving : undefined);
    return {
      label: showValues && rated ? labelFor(rated, analysis.chooser) : null,
      marks: [
        Boolean(leaving ?? arriving) && "active",
        Boolean(leaving) && "movable",
        Boolean(arriving && selected) && "reachable",
        cell === selected && "selected",
        cell === last?.from && "left",
        cell === last?.to && "last",
        analysis.winning_cells.includes(cell) && "winning",
      ],
    };
  });
}

/** @param {string | null} cell */
function select(cell) {
  selected = cell;
  drawBoard();
}

/**
 * @param {Scene} scene
 * @param {string} cell
 */
function choose(scene, cell) {
  if (isComputersTurn(scene) || tryMove(scene, selected ? `${selected}-${cell}` : cell)) return;
  const movable = scene.analysis.moves.some(({ move }) => endsOf(move).from === cell);
  select(movable && cell !== selected ? cell : null);
}

/**
 * Plays a move if the server listed it.
 * @param {Scene} scene
 * @param {string} move
 */
function tryMove(scene, move) {
  const legal = scene.analysis.moves.some((rated) => rated.move === move);
  if (legal) play(scene, [move]);
  return legal;
}

/**
 * Continues the game with `moves`, showing the first `upTo` of them.
 * @param {Scene} scene
 * @param {string[]} moves
 * @param {number} upTo
 */
function play(scene, moves, upTo = moves.length) {
  // The computer answers only at the end of the game, so against it nothing is kept for Redo.
  const kept = current().computer ? moves.slice(0, upTo) : moves;
  go({
    rules: ruleParameters(scene.rules),
    moves: [...movesPlayed(scene), ...kept].join(" "),
    ply: upTo < kept.length ? scene.ply + upTo : null,
  });
}

/**
 * @param {Scene} scene
 * @param {number} ply
 */
function goTo({ review, ply: shown }, ply) {
  if (ply >= 0 && ply <= review.moves.length && ply !== shown)
    go({ ply: ply < review.moves.length ? ply : null });
}

/**
 * One ply back or on, and past the computer's, to where a person chooses. Negative if there is none.
 * @param {Scene} scene
 * @param {1 | -1} direction
 */
function stepFrom(scene, direction) {
  let ply = scene.ply + direction;
  while (scene.review.moves[ply]?.chooser === current().computer) ply += direction;
  return ply;
}

/**
 * @param {Scene} scene
 * @param {1 | -1} direction
 */
function step(scene, direction) {
  goTo(scene, stepFrom(scene, direction));
}

/** @param {Scene} scene */
async function playBest(scene) {
  const { moves, winner } = scene.analysis;
  if (moves.length === 0 || isComputersTurn(scene)) return;
  // Among draws the list is only alphabetical, and the perfect player picks one that sets traps.
  const parameters = { ...gameParameters(scene), seed: 0 };
  const best = winner ? moves[0] : (await ask("move", parameters)).choice;
  if (!best) return;
  if (scene.review.moves[scene.ply]?.move === best.move && !current().computer)
    goTo(scene, scene.ply + 1);
  else play(scene, [best.move]);
}

/** @param {Scene} scene */
function copyGame(scene) {
  const start = scene.review.start === scene.rules.start ? [] : [scene.review.start];
  const words = [...start, ...movesPlayed(scene)];
  if (words.length === 0) return announce("There are no moves to copy.");
  return copy(words.join(" "));
}

/** @param {Scene} scene */
function chooseOpponent(scene) {
  const computer = byId("computer", HTMLSelectElement).value;
  const takesOver = computer === scene.analysis.chooser && scene.ply < scene.review.moves.length;
  if (takesOver) go({ computer, moves: movesPlayed(scene).join(" "), ply: null });
  else amend({ computer });
}

/** @param {Scene} scene */
async function setPuzzle({ rules }) {
  const parameters = ruleParameters(rules);
  // Some rule sets have no win as long as the usual one.
  const { position, to_move } = await ask("puzzle", parameters).catch(() =>
    ask("puzzle", { ...parameters, plies: 1 }),
  );
  const computer = to_move === "black" ? "red" : "black";
  go({
    ...freshGame(),
    rules: parameters,
    position,
    puzzle: "on",
    values: "off",
    computer,
    level: "",
  });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  tabbing ||= event.key === "Tab";
  const target = event.target instanceof Element ? event.target : document.body;
  if (
    byId("explorer").hidden ||
    target.closest("textarea, select, dialog") ||
    event.altKey ||
    event.ctrlKey ||
    event.metaKey
  )
    return;
  // Space must still press a control that was reached by keyboard.
  if (event.key === " " && tabbing && target.closest("button:not(.cell), input")) return;
  /** @type {Record<string, ((scene: Scene) => void) | undefined>} */
  const shortcuts = {
    " ": playBest,
    z: (scene) => step(scene, -1),
    y: (scene) => step(scene, 1),
    escape: () => select(null),
  };
  const shortcut = shortcuts[event.key.toLowerCase()];
  if (!shortcut) return;
  event.preventDefault();
  if (event.type === "keydown") act(shortcut);
}

onClick("undo", () => act((scene) => step(scene, -1)));
onClick("redo", () => act((scene) => step(scene, 1)));
onClick("best", () => act(playBest));
onClick("new-game", () => go(freshGame()));
onClick("edit", () => go({ view: "editor" }));
onClick("puzzle", () => act(setPuzzle));
onClick("copy-position", () => act(({ analysis }) => copy(analysis.position)));
onClick("copy-game", () => act(copyGame));
onClick("copy-link", () =>
  act(({ rules }) => copy(location.origin + link({ rules: ruleParameters(rules) }))),
);
byId("hints").addEventListener("change", () =>
  amend({ values: byId("hints", HTMLInputElement).checked ? "" : "off" }),
);
byId("computer").addEventListener("change", () => act(chooseOpponent));
byId("level").addEventListener("change", () =>
  amend({ level: byId("level", HTMLSelectElement).value }),
);
byId("paste-form").addEventListener("submit", (event) => {
  event.preventDefault();
  act(({ rules }) => loadPasted(rules));
});
addEventListener("keydown", onKey);
addEventListener("keyup", onKey);
addEventListener("pointerdown", () => (tabbing = false));
