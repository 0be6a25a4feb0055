import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist"] },
  js.configs.recommended,
  {
    files: ["page/*.js", "static/*.js"],
    languageOptions: { globals: globals.browser },
    // `build` and `bundle` work line by line, and would silently change what these forms mean.
    rules: {
      "one-var": ["error", { const: "never" }],
      "no-restricted-syntax": ["error", "TemplateElement[value.raw=/\\n/]"],
    },
  },
  {
    files: ["tests/**/*.js", "bench.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
