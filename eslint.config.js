import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["target", "test-results", "**/openapi.d.ts"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["web/**", "crates/games/*/web/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Build elements with lib/dom.js, so that users' text stays text.",
        })),
      ],
    },
  },
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["examples/*.ts", "benches/**/*.ts"] })),
  { files: ["tests/**", "release/**", "*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["benches/**"], languageOptions: { globals: globals.node } },
  { files: ["benches/peers/**/*.js"], languageOptions: { sourceType: "commonjs" } },
];
