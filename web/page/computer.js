// The computer as an opponent: the dialog that sets it up, and its moves.

import { ask, randomSeed } from "./api.js";
import { goAndTell } from "./aside.js";
import { byId, capitalised, field, html, onClick, onSubmit, sentence, show } from "./dom.js";
import { leaveGuide } from "./guide.js";
import { showProblem } from "./messages.js";
import { movesOf } from "./notation.js";
import { currentScene, gameParameters, isComputersTurn, isOver, movesPlayed } from "./scene.js";
import { amend, current, freshGame, go, refresh } from "./state.js";

/** @import {Scene} from "./scene.js" */

const THINKING_MS = 350;
const NEWCOMERS_LEVEL = "easy";

const dialog = byId("computer-dialog", HTMLDialogElement);
const form = byId("computer-form", HTMLFormElement);

/** @param {import("./replies.js").Rules} rules */
export function offerLevels({ levels }) {
  if (byId("levels").childElementCount > 0) return;
  const choice = (/** @type {string} */ value) =>
    html(
      "label",
      {},
      html("input", { type: "radio", name: "level", value, checked: value === NEWCOMERS_LEVEL }),
      capitalised(value),
    );
  show(byId("levels"), ...levels.map(choice));
}

/**
 * Names the opponent on its button, and has it move if it is its turn.
 * @param {Scene} scene
 */
export function drawComputer(scene) {
  const { computer, level, puzzle } = scene.state;
  byId("open-computer").textContent =
    computer && !puzzle
      ? `Computer: ${capitalised(computer)}, ${level || "perfect"}`
      : "Play the computer";
  if (!isComputersTurn(scene)) return;
  reply(scene).catch((error) => {
    if (scene.isCurrent())
      showProblem(sentence(error), { "Try again": refresh, "Change the opponent": open });
  });
}

/** @param {Scene} scene */
async function reply(scene) {
  const pause = new Promise((resolve) => setTimeout(resolve, THINKING_MS));
  const parameters = { ...gameParameters(scene), level: scene.state.level, seed: randomSeed() };
  const [{ choice }] = await Promise.all([ask("move", parameters), pause]);
  // It shares a step of history with the move that it answers, so Back takes back both.
  if (choice && scene.isCurrent()) amend({ moves: [...movesPlayed(scene), choice.move].join(" ") });
}

function open() {
  const { computer, level, values, puzzle, position, moves } = current();
  const isPlaying = Boolean(computer && !puzzle);
  field(form, "computer").value = isPlaying ? computer : "red";
  for (const radio of byId("levels").querySelectorAll("input"))
    if (isPlaying) radio.checked = radio.value === (level || "perfect");
  field(form, "values").checked = isPlaying && values !== "off";
  const scene = currentScene();
  const canContinue = Boolean(position || moves) && !(scene && isOver(scene));
  byId("computer-continue").hidden = !canContinue;
  byId("computer-start").classList.toggle("primary", !canContinue);
  byId("computer-stop").hidden = !computer;
  dialog.showModal();
}

/**
 * The computer takes over at the ply on the board, if it is to choose there.
 * @param {string} computer
 */
function continued(computer) {
  const { moves, ply } = current();
  const next = currentScene()?.review.moves[ply ?? Infinity];
  return next?.chooser === computer
    ? {
        moves: movesOf(moves)
          .slice(0, next.ply - 1)
          .join(" "),
        ply: null,
      }
    : {};
}

for (const id of ["open-computer", "guide-play"]) onClick(id, open);
onClick("computer-cancel", () => dialog.close());
onClick("computer-stop", () => {
  dialog.close();
  go({ computer: "", level: "", puzzle: "", values: "" });
});
onSubmit("computer-form", ({ submitter }) => {
  // The levels are missing until the engine has loaded.
  const [computer, level] = [
    field(form, "computer").value,
    `${new FormData(form).get("level") ?? NEWCOMERS_LEVEL}`,
  ];
  // Enter presses the first button, also while that is hidden.
  const continues = submitter?.id === "computer-continue" && !submitter.hidden;
  const game = continues ? continued(computer) : freshGame();
  const values = field(form, "values").checked ? "" : "off";
  const loss = continues && "moves" in game ? "The later moves are put aside." : undefined;
  dialog.close();
  goAndTell({ ...game, puzzle: "", computer, level, values }, loss);
  leaveGuide();
});
