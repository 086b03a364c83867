import assert from "node:assert/strict";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { Engine } from "outflank";

import { blankPage, launchChromium, midgame, serveFolder } from "./support.js";

const wasmUrl = new URL(import.meta.resolve("outflank/outflank.wasm"));
const wasm = readFileSync(wasmUrl);
const host = await serveFolder();
const browser = await launchChromium();
after(() => browser.close());

/** Opens a page that has `Engine`, and returns it with the list of the files that it asks for from then on. */
async function open(context, origin = host, packageOrigin = origin) {
    const page = await blankPage(browser, origin, packageOrigin);
    context.after(() => page.close());
    const requests = [];
    page.context().on("request", (request) => request.url().startsWith("blob:") || requests.push(request.url().split("/").at(-1)));
    return { page, requests };
}

/** It runs in the browser. Each cancelled search replaces the worker. */
async function cancelThrice(position) {
    const { engine } = globalThis;
    const onProgress = () => engine.cancelAll();
    for (let i = 0; i < 3; ++i) await engine.query({ op: "solve", position }, { onProgress });
    return engine.legal("f5");
}

async function create(page, options) {
    await page.evaluate(async (options) => void (globalThis.engine = await globalThis.Engine.create(options)), options);
}

test("once an engine has started, neither cancelling nor another engine needs the network", async (context) => {
    const { page, requests } = await open(context);
    await create(page, {});
    await page.context().setOffline(true);
    let newWorkers = 0;
    page.on("worker", () => ++newWorkers);
    assert.deepEqual(await page.evaluate(cancelThrice, midgame), ["f4", "d6", "f6"]);
    await create(page, {});
    assert.ok(newWorkers >= 4);
    assert.deepEqual(requests, ["outflank.wasm"]);
});

test("engines share one download, and each hears its progress, though the host compresses it", async (context) => {
    writeFileSync("packed.wasm", gzipSync(wasm, { level: 1 }));
    const elsewhere = await serveFolder({ "content-encoding": "gzip", "access-control-allow-origin": "*" });
    const { page, requests } = await open(context);
    const { first, second, late, thrown } = await page.evaluate(async (wasmUrl) => {
        const hear = async () => {
            const heard = [];
            await globalThis.Engine.create({ wasmUrl, onLoadProgress: (progress) => heard.push(progress) });
            return heard;
        };
        const failing = globalThis.Engine.create({ wasmUrl, onLoadProgress: ({ loaded }) => loaded > 0 && BigInt("x") });
        const [first, second, thrown] = await Promise.all([hear(), hear(), failing.catch((error) => error.name)]);
        return { first, second, thrown, late: await hear() };
    }, `${elsewhere}/packed.wasm`);
    assert.deepEqual(requests, ["packed.wasm"]);
    assert.deepEqual(second, first);
    assert.ok(first.length > 2);
    assert.equal(first[0].loaded, 0);
    assert.ok(first.every(({ loaded, total }, i) => total === wasm.length && (i === 0 || loaded > first[i - 1].loaded)));
    assert.deepEqual([first.at(-1)], late);
    assert.deepEqual(late, [{ loaded: wasm.length, total: wasm.length }]);
    assert.equal(thrown, "SyntaxError");
});

test("the package runs from another origin", async (context) => {
    const { page } = await open(context, host, await serveFolder({ "access-control-allow-origin": "*" }));
    await create(page, {});
    assert.deepEqual(await page.evaluate(cancelThrice, midgame), ["f4", "d6", "f6"]);
});

test("a page that forbids blob: workers gets worker.js, from the package or from workerUrl", async (context) => {
    const strict = await serveFolder({ "content-security-policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" });
    const { page, requests } = await open(context, strict);
    copyFileSync(new URL(import.meta.resolve("outflank/worker.js")), "moved.js");
    for (const [options, file] of [[{}, "worker.js"], [{ workerUrl: "moved.js" }, "moved.js"]]) {
        await create(page, options);
        assert.deepEqual(await page.evaluate(cancelThrice, midgame), ["f4", "d6", "f6"]);
        assert.equal(requests.at(-1), file);
    }
    await assert.rejects(create(page, { workerUrl: "missing.js" }), /its script, missing.js, could not be loaded/);
});

test("a load that fails names the address, and can be tried again", async (context) => {
    const { page } = await open(context);
    await assert.rejects(create(page, { wasmUrl: "missing.wasm" }), /missing.wasm gives status 404/);
    await assert.rejects(create(page, { wasmUrl: "blank.html" }), /blank.html is not WebAssembly/);
    await page.context().setOffline(true);
    await assert.rejects(create(page, {}), /outflank.wasm cannot be fetched/);
    await page.context().setOffline(false);
    await create(page, {});
});

test("Node takes the same options", async () => {
    const heard = [];
    const engine = await Engine.create({ wasmUrl, workerUrl: "unused.js", onLoadProgress: ({ loaded }) => heard.push(loaded) });
    assert.deepEqual(await engine.legal("f5"), ["f4", "d6", "f6"]);
    assert.deepEqual(heard, [0, wasm.length]);
    await assert.rejects(Engine.create({ wasmUrl: "missing.wasm" }), { name: "OutflankError", message: /missing.wasm/ });
});
