import js from "@eslint/js";
import globals from "globals";

const banned = (message, ...selectors) => selectors.map((selector) => ({ selector, message }));

const MARKUP = banned(
  "Users' text must stay text: build nodes, not markup.",
  "MemberExpression[property.name=/^(innerHTML|outerHTML|insertAdjacentHTML|setHTMLUnsafe)$/]",
);

const UNBUNDLED = banned(
  "citegraph/outputs/offline_page.py takes only named imports and exported functions, classes and constants.",
  "ImportDefaultSpecifier",
  "ImportNamespaceSpecifier",
  "ImportExpression",
  "ExportDefaultDeclaration",
  "ExportAllDeclaration",
  "ExportSpecifier",
  "ExportNamedDeclaration > VariableDeclaration:matches([kind!='const'], [declarations.length>1])",
);

export default [
  { ignores: ["citegraph/server/page/vendor/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-syntax": ["error", ...MARKUP],
    },
  },
  {
    files: ["citegraph/outputs/**/*.js"],
    languageOptions: { globals: { vis: "readonly" } },
    rules: { "no-restricted-syntax": ["error", ...MARKUP, ...UNBUNDLED] },
  },
  { files: ["scripts/*.js", "tests/**/*.js"], languageOptions: { globals: globals.node } },
];
