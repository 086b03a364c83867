import assert from "node:assert/strict";
import { after, test } from "node:test";

import { Engine } from "outflank";

import { blankPage, launchChromium, midgame, program, serveFolder } from "./support.js";

/** Cancels searches that would take days. It runs in Node and in the browser, so it uses only its arguments. */
async function cancelSearches([position, Engine = globalThis.Engine]) {
    const engine = await Engine.create({ depth: 60, book: false });
    const cancelWhen = (isTime) => {
        const controller = new AbortController();
        return { signal: controller.signal, onProgress: (progress) => isTime(progress) && controller.abort() };
    };
    const failure = (call) => call.then(() => "resolved", (error) => error.name);
    const seen = { canShare: typeof SharedArrayBuffer === "function" };

    seen.legal = await engine.legal(position);
    seen.deep = await engine.query({ position, moves: 2 }, cancelWhen(({ moves }) => moves[0].depth >= 8));
    seen.move = await engine.move(position, cancelWhen(() => true));
    seen.unwatched = await engine.solve(position, { signal: AbortSignal.timeout(100) });
    seen.classic = await engine.move(position, { strategy: "ab-diff", signal: AbortSignal.timeout(100) });
    seen.analysis = await engine.analyze(position, { signal: AbortSignal.timeout(100) });
    seen.tooEarly = await failure(engine.hint(position, { signal: AbortSignal.abort() }));
    seen.thrown = await failure(engine.hint(position, { onProgress: () => BigInt("x") }));

    const [first, second] = [new AbortController(), new AbortController()];
    const calls = [first, second, {}].map(({ signal }) => engine.hint(position, { signal, depth: signal ? 60 : 6 }));
    second.abort();
    seen.waiting = await failure(calls[1]);
    first.abort();
    seen.running = await calls[0];
    seen.afterwards = await calls[2];

    const all = [engine.query({ op: "move", position }), engine.solve(position), engine.legal(position, { priority: 1 })];
    const settling = Promise.all([all[0], failure(all[1]), failure(all[2])]);
    await new Promise((resolve) => setTimeout(resolve, 100));
    seen.counts = [(await engine.query({ op: "cancel_all" })).cancelled, engine.cancelAll()];
    const later = engine.hint(position, { depth: 6 });
    [seen.turn, ...seen.dropped] = await settling;
    seen.played = await engine.play(position, seen.turn.move);
    seen.later = await later;
    engine.close();
    return seen;
}

function check(seen, canShare) {
    assert.equal(seen.canShare, canShare);
    assert.equal(seen.deep.stopped, true);
    assert.equal(seen.deep.partial, undefined);
    assert.equal(seen.deep.moves.length, 2);
    assert.ok(seen.deep.moves[0].depth >= 8);
    for (const move of [seen.move, seen.unwatched[0].move, seen.classic, seen.running[0].move])
        assert.ok(seen.legal.includes(move), move);
    assert.equal(seen.unwatched[0].kind, "estimate");
    assert.equal(seen.analysis.stopped, true);
    assert.equal(seen.analysis.moves.length, 20);
    assert.deepEqual([seen.tooEarly, seen.waiting, seen.thrown], ["AbortError", "AbortError", "SyntaxError"]);
    assert.deepEqual(seen.afterwards, program(["hint", "--position", midgame, "--depth", "6", "--book", "off"])[0].moves);
    assert.deepEqual(seen.counts, [3, 0]);
    assert.deepEqual(seen.turn, { ...seen.played, stopped: true });
    assert.deepEqual(seen.dropped, ["AbortError", "AbortError"]);
    assert.deepEqual(seen.later, seen.afterwards);
}

const browser = await launchChromium();
after(() => browser.close());

async function inChromium(headers) {
    const page = await blankPage(browser, await serveFolder(headers));
    const seen = await page.evaluate(cancelSearches, [midgame]);
    await page.close();
    return seen;
}

test("cancelling in Node", async () => {
    check(await cancelSearches([midgame, Engine]), true);
});

test("cancelling on a plain static host", async () => {
    check(await inChromium({}), false);
});

test("cancelling on a cross-origin isolated page", async () => {
    check(await inChromium({ "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" }), true);
});
