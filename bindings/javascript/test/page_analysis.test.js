// The example page's scores and graph.
import assert from "node:assert/strict";
import { test } from "node:test";

import { visit } from "./page_support.js";
import { endgame, midgame, program } from "./support.js";

/** With 19 empty squares, a selective search has White winning. In truth White loses by 2. */
const misleading = "f5d6c3d3c2f3e3f4g3g5e6d7c4d2e1f6g4c1e2h3h4h5c5h2h6h7g6f7c6b6c7b5b4c8e7d8a5f2f8a3a6";

/** Only the search that never ends by itself gets to depth 15. */
const deepEstimate = '#kind:text-matches("^estimate, depth (1[5-9]|[2-9].)$")';

test("the page thinks until the value is exact, and puts it in the graph", async (context) => {
    const visitor = await visit(context);
    await visitor.paste(misleading);
    await visitor.page.waitForSelector("#kind.exact");
    // White is to move. The line above the graph names the side that the graph shows ahead.
    assert.equal(await visitor.text("#turn"), "White to move");
    assert.equal(await visitor.text("#value"), "Black by 2");
    assert.equal(await visitor.text("#whose"), "Board scores: for White");
    await visitor.settled();
    assert.equal(await visitor.text("#board .best b"), "−2");
    const points = await visitor.points();
    assert.equal(points.length, 42);
    assert.equal(points.at(-1), "2 exact");
});

test("a pasted game has a graph, and the program's scores", async (context) => {
    const visitor = await visit(context);
    await visitor.paste(` ${endgame.toUpperCase()}\n`);
    await visitor.settled();
    assert.equal((await visitor.points()).length, 45);
    const signed = (score) => (score > 0 ? `+${score}` : `${score}`.replace("-", "−"));
    const { moves } = program(["solve", "--position", endgame, "--moves", "all"])[0];
    const expected = moves.map(({ move, score }) => `${move} ${signed(score)} exact`);
    assert.deepEqual((await visitor.scores()).sort(), expected.sort());
    assert.match(await visitor.text("#summary"), /^Mistakes cost Black [\d.]+ discs, and White [\d.]+\./);

    await visitor.page.click("#graph", { position: { x: 4, y: 40 } });
    await visitor.ready();
    assert.equal(await visitor.text("#status"), "Black 2, White 2. Black to move.");
});

test("a score says whether it is from the book or an estimate, and an estimate keeps deepening", async (context) => {
    const visitor = await visit(context);
    await visitor.settled();
    assert.deepEqual(await visitor.scores(), ["d3 0.0 book", "c4 0.0 book", "f5 0.0 book", "e6 0.0 book"]);
    assert.equal(await visitor.text("#kind"), "book");
    assert.deepEqual(await visitor.points(), ["0 book"]);

    await visitor.follow(`#moves=${midgame}`);
    await visitor.page.waitForSelector(deepEstimate);
    const scores = await visitor.scores();
    assert.equal(scores.length, await visitor.page.locator("#board .legal").count());
    for (const score of scores) assert.match(score, /^\w\d [+−]?\d+\.\d est\.$/);

    await visitor.press("#analysing");
    assert.deepEqual(await visitor.scores(), []);
    assert.ok(await visitor.page.isHidden("#graph"));
});

test("stepping faster than the searches ends on the right position", async (context) => {
    const visitor = await visit(context, `#moves=${endgame}`);
    await visitor.type(...Array(43).fill("ArrowLeft"));
    await visitor.settled();
    assert.deepEqual((await visitor.scores()).map((score) => score.slice(0, 2)), ["f4", "d6", "f6"]);
    assert.equal(await visitor.text("#problem"), "");
});

test("the page goes on working offline, after a search has been cancelled", async (context) => {
    const visitor = await visit(context, `#moves=${midgame}`);
    const { page } = visitor;
    await page.waitForSelector(deepEstimate);
    const fetched = [];
    page.context().on("request", (request) => request.url().startsWith("blob:") || fetched.push(request.url()));
    await page.context().setOffline(true);
    await visitor.paste(endgame);
    await visitor.settled();
    assert.equal(await visitor.text("#kind"), "exact");
    assert.equal((await visitor.points()).length, 45);
    assert.equal(await visitor.text("#problem"), "");
    assert.deepEqual(fetched, []);
});
