import assert from "node:assert/strict";
import { after, test } from "node:test";

import { beforePass, endgame, launchChromium, program, serveFolder, wipeOut } from "./support.js";

const address = `${await serveFolder()}/node_modules/outflank/example/index.html`;
const browser = await launchChromium();
after(() => browser.close());

const settled = (page) => page.waitForSelector('#board[aria-busy="false"]');
const status = (page) => page.textContent("#status");
const values = (page) => page.$$eval("#board button:enabled", (cells) => cells.map((cell) => `${cell.id} ${cell.textContent}`));
const graphPoints = (page) => page.locator("#graph circle").count();

const devices = {
    click: { viewport: { width: 1100, height: 750 } },
    tap: { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true },
};

/** Opens the page, and returns a way to press its parts and wait for the values. */
async function open(context, gesture) {
    const page = await browser.newPage(devices[gesture]);
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    context.after(async () => {
        await page.close();
        assert.deepEqual(errors, []);
    });
    await page.goto(address);
    await settled(page);
    const press = async (selector, options) => {
        await page[gesture](selector, options);
        await settled(page);
    };
    const paste = async (text) => {
        await page.fill("#game", text);
        await press("#analyze");
    };
    return { page, press, paste };
}

for (const gesture of Object.keys(devices)) {
    test(`playing and stepping by ${gesture}`, async (context) => {
        const { page, press } = await open(context, gesture);
        for (const square of ["#f5", "#d6"]) await press(square);
        assert.equal(await status(page), "Black 3, White 3. Black to move.");
        assert.equal(await graphPoints(page), 3);
        await press("#back");
        assert.equal(await status(page), "Black 4, White 1. White to move.");
        await press("#forward");
        assert.equal(await page.getAttribute("#d6", "aria-label"), "d6 white");
        const best = await page.getAttribute("#board .best >> nth=0", "id");
        await press("#best");
        assert.equal(await page.getAttribute(".played", "id"), best);
        await press("#first");
        await press("#e6");
        assert.ok(await page.isDisabled("#forward"));
        await press("#new");
        assert.equal(await graphPoints(page), 1);
    });

    test(`a pasted game has a graph and the program's values, by ${gesture}`, async (context) => {
        const { page, press, paste } = await open(context, gesture);
        await paste(` ${endgame.toUpperCase()}\n`);
        assert.equal(await graphPoints(page), 45);
        const signed = (score) => (score > 0 ? `+${score}` : `${score}`.replace("-", "−"));
        const { moves } = program(["solve", "--position", endgame, "--moves", "all"])[0];
        assert.deepEqual((await values(page)).sort(), moves.map(({ move, score }) => `${move} ${signed(score)}`).sort());
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), devices[gesture].viewport.width);
        await press("#graph", { position: { x: 4, y: 40 } });
        assert.equal(await status(page), "Black 2, White 2. Black to move.");
    });
}

test("a bad paste says what is wrong, and keeps the game", async (context) => {
    const { page, press, paste } = await open(context, "click");
    await press("#f5");
    for (const [text, cause] of [["f5d6d4", /move 3, d4: the square is occupied/], [" ", /empty/], ["<b>hello</b>", /cannot be read/]]) {
        await paste(text);
        assert.match(await page.textContent("#problem"), cause);
        assert.equal(await status(page), "Black 4, White 1. White to move.");
    }
    await paste('[Black "<b>Ann</b>"]\n[White "Bo"]\n\n1. F5 D6\n');
    assert.equal(await page.textContent("#problem"), "");
    assert.match(await page.textContent("#summary"), /^<b>Ann<\/b> lost/);
});

test("a pass is made for the player, and the end of the game is announced", async (context) => {
    const { page, press, paste } = await open(context, "click");
    await paste(beforePass);
    assert.match(await status(page), /White to move after a pass/);
    await press("#e3");
    assert.equal(await page.getAttribute("#e3", "data-disc"), "O");
    await paste(wipeOut);
    assert.equal(await status(page), "Black 13, White 0. Black wins by 64.");
    assert.deepEqual(await values(page), []);
});

test("stepping faster than the searches ends on the right position", async (context) => {
    const { page, paste } = await open(context, "click");
    await paste(endgame);
    for (let i = 0; i < 43; ++i) await page.keyboard.press("ArrowLeft");
    await settled(page);
    assert.deepEqual((await values(page)).map((value) => value.replace(/ [+−]?\d+\.\d$/, "")), ["f4", "d6", "f6"]);
    assert.equal(await page.textContent("#problem"), "");
});

for (const [file, cause] of [["outflank.wasm", /outflank.wasm gives status 404/], ["browser_worker.js", /could not be loaded/]]) {
    test(`a host that lacks ${file} is told of it`, async (context) => {
        const site = await browser.newContext();
        context.after(() => site.close());
        await site.route(`**/${file}`, (route) => route.fulfill({ status: 404 }));
        const page = await site.newPage();
        await page.goto(address);
        assert.match(await page.getByText("did not start").textContent(), cause);
    });
}
