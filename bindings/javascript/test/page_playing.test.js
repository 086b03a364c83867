// Games against the engine on the example page.
import assert from "node:assert/strict";
import { test } from "node:test";

import { visit } from "./page_support.js";
import { beforePass, endgame } from "./support.js";

test("a level replies, shows no scores, takes a move back, and plays on after a reload", async (context) => {
    const visitor = await visit(context);
    await visitor.press("#challenge");
    await visitor.page.fill("#level", "0");
    await visitor.press("#start", "#f5");
    assert.equal(await visitor.text("#white-name"), "Level 0");
    assert.match((await visitor.moves()).join(), /^1 f5,2 (f4|d6|f6)$/);
    assert.equal(await visitor.text("#turn"), "Your move");
    assert.deepEqual(await visitor.scores(), []);

    await visitor.press("#back");
    assert.equal(await visitor.page.locator("#board .legal").count(), 0);
    await visitor.press("#last", "#take-back");
    assert.deepEqual(await visitor.moves(), []);
    await visitor.reload();
    await visitor.press("#e6");
    assert.equal((await visitor.moves()).length, 2);
});

test("the adaptive opponent opens the game if the visitor is White", async (context) => {
    const visitor = await visit(context);
    await visitor.press("#new", '[value="adaptive"]', '[value="white"]', "#start");
    assert.equal(await visitor.text("#black-name"), "Adaptive");
    assert.equal((await visitor.moves()).length, 1);
    assert.equal(await visitor.text("#turn"), "Your move");

    await visitor.press("#new", '[value="none"]', "#start", "#f5");
    assert.equal(await visitor.hash(), "#v=1&moves=f5");
});

test("the engine moves again if the visitor has to pass", async (context) => {
    const visitor = await visit(context, `#moves=${beforePass}&engine=white&level=5`);
    assert.match(await visitor.text("#status"), /^Move \d+: White played [a-h][1-8]\./);
    assert.ok((await visitor.moves()).length > 8);
    assert.equal(await visitor.text("#turn"), "Your move");
});

test("a game against the engine ends with its result, and can then be reviewed", async (context) => {
    const visitor = await visit(context, `#moves=${endgame}a2b7e1g2a8a7b8a1&engine=black&level=12`);
    while ((await visitor.text("#turn")) === "Your move") await visitor.press("#board .legal >> nth=0");
    assert.match(await visitor.text("#turn"), /^You lose by \d+$/);
    await visitor.press("#stop-playing");
    await visitor.settled();
    assert.equal((await visitor.points()).length, (await visitor.moves()).length + 1);
    assert.match(await visitor.text("#summary"), /^Mistakes cost/);
});
