const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.serviceworker } } },
  { files: ["**/boot.js"], languageOptions: { ecmaVersion: 5, sourceType: "script", globals: { Uint8Array: "readonly" } }, rules: { "no-unused-vars": ["error", { caughtErrors: "none" }] } },
];
