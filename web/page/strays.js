// Stops input that was meant for something which has since gone.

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
 * Whether the first half of a double click or tap put another control under the second. Phones do
 * not all count their taps, so this goes by time and place.
 * @param {MouseEvent} event
 */
function isStray(event) {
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

export function stopStrayInput() {
  const first = { capture: true };
  addEventListener("mousedown", (event) => isStray(event) && swallow(event), first);
  addEventListener(
    "click",
    (event) => {
      if (isStray(event)) swallow(event);
      else if (event.detail > 0) lastClick = { control: controlOf(event), event };
    },
    first,
  );
  // An Enter that is held down would go on to press whatever has the focus next.
  addEventListener(
    "keydown",
    (event) =>
      event.repeat &&
      event.key === "Enter" &&
      !(event.target instanceof HTMLTextAreaElement) &&
      swallow(event),
    first,
  );
}
