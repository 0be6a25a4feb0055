// Pasting a position, a game or a link in, and copying one out.

import { ask, Refusal } from "./api.js";
import { byId, field, html, onClick, onSubmit, sentence, show } from "./dom.js";
import { rereadings } from "./doubts.js";
import { checkLink, linkTo, ruleParameters, stateOf } from "./link.js";
import { buttonsFor, showBriefly, showNotice } from "./messages.js";
import { movesOf } from "./notation.js";
import { rulesFor } from "./rules.js";
import { revealTable } from "./scrolling.js";
import { current, freshGame, go, link, visit, watch } from "./state.js";

/** @import {Doubt} from "./replies.js" */

/** With or without its scheme and host. */
const LINK = /^(?:https?:\/\/[^\s?]+|[^\s?]*(\?[^#\n]*=[^#\n]*)(?:#\S*)?)$/;
/** In a line of a message, or in brackets or quotes. One in a game's comment is not meant. */
const QUOTED_LINK = /^[^#\n]*[\s<("“](https?:\/\/[^\s?]+\?[^\s>)"”]+)[^\n]*$/;
/** The end of a sentence. A board or a drawn goal may end in a dot of its own. */
const PUNCTUATION = /(=(?:(?!%2F)[^&/])*?|\+[br])[.,;!?]+$/i;

const form = byId("paste-form", HTMLFormElement);
const box = byId("paste", HTMLTextAreaElement);
const markFields = ["black", "red", "empty"].map((name) => field(form, name));

/** What was last copied. It is in the page's own notation, whatever the form says. */
let copied = "";

async function load() {
  const isCurrent = watch();
  try {
    const text = box.value.trim();
    const linked = (text.match(QUOTED_LINK)?.[1] ?? text).match(LINK);
    const { open, doubts = [] } = await (linked
      ? readLink((linked[1] ?? "").replace(PUNCTUATION, "$1"))
      : readText());
    if (!isCurrent()) return;
    report(doubts.map(doubtNote));
    open();
    if (doubts.length === 0) revealTable();
  } catch (error) {
    if (!isCurrent()) return;
    const option = error instanceof Refusal ? error.report.option : null;
    const controls =
      option === "marks" ? markFields : option === "notation" ? [field(form, "notation")] : [box];
    report([html("p", { class: "problem" }, sentence(error))], controls);
  }
}

/** @param {string} search */
async function readLink(search) {
  const [ignored, state] = [checkLink(search), stateOf(search)];
  const { position, moves, reading } = state;
  // A link that does not work must not take the game's place.
  const home = linkTo(stateOf(""));
  if (linkTo(state) === home && !box.value.includes(home))
    throw new Error("this link holds no rules and no game");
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
  const [rules, menu] = [ruleParameters(inForce), byId("notation", HTMLSelectElement)];
  const marks = markFields
    .map(({ value }) => value.trim())
    .join(",")
    .replace(/,+$/, "");
  const reading = box.value.trim() === copied ? {} : { notation: menu.value, marks };
  const { position, moves, doubts } = await ask("read", { ...rules, text: box.value, ...reading });
  const game = { position: position === inForce.start ? "" : position, moves: moves.join(" ") };
  const open = () => {
    go({ ...freshGame(), rules, ...game });
    // The menu keeps its choice, which may have been made for an earlier text.
    if (reading.notation) showBriefly(`Read as “${menu.selectedOptions[0].text}”.`);
  };
  return { open, doubts };
}

/**
 * @param {HTMLElement[]} notes
 * @param {Element[]} atFault
 */
function report(notes, atFault = []) {
  for (const control of form.elements)
    control.ariaInvalid = atFault.includes(control) ? "true" : null;
  show(byId("paste-notes"), ...notes);
  if (notes.length > 0) form.scrollIntoView({ block: "nearest" });
}

/**
 * How the text was read, with a button that reads it the other way.
 * @param {Doubt} doubt
 */
function doubtNote(doubt) {
  const { cause, option } = doubt;
  const offers = rereadings(doubt, (value) => {
    const marks = value.split(",");
    if (option === "marks") markFields.forEach((input, at) => (input.value = marks[at] ?? ""));
    else field(form, "notation").value = value;
    load();
  });
  return html("div", { class: "doubt" }, html("p", {}, sentence(cause)), ...buttonsFor(offers));
}

/** @param {string} text */
async function copy(text) {
  if (!text) return showBriefly("There is nothing to copy yet.");
  copied = text;
  try {
    await navigator.clipboard.writeText(text);
    showBriefly("Copied.");
  } catch {
    // Browsers keep the clipboard from pages that are not local or secure.
    box.value = text;
    box.select();
    showNotice("Copy it from the box.");
  }
}

onSubmit("paste-form", load);
box.addEventListener("input", () => report([]));
onClick("copy-position", () => copy(byId("position-text").textContent));
onClick("copy-game", () => {
  const { position, moves, ply } = current();
  copy([position, ...movesOf(moves).slice(0, ply ?? Infinity)].join(" ").trim());
});
onClick("copy-link", async () =>
  copy(link({ rules: ruleParameters(await rulesFor(current().rules)) })),
);
