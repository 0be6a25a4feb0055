import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist"] },
  js.configs.recommended,
  {
    files: ["page/*.js", "static/*.js"],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ["tests/**/*.js", "bench.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
