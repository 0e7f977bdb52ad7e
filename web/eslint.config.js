import js from "@eslint/js";
import globals from "globals";

const MARKUP_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "createContextualFragment"];

export default [
  { ignores: ["test-results/", "playwright-report/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["public/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...MARKUP_SINKS.map((property) => ({ property, message: "Build elements with dom.js: names stay text." })),
        ...["subtle", "randomUUID"].map((property) => ({ property, message: "Missing over plain http." })),
      ],
    },
  },
  // Tests run in Node, and hand some of their functions to the browser.
  { files: ["*.js", "tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
