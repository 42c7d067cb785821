import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", ".venv/", "**/test-results/", "crates/viewer/bundle/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-nested-ternary": "error",
      "no-sequences": ["error", { allowInParentheses: false }],
      "no-void": "error",
      "max-lines": ["error", 400],
      // Users' text must stay text, so nothing here turns a string into markup.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["crates/{contest,viewer,web}/**"], languageOptions: { globals: globals.browser } },
  { ignores: ["crates/{contest,viewer,web}/**"], languageOptions: { globals: globals.node } },
  { files: ["browser-tests/**"], languageOptions: { globals: globals.browser } },
];
