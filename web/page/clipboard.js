// Pasting a position, a game or a link in, and copying one out.

import { ask, Refusal } from "./api.js";
import { byId, field, html, onClick, onSubmit, sentence, show } from "./dom.js";
import { otherReading } from "./doubts.js";
import { currentGame } from "./game.js";
import { LONGEST_QUERY, TOO_LONG } from "./limits.js";
import { linesOf } from "./lines.js";
import { checkLink, linkTo, ruleParameters, stateOf } from "./link.js";
import { addNotice, buttonsFor, showBriefly, showNotice } from "./messages.js";
import { gameText } from "./notation.js";
import { pastedQuery } from "./pasted-link.js";
import { rulesFor } from "./rules.js";
import { scrollToBoard } from "./scrolling.js";
import { current, freshGame, go, link, visit } from "./state.js";

/** @import {Doubt} from "./replies.js" */

const form = byId("paste-form", HTMLFormElement);
const box = byId("paste", HTMLTextAreaElement);
const markFields = ["black", "red", "empty"].map((name) => field(form, name));

/**
 * The text last copied. If it is pasted back, it is read as standard notation, whatever the form
 * says.
 */
let copied = "";
/** The game that was on the page when the notes under the box were written. */
let notedGame = "";
/** Counts the user's steps. A load gives way to a later step, but not to the computer's move. */
let steps = 0;

function gameOnPage() {
  const { position, moves } = current();
  return gameText(position, [moves]);
}

/** Ends any load, and clears the notes on a pasted text once the page has left their game. */
export function leavePaste() {
  steps++;
  if (gameOnPage() !== notedGame) showNotes([]);
}

/** The marks in their three boxes, as the engine takes them. */
function ownMarks() {
  return markFields
    .map(({ value }) => value.trim())
    .join(",")
    .replace(/,+$/, "");
}

/** The boxes may still hold the marks of an earlier text, so their use is always pointed out. */
function marksReminder() {
  const clear = () => {
    for (const input of markFields) input.value = "";
    load();
  };
  const text = `Read with your own marks: ${ownMarks().replaceAll(",", ", ")}.`;
  return { text, actions: { "Read it without them": clear } };
}

async function load() {
  const step = ++steps;
  const isCurrent = () => step === steps;
  try {
    const search = pastedQuery(box.value.trim());
    const { open, doubts = [] } = await (search === null ? readText() : readLink(search));
    if (!isCurrent()) return;
    open();
    showNotes(doubts.map(doubtNote));
    if (doubts.length === 0) scrollToBoard();
  } catch (error) {
    if (!isCurrent()) return;
    const problem = html("p", { class: "problem" }, sentence(error));
    const { text, actions } = marksReminder();
    const reminders = error instanceof Refusal && ownMarks() ? [note(text, actions)] : [];
    showNotes([problem, ...reminders], controlsAtFault(error));
  }
}

/** @param {unknown} error */
function controlsAtFault(error) {
  const option = error instanceof Refusal ? error.report.option : null;
  if (option === "marks") return markFields;
  return [option === "notation" ? field(form, "notation") : box];
}

/** @param {string} search */
async function readLink(search) {
  if (checkLink(search))
    throw new Error(
      "this link has parts that the page does not understand, so it may be another site’s. Paste its moves instead",
    );
  const state = stateOf(search);
  const { position, moves, reading } = state;
  const home = linkTo(stateOf(""));
  // Any site may have a parameter such as `board`, so only a game shows that the link is for Teeko.
  const isOwn = box.value.includes(home) || /^\s*\?/.test(box.value);
  if (!isOwn && !position && !moves)
    throw new Error("this link is to another site, and holds no game");
  // This throws if the engine refuses the link, before the link can replace the game.
  await ask("query", { ...state.rules, position, moves, ...reading });
  return { open: () => visit(linkTo(state)), doubts: [] };
}

async function readText() {
  if (!box.value.trim()) throw new Error("paste a position, a game or a link into the box first");
  const inForce = await rulesFor(current().rules);
  const rules = ruleParameters(inForce);
  const menu = byId("notation", HTMLSelectElement);
  const reading = box.value.trim() === copied ? {} : { notation: menu.value, marks: ownMarks() };
  const { position, moves, doubts } = await ask("read", { ...rules, text: box.value, ...reading });
  const game = { position: position === inForce.start ? "" : position, moves: moves.join(" ") };
  const changes = { ...freshGame(), rules, ...game };
  if (link(changes).length > LONGEST_QUERY) throw new Error(TOO_LONG);
  // The computer would at once change the game that was asked for.
  const { computer } = { ...current(), ...changes };
  const next = computer ? await ask("query", { ...rules, ...game }) : null;
  const waits = next?.chooser === computer && next.plies !== 0;
  const open = () => {
    go(waits ? { ...changes, computer: "" } : changes);
    // Name the notation, since the menu may still hold a choice that was made for an earlier text.
    if (reading.notation) showBriefly(`Read as “${menu.selectedOptions[0].text}”.`);
    if (waits) addNotice("The computer waits. To go on against it, choose Play the computer.");
    const { text, actions } = marksReminder();
    if (reading.marks && game.position) addNotice(text, actions);
  };
  return { open, doubts };
}

/**
 * @param {HTMLElement[]} notes
 * @param {Element[]} atFault
 */
function showNotes(notes, atFault = []) {
  notedGame = gameOnPage();
  for (const control of form.elements)
    control.ariaInvalid = atFault.includes(control) ? "true" : null;
  show(byId("paste-notes"), ...notes);
  if (notes.length > 0) form.scrollIntoView({ block: "nearest" });
}

/**
 * A note on how the text was read, with a button that reads it the other way.
 * @param {Doubt} doubt
 */
function doubtNote(doubt) {
  const { cause, option } = doubt;
  const offers = otherReading(doubt, (value) => {
    const marks = value.split(",");
    if (option === "marks") markFields.forEach((input, at) => (input.value = marks[at] ?? ""));
    else field(form, "notation").value = value;
    load();
  });
  return note(sentence(cause), offers);
}

/**
 * @param {string} text
 * @param {import("./messages.js").Actions} actions
 */
function note(text, actions) {
  return html("div", { class: "doubt" }, html("p", {}, text), ...buttonsFor(actions));
}

/** @param {string} text */
async function copy(text) {
  if (!text) return showBriefly("There is nothing to copy yet.");
  copied = text;
  try {
    await navigator.clipboard.writeText(text);
    showBriefly("Copied.");
  } catch {
    // Browsers allow only a local or HTTPS page to use the clipboard.
    box.value = text;
    box.select();
    showNotice("Copy it from the box.");
  }
}

onSubmit("paste-form", load);
box.addEventListener("input", () => showNotes([]));
onClick("copy-position", () => copy(currentGame()?.analysis.position ?? ""));
onClick("copy-game", () => {
  const state = current();
  copy(gameText(state.position, linesOf(state)[state.line] ?? []));
});
onClick("copy-link", async () =>
  copy(link({ rules: ruleParameters(await rulesFor(current().rules)) })),
);
