// How the example page takes a game in, keeps it, and gives it out.
import assert from "node:assert/strict";
import { test } from "node:test";

import { address, visit } from "./page_support.js";
import { beforePass, endgame, wipeOut } from "./support.js";

test("a paste with no game in it says so, and keeps the game", async (context) => {
    const visitor = await visit(context, "#moves=f5");
    for (const [text, cause] of [
        ["#othello great game today", /is a comment/],
        ["#othello e6 was a blunder", /is a comment/],
        ["; hello", /is a comment/],
        ['[Event "Club night"]\n[Black "Ann"]\n[White "Bo"]\n', /no moves/],
        ["f5d6d4", /move 3, d4: the square is occupied/],
        ["#1 f5d6d4", /move 3, d4: the square is occupied/],
        [" ", /empty/],
        ["<b>hello</b>", /cannot be read/],
    ]) {
        await visitor.paste(text);
        assert.match(await visitor.text("#paste-problem"), cause, text);
        assert.ok(await visitor.page.isVisible("#paste-problem"));
        assert.deepEqual(await visitor.moves(), ["1 f5"]);
    }
});

test("a paste may have a number, a comment, names or a board", async (context) => {
    const visitor = await visit(context);
    for (const text of ["#1 f5d6c3", "#12: F5 D6\nC3", "#1\nf5d6c3", "# Club night\nf5d6c3", "#2 Final f5 d6 c3"]) {
        await visitor.follow("#moves=e6");
        await visitor.paste(text);
        assert.deepEqual(await visitor.moves(), ["1 f5", "2 d6", "3 c3"], text);
    }

    await visitor.paste('[Black "<b>Ann</b> & #1"]\n[White "Bo"]\n\n1. F5 D6\n');
    await visitor.reload();
    assert.equal(await visitor.text("#black-name"), "<b>Ann</b> & #1");

    const board = `XO${"-".repeat(6)}XO${"-".repeat(54)} X`;
    await visitor.paste(board);
    await visitor.press("#c1");
    await visitor.follow(`${await visitor.hash()}&white=Bo`);
    assert.match(await visitor.text("#status"), /^Move 1: Black played c1\. White had to pass\. Black 4, White 1\./);
});

test("an arrow key does not drop a paste that is being read or reviewed", async (context) => {
    const visitor = await visit(context);
    // Both events happen before the engine can answer.
    await visitor.page.evaluate((game) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", game);
        document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft" }));
    }, endgame);
    await visitor.ready();
    assert.match(await visitor.text("#status"), /^Move 43: Black played h2\./);
    await visitor.type("ArrowRight");
    await visitor.settled();
    assert.equal((await visitor.moves()).length, 44);
    assert.equal((await visitor.points()).length, 45);
});

test("a trial move is a side line, and the move that was played stays marked", async (context) => {
    const visitor = await visit(context);
    const game = ["1 f5", "2 d6", "3 c3", "4 d3"];
    await visitor.paste("f5d6c3d3");
    await visitor.press("#moves > button >> nth=0");
    assert.match(await visitor.label("#board .next"), /^d6 legal.*played next$/);
    await visitor.press("#f6", "#e6");
    assert.deepEqual(await visitor.moves(), game);
    assert.deepEqual(await visitor.moves(".side-line"), ["2 f6", "3 e6"]);
    await visitor.press("#back", "#back");
    assert.equal(await visitor.page.getAttribute("#board .next", "id"), "d6");
    await visitor.press("#last");
    assert.match(await visitor.text("#status"), /^Move 4: White played d3\./);

    await visitor.press(".side-line button >> nth=1", "#promote");
    assert.deepEqual(await visitor.moves(), ["1 f5", "2 f6", "3 e6"]);
    assert.deepEqual(await visitor.moves(".side-line"), game.slice(1));
    await visitor.press(".side-line button >> nth=1", "#delete");
    assert.equal(await visitor.hash(), "#v=1&moves=f5f6e6&at=1");
});

test("a reload keeps the game, its side lines and the place, and Back undoes a paste", async (context) => {
    const visitor = await visit(context);
    await visitor.press("#f5", "#d6", "#c3", "#back", "#back", "#f6", "#e6", "#back");
    assert.equal(await visitor.hash(), "#v=1&moves=f5d6(f6e6)c3&at=3");
    const check = async () => {
        assert.deepEqual(await visitor.moves(), ["1 f5", "2 d6", "3 c3"]);
        assert.deepEqual(await visitor.moves(".side-line"), ["2 f6", "3 e6"]);
        assert.match(await visitor.text("#status"), /^Move 2: White played f6\./);
    };
    await visitor.reload();
    await check();
    await visitor.paste(wipeOut);
    await visitor.page.goBack();
    await visitor.page.waitForSelector(".side-line");
    await check();
});

test("moves that were clicked in can be copied out", async (context) => {
    const visitor = await visit(context);
    const { page } = visitor;
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await visitor.press("#f5", "#d6", "#share");
    for (const [name, text] of [["transcript", "f5d6"], ["link", `${address}#v=1&moves=f5d6`]]) {
        await visitor.press(`#copy-${name}`);
        await page.getByText(`The ${name} is copied.`).waitFor();
        assert.equal(await page.evaluate(() => navigator.clipboard.readText()), text);
    }
});

test("a link of version 1 opens, and a bad link says what is wrong and keeps the game", async (context) => {
    const link = "#v=1&moves=f5d6(f6e6)c3d3&at=6&black=You&white=Level%203&engine=white&level=3";
    const visitor = await visit(context, link);
    assert.equal(await visitor.text("#turn"), "Your move");
    for (const [hash, cause] of [
        ["#moves=f5f5", /the square is occupied/],
        ["#moves=(f5)", /a bracket is out of place/],
        ["#moves=f5d6)", /a bracket is out of place/],
        ["#moves=f5d6(f6", /a bracket is not closed/],
        ["#moves=f5&at=2", /a move that the game does not have/],
        ["#engine=white&level=13", /from 0 to 12/],
        ["#engine=red&level=1", /black or white/],
        ["#v=2&moves=f5", /another version/],
        ["#hello", /no game/],
        [`#moves=${"f5".repeat(10_000)}`, /longer than 20000/],
    ]) {
        await visitor.follow(hash);
        assert.match(await visitor.text("#problem"), cause);
        assert.deepEqual(await visitor.moves(), ["1 f5", "2 d6", "3 c3", "4 d3"]);
    }
});

test("a pass is made for the player, and the end of the game is announced", async (context) => {
    const visitor = await visit(context);
    await visitor.paste(beforePass);
    assert.equal(await visitor.text("#note"), "Black had to pass");
    await visitor.press("#e3");
    assert.match(await visitor.label("#e3"), /^e3 white/);
    assert.equal((await visitor.moves()).at(-1), "9 e3");
    await visitor.paste(wipeOut);
    assert.equal(await visitor.text("#status"), "Move 9: Black played e3. Black 13, White 0. Black wins by 64.");
    assert.deepEqual(await visitor.scores(), []);
});
