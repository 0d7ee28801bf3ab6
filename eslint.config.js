import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["*/", "!lbfast/", "!tests/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["lbfast/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
