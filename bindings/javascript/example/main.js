/** @import { Analysis, Hint, LegalReply, Move } from "outflank" */
import { Engine, OutflankError } from "outflank";

import { BoardView, formatScore } from "./board.js";
import { GraphView } from "./graph.js";

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
function element(id, type) {
    const found = document.getElementById(id);
    if (found instanceof type) return found;
    throw new Error(`the page has no ${id}`);
}

const button = (/** @type {string} */ id) => element(id, HTMLButtonElement);
const say = (/** @type {string} */ id, /** @type {string} */ text) => (element(id, HTMLElement).textContent = text);
const report = (/** @type {unknown} */ error) => say("problem", error instanceof Error ? error.message : String(error));

// An engine answers one call at a time. With a second for the rules, the board never waits for a search.
const [engine, rules] = await Promise.all([Engine.create({ depth: 14 }), Engine.create()]).catch(
    (/** @type {unknown} */ error) => {
        say("status", `The engine did not start: ${String(error)}`);
        throw error;
    },
);

/**
 * @typedef {object} Game
 * @property {string} start A board, or nothing for the usual one.
 * @property {Move[]} moves Passes are left out.
 * @property {(number | undefined)[]} values For Black: before each move, and after the last.
 */

/** @type {Game} */
let game = { start: "", moves: [], values: [undefined] };
/** How many of the game's moves are on the board. */
let cursor = 0;
/** The moves that the board offers, which are none from a change of position until it has been drawn. @type {Move[]} */
let offered = [];
/** @type {Move | undefined} */
let bestMove;
/** The work on the position in view, or on a pasted game. */
let work = new AbortController();

const board = new BoardView(element("board", HTMLElement), play);
const graph = new GraphView(element("graph", SVGSVGElement), goTo);

/** Cancels whatever the engine is doing, and returns the signal for what it does next. */
function beginWork() {
    work.abort();
    work = new AbortController();
    element("board", HTMLElement).ariaBusy = "true";
    return work.signal;
}

const mover = (/** @type {LegalReply} */ position) => (position.board.endsWith("X") ? "Black" : "White");

/** @param {LegalReply} position @param {number} score For the side to move. */
const forBlack = (position, score) => (mover(position) === "Black" ? score : -score);

/** @param {LegalReply} position @param {boolean} followsPass */
function describe(position, followsPass) {
    const count = (/** @type {string} */ disc) => position.board.slice(0, 64).split(disc).length - 1;
    const discs = `Black ${count("X")}, White ${count("O")}.`;
    if (position.score === undefined) return `${discs} ${mover(position)} to move${followsPass ? " after a pass" : ""}.`;
    const margin = forBlack(position, position.score);
    return `${discs} ${margin === 0 ? "A draw" : `${margin > 0 ? "Black" : "White"} wins by ${Math.abs(margin)}`}.`;
}

/** Draws the position at the cursor, and then each move's value as the search deepens. @param {AbortSignal} signal */
async function show(signal) {
    let position = await rules.query({ op: "legal", position: `${game.start} ${game.moves.slice(0, cursor).join("")}` });
    const mustPass = position.legal[0] === "pass";
    if (mustPass) position = await rules.query({ op: "legal", position: `${position.board} pass` });
    signal.throwIfAborted();
    offered = position.legal;
    say("status", describe(position, mustPass));
    button("first").disabled = button("back").disabled = cursor === 0;
    button("last").disabled = button("forward").disabled = cursor === game.moves.length;

    /** @param {Hint[]} hints */
    const draw = (hints) => {
        const [best] = hints;
        bestMove = best?.move;
        button("best").disabled = best === undefined;
        board.draw(position, game.moves[cursor - 1], hints);
        graph.draw(game.values, cursor);
        const source = best?.kind === "estimate" ? `depth ${best.depth}` : best?.kind;
        say("line", best ? `${formatScore(best)} (${source ?? ""}) ${best.pv.slice(0, 6).join(" ")}` : "");
    };
    draw([]);
    const hints = await engine.hint(position.board, { moves: "all", signal, onProgress: draw });
    signal.throwIfAborted();
    game.values[cursor] ??= forBlack(position, hints[0]?.score ?? position.score ?? 0);
    draw(hints);
    element("board", HTMLElement).ariaBusy = "false";
}

/** @param {number} moves */
function goTo(moves) {
    cursor = Math.max(0, Math.min(moves, game.moves.length));
    offered = [];
    const signal = beginWork();
    show(signal).catch((/** @type {unknown} */ error) => signal.aborted || report(error));
}

/** A move other than the game's next starts a new line. @param {Move | undefined} move */
function play(move) {
    if (move === undefined || !offered.includes(move)) return;
    if (move !== game.moves[cursor]) {
        game.moves.splice(cursor, Infinity, move);
        game.values.splice(cursor + 1, Infinity, undefined);
        say("summary", "");
    }
    goTo(cursor + 1);
}

/** @param {Analysis} analysis */
function summarise({ players, opening, turned, lost }) {
    return [
        `${players[0] || "Black"} lost ${lost[0].toFixed(1)} discs, and ${players[1] || "White"} ${lost[1].toFixed(1)}.`,
        opening === null ? "" : `Opening: ${opening}.`,
        turned === null ? "" : `The game turned at move ${turned}.`,
    ].join(" ");
}

/** A bad paste leaves the game as it was. @param {string} text */
async function load(text) {
    say("problem", "");
    if (text.trim() === "") throw new OutflankError("the box is empty");
    const signal = beginWork();
    const onProgress = (/** @type {{plies: number}} */ { plies }) => say("line", `Analysing: ${plies} moves to go`);
    try {
        const analysis = await engine.analyze(text, { depth: 12, signal, onProgress });
        const start = analysis.moves[0]?.board ?? (await rules.query({ op: "legal", position: text })).board;
        if (signal.aborted) return;
        const played = analysis.moves.filter(({ move }) => move !== "pass");
        const values = played.map(({ colour, best }) => (colour === "black" ? best.score : -best.score));
        game = { start, moves: played.map(({ move }) => move), values: [...values, analysis.value] };
        cursor = played.length;
        say("summary", summarise(analysis));
    } catch (error) {
        if (!signal.aborted) throw error;
    } finally {
        if (!signal.aborted) goTo(cursor);
    }
}

function newGame() {
    game = { start: "", moves: [], values: [undefined] };
    say("summary", "");
    say("problem", "");
    goTo(0);
}

button("first").onclick = () => { goTo(0); };
button("back").onclick = () => { goTo(cursor - 1); };
button("forward").onclick = () => { goTo(cursor + 1); };
button("last").onclick = () => { goTo(Infinity); };
button("best").onclick = () => { play(bestMove); };
button("new").onclick = newGame;
button("new").disabled = button("analyze").disabled = false;

element("paste", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    load(element("game", HTMLTextAreaElement).value).catch((/** @type {unknown} */ error) => {
        const cause = error instanceof Error ? error.message : String(error);
        say("problem", `That game cannot be read: ${cause.replace(/^position: (game 1: )?/, "")}`);
    });
};

addEventListener("keydown", (event) => {
    if (event.target instanceof HTMLTextAreaElement) return;
    if (event.key === "ArrowLeft") goTo(cursor - 1);
    if (event.key === "ArrowRight") goTo(cursor + 1);
});

newGame();
