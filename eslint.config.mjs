import { createRequire } from "node:module";

// `scripts/setup lint` installs ESLint there.
const require = createRequire(new URL(".deps/eslint/", import.meta.url));
const globals = require("globals");
const typescript = require("typescript-eslint");

export default [
    require("@eslint/js").configs.recommended,
    {
        // The tests of the npm package have parts that run in a page.
        languageOptions: { globals: { ...globals.node, ...globals.browser } },
        rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
    },
    ...typescript.config({
        files: ["**/*.ts"],
        extends: typescript.configs.recommended,
        rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
    }),
];
