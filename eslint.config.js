import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  { ignores: ["themes/*.js", "themes/*/assets/", "themes/minified/"] },
  // The engine needs no browser, so it may use none of a browser's names.
  {
    files: ["themes/scripts/*/*.js"],
    ignores: ["themes/scripts/engine/!(main).js"],
    languageOptions: { globals: globals.browser },
  },
  { files: ["themes/scripts/*.js", "**/*.test.js"], languageOptions: { globals: globals.node } },
  // Tests and benchmarks hand functions to the browser.
  {
    files: ["tests/**", "benches/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
