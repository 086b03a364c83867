// Everything that depends on Othello's rules is a question to the engine.
/** @import { Engine, LegalReply, Move } from "outflank" */
/** @import { Position } from "./game.js" */
import { gameFrom, GameNode } from "./game.js";

const longestName = 80;

export class Rules {
    #engine;
    #usualBoard;

    /**
     * @param {Engine} engine It must do no long search, so that the board never waits.
     * @param {string} usualBoard
     */
    constructor(engine, usualBoard) {
        this.#engine = engine;
        this.#usualBoard = usualBoard;
    }

    /** @param {Engine} engine */
    static async create(engine) {
        return new Rules(engine, (await engine.query({ op: "legal" })).board);
    }

    /** The board that the game starts from, or empty text for the usual one. @param {GameNode} root */
    setUp(root) {
        return root.position.board === this.#usualBoard ? "" : root.position.board;
    }

    /** The game up to `node`, as text that the engine and other programs read. @param {GameNode} node */
    transcript(node) {
        const [root = node, ...played] = node.path();
        return `${this.setUp(root)} ${played.map(({ move }) => move).join("")}`.trim();
    }

    /**
     * The same, with the right side to move. A transcript has no passes, so a pass at its end must be added.
     * @param {GameNode} node
     */
    history(node) {
        return this.transcript(node) + (node.parent && node.position.followsPass ? " pass" : "");
    }

    /** @param {string} [board] The default is the usual start. */
    async newGame(board = "") {
        const reply = await this.#engine.query({ op: "legal", position: board });
        return gameFrom(new GameNode(await this.#positionOf(reply, null)));
    }

    /**
     * The position after `move`. A move that is new to the game is added to it.
     * @param {GameNode} node
     * @param {Move} move
     */
    async play(node, move) {
        const known = node.children.find((child) => child.move === move);
        if (known) return known;
        const position = this.history(node);
        const [turn, opening] = await Promise.all([
            this.#engine.play(position, move),
            this.#engine.opening(`${position} ${move}`),
        ]);
        const child = new GameNode(await this.#positionOf(turn, opening), node, turn.move);
        node.children.push(child);
        return child;
    }

    /** Reads pasted text. It throws if the text has neither moves nor a board. @param {string} text */
    async read(text) {
        if (text.trim() === "") throw new Error("the text is empty");
        // The engine takes a line such as "#1 f5d6" for a comment. Here it is a game's number, and its moves.
        const game = await this.#gameIn(text.trimStart().replace(/^#\d+\b[.:]?(?=.*\b[a-h][1-8])/i, ""));
        if (this.transcript(game.current) !== "") return game;
        const reason = /^[ \t]*[#;%]/m.test(text) ? " (a line that starts with #, ; or % is a comment)" : "";
        throw new Error(`the text has no moves and no board${reason}`);
    }

    /** @param {string} text */
    async #gameIn(text) {
        // A review is the one reply that lists a game's moves and players. At depth 1 it takes no time.
        const { moves, players } = await this.#engine.analyze(text, { depth: 1 });
        const game = await this.newGame(moves[0]?.board ?? text);
        for (const { move } of moves) {
            if (move !== "pass") game.current = await this.play(game.current, move);
        }
        // The names go into the page's address, whose length is limited.
        const shorten = (/** @type {string} */ name) => Array.from(name).slice(0, longestName).join("");
        game.names = { black: shorten(players[0]), white: shorten(players[1]) };
        return game;
    }

    /**
     * Makes a forced pass for the player.
     * @param {LegalReply} reply
     * @param {string | null} opening
     * @returns {Promise<Position>}
     */
    async #positionOf(reply, opening) {
        const followsPass = reply.legal[0] === "pass";
        const { board, legal, score } = followsPass ? await this.#engine.play(reply.board, "pass") : reply;
        const result = score === undefined || board.endsWith("X") ? score : -score;
        return { board, legal, followsPass, result, opening };
    }
}
