// Ignores the second half of a double click, or a held Enter, that would press a different control.

const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PIXELS = 16;

/** @type {{control: Element | null, event: MouseEvent} | null} */
let lastClick = null;

/** @param {Event} event */
function controlOf({ target }) {
  if (!(target instanceof Element)) return null;
  return target.closest("label") ?? target.closest("a, button, input, select, summary, textarea");
}

/**
 * Whether this is the second half of a double click, and the first half put another control under
 * the pointer. Some phones do not count taps in `detail`, so time and place are compared too.
 * @param {MouseEvent} event
 */
function isAccidental(event) {
  if (!lastClick || event.detail === 0 || controlOf(event) === lastClick.control) return false;
  const { clientX, clientY, timeStamp } = lastClick.event;
  const isNear = Math.hypot(event.clientX - clientX, event.clientY - clientY) < DOUBLE_CLICK_PIXELS;
  return isNear && (event.detail > 1 || event.timeStamp - timeStamp < DOUBLE_CLICK_MS);
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {MouseEvent} event */
function onMouseDown(event) {
  if (isAccidental(event)) swallow(event);
}

/** @param {MouseEvent} event */
function onClick(event) {
  if (isAccidental(event)) swallow(event);
  else if (event.detail > 0) lastClick = { control: controlOf(event), event };
}

/**
 * An Enter that is held down would go on to press whatever has the focus next.
 * @param {KeyboardEvent} event
 */
function onKeyDown(event) {
  const isTyping = event.target instanceof HTMLTextAreaElement;
  if (event.repeat && event.key === "Enter" && !isTyping) swallow(event);
}

export function ignoreAccidentalInput() {
  addEventListener("mousedown", onMouseDown, { capture: true });
  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onKeyDown, { capture: true });
}
