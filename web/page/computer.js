// The computer as an opponent: the dialog that sets it up, its moves, and ending a game early.

import { ask, randomSeed } from "./api.js";
import { byId, capitalised, field, html, onClick, onSubmit, sentence, show } from "./dom.js";
import {
  canClaimDraw,
  currentGame,
  gameParameters,
  isComputersTurn,
  isFinished,
  isOver,
  movesPlayed,
} from "./game.js";
import { leaveGuide } from "./guide.js";
import { act } from "./input.js";
import { linesOf, withLines } from "./lines.js";
import { showProblem } from "./messages.js";
import { goWithNotice } from "./navigation.js";
import { opponentOf } from "./notation.js";
import { extend, keepLine } from "./play.js";
import { amend, current, freshGame, go, refresh, withoutPuzzle } from "./state.js";

/** @import {Game} from "./game.js" */

const THINKING_MS = 350;
const DEFAULT_LEVEL = "easy";

const dialog = byId("computer-dialog", HTMLDialogElement);
const form = byId("computer-form", HTMLFormElement);

/** @param {import("./replies.js").Rules} rules */
export function offerLevels({ levels }) {
  if (byId("levels").childElementCount > 0) return;
  const choice = (/** @type {string} */ value) =>
    html(
      "label",
      {},
      html("input", { type: "radio", name: "level", value, checked: value === DEFAULT_LEVEL }),
      capitalised(value),
    );
  show(byId("levels"), ...levels.map(choice));
}

/**
 * Draws the opponent's buttons, and starts the computer's move if it is the computer's turn.
 * @param {Game} game
 */
export function drawComputer(game) {
  const { computer, level, puzzle } = game.state;
  byId("open-computer").textContent =
    computer && !puzzle
      ? `Computer: ${capitalised(computer)}, ${level || "perfect"}`
      : "Play the computer";
  // Two people play at the end of a line. Anywhere else, they are studying it.
  const isTwoPeople = game.ply > 0 && game.state.ply === null;
  const isPlaying = (computer || isTwoPeople) && !puzzle;
  byId("game-actions").hidden = !isPlaying || isFinished(game, game.review);
  byId("claim-draw").hidden = !canClaimDraw(game);
  if (!isComputersTurn(game)) return;
  reply(game).catch((error) => {
    if (game.isCurrent())
      showProblem(sentence(error), { "Try again": refresh, "Change the opponent": open });
  });
}

/** @param {Game} game */
async function reply(game) {
  const pause = new Promise((resolve) => setTimeout(resolve, THINKING_MS));
  const parameters = { ...gameParameters(game), level: game.state.level, seed: randomSeed() };
  const [{ choice }] = await Promise.all([ask("move", parameters), pause]);
  // The reply shares a history entry with the user's move, so that Back takes back both.
  if (choice && game.isCurrent()) amend(extend(game, [...movesPlayed(game), choice.move], null));
}

function open() {
  const { computer, level, values, puzzle, position, moves } = current();
  const isPlaying = Boolean(computer && !puzzle);
  field(form, "computer").value = isPlaying ? computer : "red";
  for (const radio of byId("levels").querySelectorAll("input"))
    if (isPlaying) radio.checked = radio.value === (level || "perfect");
  field(form, "values").checked = isPlaying && !values;
  const game = currentGame();
  const canContinue = Boolean(position || moves) && !(game && isOver(game));
  byId("computer-continue").hidden = !canContinue;
  byId("computer-start").classList.toggle("primary", !canContinue);
  byId("computer-stop").hidden = !computer;
  dialog.showModal();
}

/**
 * The changes that let the computer join the game at the ply on the board. If that ply is its turn,
 * the later moves become a side line, since the computer plays only at the end of a line.
 * @param {string} computer
 */
function continued(computer) {
  const game = currentGame();
  if (game?.review.moves[game.ply]?.chooser !== computer) return {};
  return { ...withLines([movesPlayed(game), ...linesOf(game.state)], 0, null), ending: "" };
}

/**
 * Ends the line on the board, which becomes the game.
 * @param {(game: Game) => string | false} endingOf False if it cannot end so.
 */
function finish(endingOf) {
  act((game) => {
    const ending = !isFinished(game, game.review) && endingOf(game);
    const loss = game.state.line ? "This line is now the game, and the old game a side line." : "";
    return ending ? { ...keepLine(game), ply: null, ending, loss } : null;
  });
}

onClick("resign", () =>
  finish(
    ({ state, analysis }) =>
      `${state.computer ? opponentOf(state.computer) : analysis.chooser}-resigns`,
  ),
);
onClick("claim-draw", () => finish((game) => canClaimDraw(game) && "draw"));

for (const id of ["open-computer", "guide-play"]) onClick(id, open);
onClick("computer-cancel", () => dialog.close());
onClick("computer-stop", () => {
  dialog.close();
  go({ ...withoutPuzzle(), computer: "" });
});
onSubmit("computer-form", ({ submitter }) => {
  const computer = field(form, "computer").value;
  // The levels are missing until the engine has loaded.
  const level = String(new FormData(form).get("level") ?? DEFAULT_LEVEL);
  // Enter presses the form's first button even while that button is hidden.
  const continues = submitter?.id === "computer-continue" && !submitter.hidden;
  const game = continues ? continued(computer) : freshGame();
  const values = field(form, "values").checked ? "" : "off";
  const loss =
    continues && "moves" in game
      ? "The later moves are put aside. They are now a side line."
      : undefined;
  dialog.close();
  goWithNotice({ ...game, puzzle: "", computer, level, values }, loss);
  leaveGuide();
});
