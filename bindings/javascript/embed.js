// node embed.js WASM_FOLDER DIST: adds Emscripten's output and the workers' scripts to the package's folder dist/.
import { copyFileSync, chmodSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

const [wasmFolder, dist] = process.argv.slice(2);
if (wasmFolder === undefined || dist === undefined) throw new Error("usage: node embed.js WASM_FOLDER DIST");
const emscriptenModule = resolve(wasmFolder, "outflank.js");

/** A worker and all that it imports, as one classic script. @param {"browser" | "node"} platform */
async function workerScript(platform) {
    const { outputFiles } = await build({
        entryPoints: [fileURLToPath(new URL(`src/${platform}_worker.ts`, import.meta.url))],
        platform,
        bundle: true,
        minify: true,
        format: "iife",
        target: "es2022",
        write: false,
        // Emscripten uses its own address only to find outflank.wasm, which a worker is given already compiled.
        define: { "import.meta.url": '""' },
        plugins: [{
            name: "emscripten",
            setup: (builder) => {
                builder.onResolve({ filter: /^\.\/outflank\.js$/ }, () => ({ path: emscriptenModule }));
            },
        }],
    });
    return outputFiles.map(({ text }) => text).join("");
}

// src/browser.ts says why this folder has the package's name.
const files = join(dist, "outflank");
const wasm = join(files, "outflank.wasm");
mkdirSync(files, { recursive: true });
copyFileSync(join(wasmFolder, "outflank.wasm"), wasm);
chmodSync(wasm, 0o644);

const embedded = {
    wasmBytes: statSync(wasm).size,
    browserWorker: await workerScript("browser"),
    nodeWorker: await workerScript("node"),
};
writeFileSync(join(files, "worker.js"), embedded.browserWorker);
writeFileSync(
    join(dist, "embedded.js"),
    Object.entries(embedded).map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};\n`).join(""),
);
