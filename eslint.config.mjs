import { createRequire } from "node:module";

// `scripts/setup lint` installs ESLint there.
const require = createRequire(new URL(".deps/eslint/", import.meta.url));

export default [
    require("@eslint/js").configs.recommended,
    {
        languageOptions: { globals: { console: "readonly", process: "readonly", URL: "readonly" } },
        rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
    },
];
