// Gives the focus a new place when its element is removed, hidden or disabled. Otherwise the
// browser would send a user of the keyboard or a screen reader back to the top of the page.

/** Where the focus goes if its list cannot take it: the first of these that can. */
const HOMES = ["dialog[open] button", "main .focus-home", "#problem button", "#open-rules"];

/**
 * The element that last had the focus, and the list of moves that it was in. The list is noted at
 * once, since an element that has been removed no longer has ancestors.
 * @type {{element: Element, list: string | undefined} | null}
 */
let last = null;

/** @param {Element} element */
function isUsable(element) {
  const isOut = element.closest(":disabled, details:not([open]) > :not(summary)");
  return !isOut && element.getClientRects().length > 0;
}

function restoreFocus() {
  if (!last || isUsable(last.element)) return;
  const inList = last.list ? [`#${last.list} [aria-current]`, `#${last.list} .chips button`] : [];
  const places = [...inList, ...HOMES].flatMap((place) => [...document.querySelectorAll(place)]);
  const place = places.find(isUsable);
  if (place instanceof HTMLElement) place.focus({ preventScroll: true });
}

export function keepFocus() {
  addEventListener("focusin", ({ target }) => {
    if (target instanceof Element)
      last = { element: target, list: target.closest("#history, #moves")?.id };
  });
  new MutationObserver(restoreFocus).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["hidden", "disabled", "open"],
  });
}
