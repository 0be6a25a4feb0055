// The rules picker. The engine says what a combination means, or why it makes no sense.

import { ask } from "./api.js";
import { carry, changeRules } from "./carry.js";
import { button, byId, counted, field, html, onClick, onSubmit, sentence, show } from "./dom.js";
import { chosenGoals, offerGoals, setGoals, stonesToDraw, tickGoals } from "./goals.js";
import { ruleParameters } from "./link.js";
import { showNotice } from "./messages.js";
import { choiceName, isPreset, titleOf } from "./names.js";
import { isAtHand, rulesFor, SMALL_BOARDS } from "./rules.js";

/** @import {Parameters, Rules} from "./replies.js" */

const PATIENCE_MS = 500;

const dialog = byId("rules-dialog", HTMLDialogElement);
const form = byId("rules-form", HTMLFormElement);

/**
 * Null while a link's rules are refused.
 * @type {Rules | null}
 */
let inForce = null;
/**
 * Settles with the rules that the form stands for, or with null.
 * @type {Promise<Rules | null>}
 */
let chosen = Promise.resolve(null);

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
function offer(name, values, label = (value) => choiceName(name, value)) {
  show(field(form, name), ...values.map((value) => html("option", { value }, label(`${value}`))));
}

/** @param {Rules} rules */
function open(rules) {
  const { options, large_boards } = rules;
  const boards = new Set([...SMALL_BOARDS, ...[rules, ...large_boards].map(({ board }) => board)]);
  offer("game", options.game);
  offer("board", [...boards].sort(), (size) => `${size}×${size}`);
  offer(
    "drops",
    options.drops.map(({ name }) => name),
  );
  offer("movement", options.movement);
  offer("scoring", options.scoring);
  offerGoals(rules.named_shapes, Math.max(...boards));
  const choices = large_boards.map((large) =>
    button({}, () => rulesFor(ruleParameters(large)).then(fill, complain), titleOf(large)),
  );
  byId("large-boards").hidden = choices.length === 0;
  show(byId("large-board-choices"), ...choices);
  fill(rules);
  dialog.showModal();
}

/** @param {Rules} rules */
function fill(rules) {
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
  setGoals(goals ?? "standard");
  tickGoals(rules);
  explain();
}

/** @returns {Parameters} */
function parameters() {
  const game = field(form, "game").value;
  if (game !== "teeko") return { game };
  const menus = ["board", "drops", "movement", "scoring"].map((name) => [
    name,
    field(form, name).value,
  ]);
  const noCentre = String(field(form, "no-centre").checked);
  return { ...Object.fromEntries(menus), goals: chosenGoals(), "no-centre": noCentre };
}

async function check() {
  const asked = parameters();
  if (asked.goals === "") throw new Error("choose at least one goal");
  const rules = await ask("rules", asked);
  if (!isAtHand(rules))
    throw new Error("these rules have not been solved on so large a board. Choose a smaller one");
  return { rules, loss: rules.rules === inForce?.rules ? undefined : (await carry(rules)).loss };
}

function explain() {
  for (const id of ["board-size", "teeko-options"])
    byId(id).hidden = field(form, "game").value !== "teeko";
  const explaining = check().then(
    ({ rules, loss }) => {
      if (chosen !== explaining) return null;
      if (isPreset(chosenGoals())) tickGoals(rules);
      byId("rules-description").textContent = rules.description.join(" ");
      say(loss ?? titleOf(rules), loss ? "doubt" : "quiet");
      return rules;
    },
    (error) => {
      if (chosen !== explaining) return null;
      const missing = field(form, "game").value === "teeko" ? stonesToDraw() : 0;
      if (missing) say(`Your goal needs ${counted(missing, "more stone")}.`, "unfinished");
      else say(sentence(error), "problem");
      return null;
    },
  );
  chosen = explaining;
  // The dialog covers the page's own signs of waiting.
  const waiting = () => chosen === explaining && say("Waiting for the answer…", "doubt");
  const patience = setTimeout(waiting, PATIENCE_MS);
  explaining.then(() => clearTimeout(patience));
}

/**
 * @param {string} text
 * @param {"quiet" | "doubt" | "unfinished" | "problem"} kind
 */
function say(text, kind) {
  Object.assign(byId("rules-status"), { textContent: text, className: kind });
  const isUnusable = kind === "problem" || kind === "unfinished";
  byId("rules-apply", HTMLButtonElement).disabled = isUnusable;
  if (isUnusable) show(byId("rules-description"));
}

/** @param {unknown} error */
function complain(error) {
  showNotice(sentence(error));
}

// A link with bad rules leaves none in force, and the picker is the way out.
onClick("open-rules", () => (inForce ? open(inForce) : rulesFor({}).then(open, complain)));
onClick("rules-cancel", () => dialog.close());

form.addEventListener("change", ({ target }) => {
  if (target === field(form, "scoring") && field(form, "scoring").value !== "none")
    setGoals("advanced");
  explain();
});

onSubmit("rules-form", async () => {
  const rules = await chosen;
  if (!rules || !dialog.open) return;
  dialog.close();
  if (rules.rules !== inForce?.rules) changeRules(rules);
});
