import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";

import { launchChromium, midgame, program, serveFolder, source, tools } from "./support.js";

const bundlers = createRequire(join(source, "bindings/javascript/bundlers/package.json"));
const esbuild = tools("esbuild");
const host = await serveFolder();
const browser = await launchChromium();
after(() => browser.close());

const [{ moves: expected }] = program(["hint", "--position", midgame, "--depth", "6"]);

const plainApp = `
    import { Engine } from "outflank";
    globalThis.starting = Engine.create();`;

const appThatNamesTheFile = `
    import { Engine } from "outflank";
    import wasmUrl from "outflank/outflank.wasm";
    globalThis.starting = Engine.create({ wasmUrl });`;

/** Writes a project whose page runs `script`, and returns its folder. */
function writeApp(name, code, script = '<script type="module" src="./main.js"></script>') {
    const folder = resolve("apps", name);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "main.js"), code);
    writeFileSync(join(folder, "index.html"), `<!doctype html><link rel="icon" href="data:,">${script}`);
    return folder;
}

async function open(context, address) {
    const page = await browser.newPage();
    context.after(() => page.close());
    await page.goto(address);
    await page.waitForFunction(() => "starting" in globalThis);
    return page;
}

/** The app's engine must start with no failed request. Offline, it must then survive a cancelled search. */
async function checkApp(context, address) {
    const page = await open(context, address);
    await page.evaluate(async () => void (await globalThis.starting));
    const statuses = await page.evaluate(() => performance.getEntriesByType("resource").map((entry) => entry.responseStatus));
    assert.deepEqual(statuses.filter((status) => status >= 400), []);
    await page.context().setOffline(true);
    const hints = await page.evaluate(async (position) => {
        const engine = await globalThis.starting;
        await engine.solve(position, { onProgress: () => engine.cancelAll() });
        return engine.hint(position, { depth: 6 });
    }, midgame);
    assert.deepEqual(hints, expected);
}

for (const name of ["vite7", "vite8"]) {
    const vite = await import(pathToFileURL(bundlers.resolve(name)));
    const config = { root: writeApp(name, plainApp), configFile: false, logLevel: "warn" };

    test(`the development server of Vite ${vite.version}`, async (context) => {
        const cacheDir = resolve("node_modules", `.${name}`);
        const server = await vite.createServer({ ...config, cacheDir, server: { host: "127.0.0.1", port: 0 } });
        context.after(() => server.close());
        await server.listen();
        await checkApp(context, server.resolvedUrls.local[0]);
        assert.ok(existsSync(join(cacheDir, "deps/outflank.js")), "Vite has moved the package, as it does by default");
    });

    test(`a build by Vite ${vite.version}`, async (context) => {
        await vite.build({ ...config, base: `/apps/${name}/dist/` });
        await checkApp(context, `${host}/apps/${name}/dist/index.html`);
    });
}

for (const mode of ["development", "production"]) {
    test(`a ${mode} build by webpack`, async (context) => {
        const folder = writeApp(`webpack-${mode}`, plainApp, '<script src="dist/main.js"></script>');
        const config = { mode, context: folder, entry: "./main.js", output: { path: join(folder, "dist") }, performance: false };
        const { errors, warnings } = (await promisify(bundlers("webpack"))(config)).toJson("errors-warnings");
        assert.deepEqual([...errors, ...warnings], []);
        await checkApp(context, `${host}/apps/webpack-${mode}/index.html`);
    });
}

function bundle(folder, options) {
    return esbuild.build({ absWorkingDir: folder, entryPoints: ["main.js"], bundle: true, outdir: "dist", ...options });
}

for (const [format, script] of [
    ["esm", '<script type="module" src="dist/main.js"></script>'],
    ["iife", '<script src="dist/main.js"></script>'],
]) {
    test(`a build by esbuild as ${format}, with its file loader`, async (context) => {
        const folder = writeApp(`esbuild-${format}`, appThatNamesTheFile, script);
        const { warnings } = await bundle(folder, { format, loader: { ".wasm": "file" }, publicPath: "dist" });
        assert.deepEqual(warnings, []);
        await checkApp(context, `${host}/apps/esbuild-${format}/index.html`);
    });

    test(`a build by esbuild as ${format} that lacks the file is told of wasmUrl`, async (context) => {
        await bundle(writeApp(`lacking-${format}`, plainApp, script), { format });
        const page = await open(context, `${host}/apps/lacking-${format}/index.html`);
        await assert.rejects(page.evaluate(() => globalThis.starting), /cannot load the engine: .* wasmUrl/);
    });
}

test("a build by esbuild, with the package's files copied beside it", async (context) => {
    const folder = writeApp("esbuild-copied", plainApp, '<script type="module" src="dist/main.js"></script>');
    await bundle(folder, { format: "esm" });
    cpSync("node_modules/outflank/dist/outflank", join(folder, "dist/outflank"), { recursive: true });
    await checkApp(context, `${host}/apps/esbuild-copied/index.html`);
});

test("a build by esbuild for Node", async () => {
    const folder = writeApp("esbuild-node", `
        import { Engine } from "outflank";
        Engine.create({ wasmUrl: "engine.wasm" })
            .then((engine) => engine.hint("${midgame}", { depth: 6 }))
            .then((hints) => console.log(JSON.stringify(hints)));`);
    await bundle(folder, { platform: "node", outExtension: { ".js": ".cjs" } });
    copyFileSync(new URL(import.meta.resolve("outflank/outflank.wasm")), join(folder, "engine.wasm"));
    assert.deepEqual(JSON.parse(execFileSync(process.execPath, ["dist/main.cjs"], { cwd: folder })), expected);
});
