// Tells an old browser that it is too old. This module imports nothing and keeps to old syntax, so
// that it runs even where the rest of the page cannot.

// Each browser gained one of these last: ranges in media queries came in Safari 16.4, together with
// the vector instructions that the engine needs; `toSorted` in Chrome 110; `:has` in Firefox 121.
const isRecent =
  matchMedia("(width >= 0px)").matches && "toSorted" in [] && CSS.supports("selector(:has(a))");

if (!isRecent) {
  for (const message of document.querySelectorAll("#too-old, #unloaded"))
    message.toggleAttribute("hidden");
}
