// Pasting a position, a game or a link in, and copying one out.

import { ask, Refusal } from "./api.js";
import { byId, field, html, onClick, onSubmit, sentence, show } from "./dom.js";
import { otherReading } from "./doubts.js";
import { currentGame } from "./game.js";
import { LONGEST_QUERY, TOO_LONG } from "./limits.js";
import { movesShown } from "./lines.js";
import { checkLink, linkTo, ruleParameters, stateOf } from "./link.js";
import { addNotice, buttonsFor, showBriefly, showNotice } from "./messages.js";
import { gameText } from "./notation.js";
import { rulesFor } from "./rules.js";
import { scrollToBoard } from "./scrolling.js";
import { current, freshGame, go, link, visit, watch } from "./state.js";

/** @import {Doubt} from "./replies.js" */

/** A link, with or without its scheme and host. The group is its query. */
const LINK = /^(?:https?:\/\/[^\s?]+|[^\s?]*(\?[^#\n]*=[^#\n]*)(?:#\S*)?)$/;
/** A link within a line of text, or in brackets or quotes, but not in a game's `#` comment. */
const QUOTED_LINK = /^[^#\n]*[\s<("“](https?:\/\/[^\s?]+\?[^\s>)"”]+)[^\n]*$/;
/** A sentence's punctuation after a link. It spares the dots that end a board or a drawn goal. */
const PUNCTUATION = /(=(?:(?!%2F)[^&/])*?|\+[br])[.,;!?]+$/i;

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

function gameOnPage() {
  const { position, moves } = current();
  return gameText(position, [moves]);
}

/** Clears the notes on a pasted text, once the page has left the game that they came with. */
export function clearOldNotes() {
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
  const isCurrent = watch();
  try {
    const text = box.value.trim();
    const linked = (text.match(QUOTED_LINK)?.[1] ?? text).match(LINK);
    const search = (linked?.[1] ?? "").replace(PUNCTUATION, "$1");
    const { open, doubts = [] } = await (linked ? readLink(search) : readText());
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
  const ignored = checkLink(search);
  const state = stateOf(search);
  const { position, moves, reading } = state;
  const home = linkTo(stateOf(""));
  if (linkTo(state) === home && !box.value.includes(home))
    throw new Error("this link holds no rules and no game");
  // This throws if the engine refuses the link, before the link can replace the game.
  await ask("query", { ...state.rules, position, moves, ...reading });
  const open = () => {
    visit(linkTo(state));
    showNotice(ignored);
  };
  return { open, doubts: [] };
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
  const open = () => {
    go(changes);
    // Name the notation, since the menu may still hold a choice that was made for an earlier text.
    if (reading.notation) showBriefly(`Read as “${menu.selectedOptions[0].text}”.`);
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
onClick("copy-game", () => copy(gameText(current().position, movesShown(current()))));
onClick("copy-link", async () =>
  copy(link({ rules: ruleParameters(await rulesFor(current().rules)) })),
);
