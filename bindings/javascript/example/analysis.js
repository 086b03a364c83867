// The searches that give the board its scores, and the graph its points.
/** @import { Hint, Kind } from "outflank" */
/** @import { GameNode } from "./game.js" */
import { Engine } from "outflank";

import { pause } from "./pause.js";

/** Cancelling a long search may cost a new worker, so none starts while the visitor is stepping through a game. */
const millisecondsBeforeLongSearch = 300;

/** Whether more thought would change none of the scores. @param {GameNode} node */
export function isSettled({ hints, position }) {
    return hints.filter(({ kind }) => kind === "exact" || kind === "book").length === position.legal.length;
}

/**
 * Rates every move, ever deeper, until each score is exact or from the book, or `signal` is aborted.
 * @param {Engine} engine
 * @param {GameNode} node
 * @param {AbortSignal} signal
 * @param {() => void} onChange
 */
export async function rateMoves(engine, node, signal, onChange) {
    /** @param {Hint[]} hints */
    const learn = (hints) => {
        signal.throwIfAborted();
        node.learnHints(hints);
        onChange();
    };
    const options = /** @type {const} */ ({ moves: "all", signal, onProgress: learn });
    if (isSettled(node)) return;
    learn(await engine.hint(node.position.board, { ...options, depth: 10 }));
    if (isSettled(node)) return;
    await pause(millisecondsBeforeLongSearch, signal);
    // Under a limit on nodes the search reports every depth on its way to the proof. This limit is never reached.
    const endless = { nodes: Number.MAX_SAFE_INTEGER, wldEmpties: 0, book: false };
    learn(await engine.hint(node.position.board, { ...options, ...endless }));
}

/**
 * Whether the line through `current` has a gap in its graph, or is a whole game with no review.
 * @param {GameNode} current
 */
export function needsReview(current) {
    const end = current.end();
    if (end.review || end.number === 0) return false;
    return end.isOver || end.path().some((node) => node !== current && !node.value);
}

/**
 * Judges each move of a line. It has an engine of its own, so that stepping through the game does not interrupt it.
 * @param {GameNode} end
 * @param {string} transcript The moves that lead to `end`.
 * @param {AbortSignal} signal
 * @param {() => void} onChange
 */
export async function reviewLine(end, transcript, signal, onChange) {
    const line = end.path();
    // The engine counts a pass as a ply.
    const byPly = line.flatMap((node) => (node.parent && node.position.followsPass ? [node, node] : node));
    /** Fills a gap in the graph. @param {GameNode | undefined} node @param {{value: number, kind: Kind}} found */
    const sketch = (node, { value, kind }) => {
        if (node) node.value ??= { score: value, kind, depth: 0, pv: [] };
    };

    const engine = await Engine.create({ depth: 12, hash: 16 });
    const close = () => { engine.close(); };
    signal.addEventListener("abort", close);
    try {
        signal.throwIfAborted();
        const review = await engine.analyze(transcript, {
            onProgress: (progress) => {
                sketch(byPly[progress.plies], progress);
                onChange();
            },
        });
        for (const [index, { best, lost }] of review.moves.filter(({ move }) => move !== "pass").entries()) {
            const [before, after] = line.slice(index);
            before?.learnBestMove(best);
            if (after) after.lost = lost;
        }
        sketch(end, review);
        end.review = review;
    } finally {
        signal.removeEventListener("abort", close);
        close();
    }
}
