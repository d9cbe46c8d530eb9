import js from "@eslint/js";
import globals from "globals";

const AS_MARKUP = "/^(innerHTML|outerHTML|insertAdjacentHTML)$/";

export default [
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-syntax": [
        "error",
        { selector: `Identifier[name=${AS_MARKUP}]`, message: "Names and chat are only ever text." },
      ],
    },
  },
];
