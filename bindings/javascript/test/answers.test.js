import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Engine, OutflankError } from "outflank";

import { beforePass, endgame, midgame, program, programReply, source, tools, wipeOut } from "./support.js";

const engine = await Engine.create({ depth: 10, seed: 1 });
const positions = ["start", "Tiger", "f5d6", midgame, endgame, beforePass, wipeOut];
const timeless = (reply) => ({ ...reply, line: 0, seconds: 0 });

function checkTypes(file) {
    const flags = ["--noEmit", "--strict", "--target", "es2022", "--module", "nodenext", file];
    execFileSync(process.execPath, [tools.resolve("typescript/bin/tsc"), ...flags], { stdio: "inherit" });
}

test("the installed package is under 30 MB, or 20 MB packed, and has the program's version", async () => {
    const folder = "node_modules/outflank";
    const files = readdirSync(folder, { recursive: true }).map((name) => statSync(join(folder, name)));
    assert.ok(files.reduce((sum, { size }) => sum + size, 0) < 30e6);
    const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
    assert.ok(statSync(dependencies.outflank.replace(/^file:/, "")).size < 20e6);
    const { version } = await engine.query({ op: "version" });
    assert.equal(execFileSync(process.env.OUTFLANK, ["--version"], { encoding: "utf8" }).split(" ")[1], version);
});

for (const [settings, flags] of [
    [{}, "--depth 10"],
    [{ depth: 14, book: false, hash: 8 }, "--depth 14 --book off --hash 8"],
    [{ depth: 6, strategy: "pointy", exactEmpties: 0, wldEmpties: 18 }, "--depth 6 --strategy pointy --exact-empties 0 --wld-empties 18"],
    [{ depth: "none", nodes: 30000n, threads: 4 }, "--nodes 30000"],
    [{ depth: 3, strategy: "ab-diff" }, "--depth 3 --strategy ab-diff"],
]) {
    test(`hints and node counts are those of the program with ${flags}`, async () => {
        for (const position of positions) {
            const [expected] = program(["hint", "--position", position, "--moves", "3", "--seed", "1", ...flags.split(" ")]);
            assert.deepEqual(timeless(await engine.query({ position, moves: 3, settings })), timeless(expected));
            assert.deepEqual(await engine.hint(position, { moves: 3, ...settings }), expected.moves);
        }
    });
}

test("solve is the program's", async () => {
    const solved = (...flags) => program(["solve", "--threads", "1", "--position", endgame, ...flags])[0];
    const reply = await engine.query({ op: "solve", position: endgame, moves: "all" });
    assert.deepEqual(timeless(reply), timeless(solved("--moves", "all")));
    assert.deepEqual(await engine.solve(endgame, { wld: true }), solved("--wld").moves);
});

test("analyze is the program's, on a record with names beyond ASCII", async () => {
    const record = '[Black "Renée 😀"]\r\n[White "高梨"]\r\n\r\n1. F5 D6 2. C3 D3 3. C4 F4\r\n';
    const heard = [];
    const analysis = await engine.analyze("\ufeff" + record, { onProgress: ({ plies }) => heard.push(plies) });
    assert.deepEqual(analysis, program(["analyze", "-", "--depth", "10"], record)[0]);
    assert.deepEqual(analysis.players, ["Renée 😀", "高梨"]);
    assert.deepEqual(heard, [6, 5, 4, 3, 2, 1, 0]);
});

/** A request of every kind that the engine itself answers. */
const requests = [
    { op: "play", position: "f5", move: "d6" },
    { op: "play", position: beforePass, move: "pass" },
    { op: "play", position: wipeOut.slice(0, -2), move: "e3" },
    { op: "move", position: midgame, only: ["b3", "g6"] },
    { op: "move", position: wipeOut },
    { op: "legal", position: wipeOut },
    { op: "opening", position: "Tiger" },
    { op: "opening", position: "start" },
    { op: "book", position: "f5" },
    { op: "book", position: endgame },
    { op: "hint", position: "f5d6", only: ["c5", "c7"] },
    { op: "solve", position: endgame, wld: true, priority: -3 },
    { op: "analyze", position: midgame, turns: [3, 20] },
    { op: "version" },
].map((request) => ({ ...request, settings: { depth: 6, seed: 1, threads: 1 } }));

test("every kind of request gets the program's reply", async () => {
    for (const request of requests) assert.deepEqual(timeless(await engine.query(request)), timeless(programReply(request)));
});

test("the types have exactly the fields of the program's replies", async () => {
    const [analysis] = program(["analyze", "-", "--depth", "2", "--dealt", "1"], "f5d6c3");
    let progress;
    await engine.analyze("f5", { onProgress: (heard) => (progress = heard) });
    const typed = [
        ["Analysis", analysis],
        ["AnalysisProgress", progress],
        ...requests.flatMap((request) => [["Query", { ...request, settings: {} }], [`Replies["${request.op}"]`, programReply(request)]]),
    ];
    writeFileSync("shape.ts", `import type { Analysis, AnalysisProgress, Query, Replies } from "outflank";
        ${typed.map(([type, value], i) => `export const value${i}: ${type} = ${JSON.stringify(value)};`).join("\n")}`);
    checkTypes("shape.ts");
});

test("the weak opponents choose the program's moves", async () => {
    for (const opponent of [{ level: 0 }, { level: 3 }, { naivety: 50 }, { strategy: "adaptive" }]) {
        const settings = { depth: 4, seed: 1, threads: 1, ...opponent };
        assert.deepEqual(await engine.turn(midgame, settings), programReply({ op: "move", position: midgame, settings }));
    }
});

test("play describes the position after the move", async () => {
    assert.deepEqual(await engine.play("f5", "d6"), {
        move: "d6",
        board: (await engine.query({ op: "legal", position: "f5d6" })).board,
        flipped: ["d5"],
        discs: [3, 3],
        legal: ["c3", "c4", "c5", "c6", "c7"],
        over: false,
    });
    const { over, score, discs, legal } = await engine.play(wipeOut.slice(0, -2), "e3");
    assert.deepEqual({ over, score, discs, legal }, { over: true, score: -64, discs: [13, 0], legal: [] });
});

test("turn plays a whole game on a clock, and each turn is that of play", async () => {
    const options = { depth: 2, clock: { seconds: 60, increment: 1 } };
    for (let turn = await engine.play("start", "f5"); !turn.over; ) {
        const { board } = turn;
        turn = await engine.turn(board, options);
        assert.deepEqual(turn, await engine.play(board, turn.move));
    }
});

test("a clock ends a search that would take days", async () => {
    const move = await engine.move(midgame, { depth: 60, book: false, clock: { seconds: 1 } });
    assert.ok((await engine.legal(midgame)).includes(move));
});

test("opening and book", async () => {
    assert.equal(await engine.opening("f5d6c3d3c4"), "Tiger");
    assert.equal(await engine.opening("start"), null);
    assert.deepEqual((await engine.book("f5")).map(({ move }) => move), ["d6", "f6", "f4"]);
    assert.deepEqual(await engine.book(endgame), []);
});

test("only and turns narrow a call", async () => {
    const squares = (hints) => hints.map(({ move }) => move);
    assert.deepEqual(squares(await engine.hint("f5", { only: ["f4", "f6"] })), ["f6", "f4"]);
    assert.equal(await engine.move("f5", { only: ["f4"] }), "f4");
    const worst = (await engine.solve(endgame, { moves: "all" })).at(-1);
    assert.deepEqual((await engine.solve(endgame, { only: [worst.move] })).map(({ score }) => score), [worst.score]);
    const { moves } = await engine.analyze(midgame, { depth: 4, turns: [3, 20] });
    assert.deepEqual(moves.map(({ number, move }) => [number, move]), [[3, "c7"], [20, "d2"]]);
});

test("an urgent call overtakes a hundred waiting ones, and equal priorities keep their order", async () => {
    const order = [];
    const note = (name, call) => call.then(() => order.push(name));
    const plain = Array.from({ length: 101 }, (_, i) => i);
    await Promise.all([
        note("running", engine.legal("f5", { priority: -9 })),
        note("last", engine.book("f5", { priority: -1 })),
        ...plain.map((i) => note(i, engine.legal("f5"))),
        note("second", engine.play("f5", "d6", { priority: 1 })),
        note("third", engine.opening("f5", { priority: 1 })),
        note("first", engine.hint("f5", { priority: 2 })),
    ]);
    assert.deepEqual(order, ["running", "first", "second", "third", ...plain, "last"]);
});

test("legal knows of passes and of the end, and move plays a whole game", async () => {
    assert.deepEqual(await engine.legal(), ["d3", "c4", "f5", "e6"]);
    assert.deepEqual(await engine.legal(beforePass), ["pass"]);
    assert.equal(await engine.move(beforePass), "pass");
    assert.equal((await engine.query({ op: "legal", position: wipeOut })).score, -64);
    let game = "";
    for (let legal; (legal = await engine.legal(game)).length > 0; ) {
        const move = await engine.move(game, { level: 3, depth: 2, noise: 1.5 });
        assert.ok(legal.includes(move));
        game += ` ${move}`;
    }
});

test("progress deepens up to the answer", async () => {
    const heard = [];
    const hints = await engine.hint(midgame, { moves: 2, book: false, onProgress: (hints) => heard.push(hints) });
    assert.ok(heard[0][0].depth < 10);
    assert.deepEqual(heard.at(-1), hints);
});

test("calls that are made at once each get their own answer, and a refusal harms none", async () => {
    const settled = await Promise.allSettled([engine.hint(midgame), engine.hint("f5f5"), engine.legal("f5")]);
    assert.deepEqual(settled.map(({ value }) => value), [await engine.hint(midgame), undefined, ["f4", "d6", "f6"]]);
});

test("bad input is refused with its cause", async () => {
    for (const [call, cause] of [
        [() => engine.hint("f5d4"), /move 2, d4: the square is occupied/],
        [() => engine.hint("f5\0\ud83d"), /^position/],
        [() => engine.hint(5), /position: a string is needed/],
        [() => engine.hint("f5", { dept: 3 }), /dept/],
        [() => engine.hint("f5", { depth: NaN }), /depth: .*NaN/],
        [() => engine.hint("f5", { moves: 0 }), /moves/],
        [() => engine.hint("f5", { hash: 4096 }), /hash: .* from 1 to 1024/],
        [() => engine.hint("f5", { weights: "my.weights" }), /weights: .*file/],
        [() => engine.play("f5", "a1"), /a1: the move flips no disc/],
        [() => engine.play("f5"), /move/],
        [() => engine.hint("f5", { only: ["a1"] }), /^only: .*a1/],
        [() => engine.analyze("f5d6", { turns: [3] }), /^turns/],
        [() => engine.turn("f5", { clock: { seconds: NaN } }), /^clock/],
        [() => engine.legal("f5", { priority: 0.5 }), /^priority/],
        [() => engine.query({ op: "games" }), /^games: .*game database/],
        [() => engine.analyze("x".repeat(2e6)), /at most 1048576 bytes/],
        [() => Engine.create({ moveTime: "soon" }), /move-time: .*soon/],
    ]) {
        await assert.rejects(call, (error) => error instanceof OutflankError && (assert.match(error.message, cause), true));
    }
});

test("closing rejects what is running, waiting and to come", async () => {
    const own = await Engine.create();
    const calls = [own.solve(midgame), own.legal()];
    own.close();
    await Promise.all([...calls, own.legal()].map((call) => assert.rejects(call, /the engine is closed/)));
});

for (const page of ["docs/javascript.md", "bindings/javascript/README.md"]) {
    test(`the examples of ${page} print what it says, and exit without a close`, () => {
        const examples = [...readFileSync(join(source, page), "utf8").matchAll(/^```js\n(.*?)^```/gms)];
        assert.ok(examples.length > 0);
        for (const [, code] of examples) {
            const printed = execFileSync(process.execPath, ["--input-type=module", "--eval", code], { stdio: "pipe" }).toString();
            assert.notEqual(printed, "");
            for (const [, promised] of code.matchAll(/^console\.log.* \/\/ (.*)/gm))
                assert.ok(printed.split("\n").includes(promised), printed);
        }
    });
}

test("the types accept right calls and refuse wrong ones", () => {
    writeFileSync("typed.ts", `
        import { Engine, type Hint } from "outflank";
        const engine: Engine = await Engine.create({ moveTime: 0.5 });
        const hints: Hint[] = await engine.hint("f5", { moves: "all", onProgress: ([best]) => best.pv });
        const board: string = (await engine.query({ op: "legal" })).board;
        const over: boolean = (await engine.turn("f5", { clock: { seconds: 60 }, priority: 1 })).over;
        // @ts-expect-error
        await engine.query({ op: "games" });
        // @ts-expect-error
        await engine.hint("f5", { clock: { seconds: 60 } });
        // @ts-expect-error
        await engine.move("f5", { moves: 2 });
        // @ts-expect-error
        (await engine.query({ op: "legal" })).nodes;
    `);
    checkTypes("typed.ts");
});
