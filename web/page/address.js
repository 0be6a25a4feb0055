// The page's URL, and its entries in the browser's history.
//
// Browsers limit how often a page may change its history, and a held key passes that limit. Safari
// and Firefox then throw, and Chromium ignores the call. So the URL is kept here, and the history
// catches up when it can.

const RETRY_MS = 1000;

let url = location.href;
/** Whether the history still lacks an entry for a step. Steps that are refused share one entry. */
let needsEntry = false;
let retry = 0;

export function address() {
  return new URL(url);
}

/**
 * @param {string} target
 * @param {boolean} isStep Whether Back should return to the present URL.
 */
export function setAddress(target, isStep) {
  const { href } = new URL(target, url);
  if (href === url) return;
  url = href;
  needsEntry ||= isStep;
  updateHistory();
}

function updateHistory() {
  clearTimeout(retry);
  try {
    history[needsEntry ? "pushState" : "replaceState"](null, "", url);
  } catch {
    // The test below finds that the call was refused.
  }
  if (location.href === url) needsEntry = false;
  else retry = setTimeout(updateHistory, RETRY_MS);
}

addEventListener("popstate", () => {
  clearTimeout(retry);
  url = location.href;
  needsEntry = false;
});
