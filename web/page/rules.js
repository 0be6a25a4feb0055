// The rules picker. The server says what a combination means, or why it makes no sense.

import { ask } from "./api.js";
import { byId, html, onClick, reason, show, showProblem } from "./dom.js";
import { freshGame, go, link, ruleParameters } from "./state.js";

/** @import {Parameters, Rules} from "./api.js" */

const dialog = byId("rules-dialog", HTMLDialogElement);
const form = byId("rules-form", HTMLFormElement);
const menu = (/** @type {string} */ name) =>
  /** @type {HTMLSelectElement} */ (form.elements.namedItem(name));
const noCentre = /** @type {HTMLInputElement} */ (form.elements.namedItem("no-centre"));
const shapes = () => [...byId("shapes").querySelectorAll("input")];

/** @type {Rules | null} */
let inForce = null;
/** @type {Rules | null} */
let chosen = null;

/** @param {Rules} rules */
export function drawRules(rules) {
  inForce = rules;
  byId("rules-title").textContent = rules.title;
  dialog.close();
}

/** @param {Rules} rules */
function open(rules) {
  const { game, drops, movement, scoring } = rules.options;
  for (const [name, values] of Object.entries({ game, movement, scoring })) {
    show(menu(name), ...values.map((value) => html("option", {}, value)));
  }
  show(
    menu("drops"),
    ...drops.map(({ name, choosers }) => html("option", { value: name }, `${name} (${choosers})`)),
  );
  const goals = rules.goals ?? "standard";
  menu("game").value = rules.game;
  menu("board").value = rules.board === 4 && rules.goals ? "4" : "5";
  menu("goals").value = ["standard", "advanced"].includes(goals) ? goals : "custom";
  menu("drops").value = rules.drops ?? drops[0].name;
  menu("movement").value = rules.movement ?? movement[0];
  menu("scoring").value = rules.scoring;
  noCentre.checked = rules.no_centre;
  for (const { shape, name } of rules.shapes) {
    if (shapes().some((box) => box.value === shape)) continue;
    const box = html("input", { type: "checkbox", name: "shape", value: shape });
    byId("shapes").append(html("label", {}, box, ` ${name}`));
  }
  shapes().forEach((box) => (box.checked = rules.shapes.some(({ shape }) => shape === box.value)));
  dialog.showModal();
  explain();
}

/** @param {Rules} rules */
function drawLargeBoards({ large_boards }) {
  const items = large_boards.map((fields) => {
    const href = link({ ...freshGame(), rules: ruleParameters(fields) });
    return html("li", {}, html("a", { href }, fields.title));
  });
  const heading =
    items.length > 0
      ? "Larger boards on disk:"
      : "A larger board appears here once it is solved: teeko solve --board 6";
  show(byId("large-boards"), heading, html("ul", { class: "plain" }, ...items));
}

/** @returns {Parameters} */
function parameters() {
  const game = menu("game").value;
  if (game !== "teeko") return { game };
  const listed = shapes()
    .filter((box) => box.checked)
    .map((box) => box.value);
  return {
    board: menu("board").value,
    goals: menu("goals").value === "custom" ? listed.join(",") || "," : menu("goals").value,
    drops: menu("drops").value,
    "no-centre": String(noCentre.checked),
    movement: menu("movement").value,
    scoring: menu("scoring").value,
  };
}

async function explain() {
  const teeko = menu("game").value === "teeko";
  for (const control of [...["board", "goals", "drops", "movement", "scoring"].map(menu), noCentre])
    control.disabled = !teeko;
  byId("shapes").hidden = !teeko || menu("goals").value !== "custom";
  const [asked, description, apply] = [
    parameters(),
    byId("rules-description"),
    byId("rules-apply", HTMLButtonElement),
  ];
  apply.disabled = true;
  const { rules, text } = await ask("rules", asked).then(
    (rules) => ({ rules, text: describe(rules) }),
    (error) => ({ rules: null, text: `${reason(error)}.` }),
  );
  if (JSON.stringify(asked) !== JSON.stringify(parameters())) return;
  chosen = rules;
  if (rules) drawLargeBoards(rules);
  description.textContent = text;
  description.classList.toggle("problem", !rules);
  apply.disabled = !rules;
}

/** @param {Rules} rules */
function describe({ description, shapes }) {
  const goals = shapes.map(
    ({ name, count, points }) => `${name} (${count}${points ? `, ${points} pt` : ""})`,
  );
  return `${description.join(" ")} Goals: ${goals.join(", ")}.`;
}

// A link with bad rules leaves none in force, and the picker is the way out.
onClick("open-rules", () => (inForce ? open(inForce) : ask("rules").then(open, showProblem)));
onClick("rules-close", () => dialog.close());
form.addEventListener("change", (event) => {
  if (event.target === menu("scoring") && menu("scoring").value !== "none")
    menu("goals").value = "advanced";
  explain();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (chosen?.title === inForce?.title) dialog.close();
  else if (chosen) go({ ...freshGame(), rules: ruleParameters(chosen) });
});
