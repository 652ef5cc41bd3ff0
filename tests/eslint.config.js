import js from "@eslint/js";
import globals from "globals";

// ESLint is run from the top of the project.
export default [
  { ignores: ["tests/test-results"] },
  js.configs.recommended,
  { files: ["static/guard.js", "static/boot.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["static/start-worker.js"], languageOptions: { sourceType: "script", globals: globals.worker } },
  { files: ["static/service-worker.js"], languageOptions: { sourceType: "script", globals: globals.serviceworker } },
  { files: ["static/editor/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["static/editor/build.js"], languageOptions: { globals: globals.node } },
  // Parts of these run in the page.
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
