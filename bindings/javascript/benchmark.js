// node benchmark.js PROGRAM: the package's speed, as a ratio to the native program's on the same searches.
// `scripts/test-javascript benchmark` runs it beside an installed package.
import { execFileSync } from "node:child_process";

import { Engine } from "outflank";

const turns = 5;
const program = process.argv[2] ?? "outflank";

// The games of `outflank bench`.
const games = [
    "f5d6c7d7c4d3c3f4f6f3e6c6b6g5c8b4e3e2c2d2g6e7f8g4c5b3a3a5d1b5f1a6f2c1h3f7h4e1b1g7h8d8",
    "c4c3f5c5b4e3d3a3c6f4b3e6f6d6a5c7b5b6e7d7f7d2a6g5e1c1f2c2c8f3e2d1f1g6d8g1h6b7b2b8a8a7",
    "f5f4g3e6d3c5f6g4c6g6h4f3e3d6c4b5e7f7b6e8a5c3b3b4c7d7d8d2c1e2d1f1f2a3a4a6f8g5c2h2h6h3",
    "d3c5f6d2c3f5f4f3c2e3c4b4b3g4e6d6d1c1b1e2e1g5g3d7a5f2b5h4h3g6f1g2c6b6c7b8f7e7g7a4a6e8",
];
const after = (/** @type {number[]} */ plies) => games.flatMap((game) => plies.map((ply) => game.slice(0, 2 * ply)));

/** @typedef {{op: "hint" | "solve", positions: string[], depth: number | "none"}} Part */
/** @type {Part[]} */
const parts = [
    { op: "hint", positions: after([12, 20, 28]), depth: 20 },
    { op: "solve", positions: after([40, 42]), depth: "none" },
];

/** The program's own time for its searches, which leaves out its start. @param {Part} part */
function timeProgram({ op, positions, depth }) {
    const limits = op === "hint" ? ["--book", "off", "--depth", String(depth)] : [];
    const flags = [op, "--json", "--no-config", "--threads", "1", ...limits];
    const lines = execFileSync(program, flags, { input: positions.join("\n"), encoding: "utf8" }).trim().split("\n");
    const total = { nodes: 0, seconds: 0 };
    for (const line of lines) {
        /** @type {unknown} */
        const parsed = JSON.parse(line);
        const reply = /** @type {typeof total} */ (parsed);
        total.nodes += reply.nodes;
        total.seconds += reply.seconds;
    }
    return total;
}

/** The time that a caller waits, with the worker's messages. @param {Engine} engine @param {Part} part */
async function timePackage(engine, { op, positions, depth }) {
    const start = performance.now();
    let nodes = 0;
    for (const position of positions) nodes += (await engine.query({ op, position, settings: { depth } })).nodes;
    return { nodes, seconds: (performance.now() - start) / 1000 };
}

const start = performance.now();
const engine = await Engine.create({ book: false });
await engine.hint("f5d6", { depth: 1 });
console.log(`Node ${process.version}: ${(performance.now() - start).toFixed(0)} ms to a first searched move`);

for (const part of parts) {
    const ratios = [];
    for (let turn = 0; turn < turns; ++turn) {
        const native = timeProgram(part);
        const { nodes, seconds } = await timePackage(engine, part);
        if (nodes !== native.nodes) throw new Error(`${nodes} nodes, and ${native.nodes} in the program`);
        ratios.push(native.seconds / seconds);
    }
    const each = ratios.map((ratio) => ratio.toFixed(2));
    console.log(`${part.op}: ${[...each].sort()[turns >> 1] ?? ""} of native speed, the median of ${each.join(" ")}`);
}
