import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
    js.configs.recommended,
    {
        files: ["src/*.ts", "wasm/*.{js,ts}", "example/*.js", "benchmark.js", "embed.js"],
        extends: [typescript.configs.strictTypeChecked],
        languageOptions: { parserOptions: { projectService: true } },
        rules: {
            // The type checker finds undefined names.
            "no-undef": "off",
            "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
        },
    },
    // Tests run in Node, and send some of their functions to the browser.
    { files: ["test/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
);
