// How the example page loads, fits a screen, and answers to the keyboard.
import assert from "node:assert/strict";
import { test } from "node:test";

import { address, devices, newVisitor, visit } from "./page_support.js";
import { endgame } from "./support.js";

for (const [device, { viewport }] of Object.entries(devices)) {
    test(`the board and its buttons fit, and work, on the ${device}`, async (context) => {
        const visitor = await visit(context, "", device);
        const { page } = visitor;
        await visitor.press("#f5", "#d6", "#back");
        assert.equal(await visitor.text("#status"), "Move 1: Black played f5. Black 4, White 1. White to move.");
        await visitor.press("#forward");
        await visitor.settled();
        await visitor.press("#best");
        assert.match((await visitor.moves()).join(), /^1 f5,2 d6,3 c[34]$/);

        await visitor.follow(`#moves=${endgame}&black=${"Long".repeat(20)}`);
        await visitor.settled();
        for (const part of ["header", "#players", "#frame", "nav"]) {
            const { x, y, width, height } = await page.locator(part).boundingBox();
            assert.ok(x >= 0 && y >= 0 && x + width <= viewport.width && y + height <= viewport.height, part);
        }
        const { width, height } = await page.locator("#a1").boundingBox();
        assert.ok(width >= 30 && Math.abs(width - height) < 1, `a square is ${width} by ${height}`);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
    });
}

test("the keyboard plays a game, and keeps its focus", async (context) => {
    const visitor = await visit(context);
    await visitor.page.focus("#theme");
    await visitor.type("Tab");
    assert.equal(await visitor.focus(), "d3");
    await visitor.type("ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown", "Enter");
    assert.equal(await visitor.label("#f5"), "f5 black, last move");
    assert.equal(await visitor.focus(), "f5");
    await visitor.type("ArrowDown", "Space");
    await visitor.type("PageUp");
    assert.deepEqual(await visitor.moves(), ["1 f5", "2 f6"]);
    assert.equal(await visitor.focus(), "f6");

    // A button that has nothing left to do keeps the focus too.
    await visitor.type("Tab", "Enter");
    assert.equal(await visitor.page.getAttribute("#first", "aria-disabled"), "true");
    assert.equal(await visitor.focus(), "first");

    await visitor.page.focus("#moves button");
    await visitor.type("End");
    assert.equal(await visitor.focus(), "2. white f6");
});

test("the arrow keys step through the game after a click on the board", async (context) => {
    const visitor = await visit(context);
    await visitor.press("#f5");
    await visitor.type("ArrowLeft");
    assert.equal(await visitor.text("#status"), "Black 2, White 2. Black to move.");
});

test("discs show their move numbers, and the browser remembers that and the theme", async (context) => {
    const visitor = await visit(context, "#moves=f5d6");
    const { page } = visitor;
    const number = (square) => page.$eval(`${square} .disc`, (disc) => getComputedStyle(disc, "::after").content);
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    assert.deepEqual([await number("#f5"), await number("#d6")], ["none", '"2"']);
    const light = await background();
    await visitor.press("#numbers", "#theme");
    await visitor.reload();
    assert.equal(await number("#f5"), '"1"');
    assert.notEqual(await background(), light);
});

test("the download shows its progress", async (context) => {
    const visitor = await newVisitor(context);
    const { page } = visitor;
    // The first megabyte arrives, and the rest waits for `resume`.
    await page.addInitScript(() => {
        const resumed = new Promise((resolve) => (globalThis.resume = resolve));
        const fetchWhole = fetch;
        globalThis.fetch = async (url) => {
            const bytes = new Uint8Array(await (await fetchWhole(url)).arrayBuffer());
            const start = async (stream) => {
                stream.enqueue(bytes.subarray(0, 1e6));
                await resumed;
                stream.enqueue(bytes.subarray(1e6));
                stream.close();
            };
            return new Response(new ReadableStream({ start }));
        };
    });
    await page.goto(address, { waitUntil: "commit" });
    await page.getByText(/^1\.0 of \d+\.\d MB$/).waitFor();
    const share = await page.$eval("#progress", (bar) => bar.position);
    assert.ok(share > 0 && share < 0.2, `the bar is at ${share}`);
    await page.evaluate(() => globalThis.resume());
    await visitor.ready();
    assert.ok(await page.isHidden("#loading"));
});

test("a host that lacks outflank.wasm is told of it", async (context) => {
    const { page } = await newVisitor(context);
    // The page throws here, for the developer's console.
    page.removeAllListeners("pageerror");
    await page.route("**/outflank.wasm", (route) => route.fulfill({ status: 404 }));
    await page.goto(address);
    assert.match(await page.getByText("did not start").textContent(), /outflank.wasm gives status 404/);
});
