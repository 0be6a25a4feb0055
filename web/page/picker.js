// The rules picker. The engine says what a combination means, or why it makes no sense.

import { ask, reportOf } from "./api.js";
import { carryOver, changeRules } from "./carry.js";
import { button, byId, counted, field, html, onClick, onSubmit, sentence, show } from "./dom.js";
import { chosenGoals, offerGoals, setGoals, stonesToDraw, tickGoals } from "./goals.js";
import { ruleParameters } from "./link.js";
import { addNotice, showNotice } from "./messages.js";
import { choiceName, isPreset, titleOf } from "./names.js";
import { gameNamed, isAvailable, rulesFor, SMALL_BOARDS } from "./rules.js";

/** @import {Parameters, Rules} from "./replies.js" */

const WAITING_DELAY_MS = 500;
const IDLE_DRAWING = "These rules already have the goal that you drew, so it adds nothing.";

const dialog = byId("rules-dialog", HTMLDialogElement);
const form = byId("rules-form", HTMLFormElement);
const chosenGame = () => gameNamed(field(form, "game").value);

/**
 * The rules of the page. Null while the engine refuses the link's rules.
 * @type {Rules | null}
 */
let inForce = null;
/**
 * Settles with the rules that the form stands for, or with null if they are refused.
 * @type {Promise<Rules | null>}
 */
let chosen = Promise.resolve(null);
/** Whether a drawn goal in the form adds nothing to its other goals. */
let hasIdleDrawing = false;
/** The choice of goals that scoring replaced. It comes back when scoring is turned off. */
let goalsBeforeScoring = "";

/** @param {Rules | null} rules */
export function offerRules(rules) {
  inForce = rules;
  byId("rules-title").textContent = rules ? titleOf(rules) : "Choose…";
}

/**
 * @param {string} name
 * @param {(string | number)[]} values
 * @param {(value: string) => string} label
 */
function fillMenu(name, values, label = (value) => choiceName(name, value)) {
  show(field(form, name), ...values.map((value) => html("option", { value }, label(`${value}`))));
}

/** @param {Rules} rules */
function open(rules) {
  const { games, options, large_boards } = rules;
  const boards = new Set([...SMALL_BOARDS, ...[rules, ...large_boards].map(({ board }) => board)]);
  const gameNames = games.map(({ game }) => game);
  fillMenu("game", gameNames, (name) => gameNamed(name).title);
  fillMenu("board", [...boards].sort(), (size) => `${size}×${size}`);
  const dropOrders = options.drops.map(({ name }) => name);
  fillMenu("drops", dropOrders);
  fillMenu("movement", options.movement);
  fillMenu("scoring", options.scoring);
  offerGoals(rules.named_shapes, Math.max(...boards));
  const choices = large_boards.map((large) =>
    button({}, () => rulesFor(ruleParameters(large)).then(fillForm, showError), titleOf(large)),
  );
  byId("large-boards").hidden = choices.length === 0;
  show(byId("large-board-choices"), ...choices);
  fillForm(rules);
  dialog.showModal();
}

/** @param {Rules} rules */
function fillForm(rules) {
  const { game, board, goals, drops, no_centre, movement, scoring } = rules;
  const values = {
    game,
    board: goals ? board : 5,
    drops: drops ?? "standard",
    movement: movement ?? "king",
    scoring,
  };
  for (const [name, value] of Object.entries(values)) field(form, name).value = `${value}`;
  field(form, "no-centre").checked = no_centre;
  goalsBeforeScoring = "";
  setGoals(goals ?? "standard");
  tickGoals(rules);
  describeChoice();
}

/** @returns {Parameters} */
function parameters() {
  const { game, takes_options } = chosenGame();
  if (!takes_options) return { game };
  return {
    game,
    board: field(form, "board").value,
    drops: field(form, "drops").value,
    movement: field(form, "movement").value,
    scoring: field(form, "scoring").value,
    goals: chosenGoals(),
    "no-centre": String(field(form, "no-centre").checked),
  };
}

/**
 * Whether the rules would be the same without one of their drawn goals.
 * @param {Parameters} asked
 * @param {Rules} rules The engine's answer to `asked`.
 */
async function repeatsGoal(asked, rules) {
  const goals = `${asked.goals ?? ""}`.split(",");
  for (const [at, goal] of goals.entries()) {
    if (goals.length === 1 || !/^[xo./]+$/.test(goal)) continue;
    const without = await ask("rules", { ...asked, goals: goals.toSpliced(at, 1).join() }).catch(
      reportOf,
    );
    if ("rules" in without && without.rules === rules.rules) return true;
  }
  return false;
}

async function check() {
  const asked = parameters();
  if (asked.goals === "") throw new Error("choose at least one goal");
  const rules = await ask("rules", asked);
  if (!isAvailable(rules))
    throw new Error("these rules have not been solved on so large a board. Choose a smaller one");
  return {
    rules,
    isRepeated: await repeatsGoal(asked, rules),
    loss: rules.rules === inForce?.rules ? undefined : (await carryOver(rules)).loss,
  };
}

function describeChoice() {
  const { takes_options, stones_each } = chosenGame();
  for (const id of ["board-size", "rule-options"]) byId(id).hidden = !takes_options;
  byId("goal-stones").textContent = counted(stones_each, "stone");
  const checking = check().then(
    ({ rules, isRepeated, loss }) => {
      if (chosen !== checking) return null;
      if (isPreset(chosenGoals())) tickGoals(rules);
      byId("rules-description").textContent = rules.description.join(" ");
      hasIdleDrawing = isRepeated;
      const warning = [isRepeated && IDLE_DRAWING, loss].filter(Boolean).join(" ");
      showStatus(warning || titleOf(rules), warning ? "doubt" : "quiet");
      return rules;
    },
    (error) => {
      if (chosen !== checking) return null;
      const missing = takes_options ? stonesToDraw() : 0;
      if (missing) showStatus(`Your goal needs ${counted(missing, "more stone")}.`, "unfinished");
      else showStatus(sentence(error), "problem");
      return null;
    },
  );
  chosen = checking;
  // The dialog hides the page's progress bar, so it needs a waiting message of its own.
  const waiting = () => chosen === checking && showStatus("Waiting for the answer…", "doubt");
  const timer = setTimeout(waiting, WAITING_DELAY_MS);
  checking.then(() => clearTimeout(timer));
}

/**
 * @param {string} text
 * @param {"quiet" | "doubt" | "unfinished" | "problem"} kind
 */
function showStatus(text, kind) {
  Object.assign(byId("rules-status"), { textContent: text, className: kind });
  const isUnusable = kind === "problem" || kind === "unfinished";
  byId("rules-apply", HTMLButtonElement).disabled = isUnusable;
  if (isUnusable) show(byId("rules-description"));
}

/** Scoring needs the advanced goals. */
function followScoring() {
  const goals = field(form, "goals").value;
  if (field(form, "scoring").value !== "none") {
    goalsBeforeScoring = goals;
    setGoals("advanced");
  } else if (goals === "advanced" && goalsBeforeScoring) setGoals(goalsBeforeScoring);
}

/** @param {unknown} error */
function showError(error) {
  showNotice(sentence(error));
}

// After a link with bad rules none are in force, so the picker opens with the default rules.
onClick("open-rules", () => (inForce ? open(inForce) : rulesFor({}).then(open, showError)));
onClick("rules-cancel", () => dialog.close());

form.addEventListener("change", ({ target }) => {
  if (target === field(form, "scoring")) followScoring();
  describeChoice();
});

onSubmit("rules-form", async () => {
  const rules = await chosen;
  if (!rules || !dialog.open) return;
  dialog.close();
  if (rules.rules !== inForce?.rules) await changeRules(rules);
  if (hasIdleDrawing) addNotice(IDLE_DRAWING);
});
