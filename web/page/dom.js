// Helpers for elements and their text. Text only ever becomes text nodes, never markup.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string | null | false} Child */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes Those that are false or missing are left out.
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  show(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces what an element holds.
 * @param {Element} element
 * @param {...Child} children
 */
export function show(element, ...children) {
  element.replaceChildren(...children.filter((child) => child !== null && child !== false));
}

/**
 * @param {Attributes} attributes
 * @param {() => unknown} onClick
 * @param {...Child} children
 */
export function button(attributes, onClick, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`the page has no #${id}`);
  return /** @type {T} */ (element);
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  byId(id).addEventListener("click", () => byId(id).ariaDisabled || action());
}

/**
 * Turns a button of `onClick` on or off. Unlike one that is `disabled`, it keeps the focus.
 * @param {string} id
 * @param {unknown} isEnabled
 */
export function enable(id, isEnabled) {
  byId(id).ariaDisabled = isEnabled ? null : "true";
}

/**
 * @param {string} id
 * @param {(event: SubmitEvent) => unknown} action
 */
export function onSubmit(id, action) {
  byId(id, HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    action(event);
  });
}

/**
 * A form's control, or its group of radio buttons, by name.
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export function field(form, name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}

/** @param {string} text */
export function capitalised(text) {
  return text.replace(/^./, (first) => first.toUpperCase());
}

/**
 * Capitalises a message, and ends it with a full stop.
 * @param {unknown} message A text or an error.
 */
export function sentence(message) {
  const text = message instanceof Error ? message.message : String(message);
  return capitalised(text).replace(/[^.?]$/, "$&.");
}

/**
 * `1 ply`, `13 plies`.
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
export function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}
