// A game and its side lines, as a tree of positions. It knows no rules: rules.js gets each position from the engine.
/** @import { Analysis, Colour, Hint, Move } from "outflank" */

/**
 * @typedef {object} Position
 * @property {string} board 64 cells of `X`, `O` and `-`, a space, and the side to move.
 * @property {Move[]} legal Empty once the game is over. A forced pass has already been made.
 * @property {boolean} followsPass
 * @property {number | undefined} result Black's final margin, if the game is over.
 * @property {string | null} opening
 */

/** @typedef {Omit<Hint, "move">} Value The worth of a position. Its score is always for Black. */

/**
 * @typedef {object} Opponent
 * @property {Colour} colour
 * @property {number | "adaptive"} level
 */

/**
 * @typedef {object} Game
 * @property {GameNode} root
 * @property {GameNode} current The position on the board.
 * @property {Record<Colour, string>} names Empty where a name is not known.
 * @property {Opponent} [opponent] The engine's side, if it is playing.
 */

const greatestScore = 64;

/** A proof outranks a search of any depth. @param {Value} value */
const certainty = ({ kind, depth }) => (kind === "exact" ? Infinity : depth);

/** @param {Colour} colour @returns {Colour} */
export const otherColour = (colour) => (colour === "black" ? "white" : "black");

export class GameNode {
    /** The first continues this line, and each other starts a side line. @type {GameNode[]} */
    children = [];
    /** The moves that have been rated, best first. Their scores are for the side to move. @type {Hint[]} */
    hints = [];
    /** @type {Value | undefined} */
    value;
    /** How many discs the move that led here lost, according to a review. */
    lost = 0;
    /** The review of the line that ends here. @type {Analysis | undefined} */
    review;

    /**
     * @param {Position} position
     * @param {GameNode} [parent]
     * @param {Move} [move] The move that leads here from the parent.
     */
    constructor(position, parent, move = "") {
        this.position = position;
        this.parent = parent;
        this.move = move;
        /** The number of that move. Passes are not counted. @type {number} */
        this.number = parent ? parent.number + 1 : 0;
        if (position.result !== undefined) this.value = { score: position.result, kind: "exact", depth: 0, pv: [] };
    }

    /** @returns {Colour} */
    get mover() {
        return this.position.board.endsWith("X") ? "black" : "white";
    }

    get isOver() {
        return this.position.result !== undefined;
    }

    /** @param {Colour} colour */
    discs(colour) {
        return this.position.board.slice(0, 64).split(colour === "black" ? "X" : "O").length - 1;
    }

    /** The positions from the start to this one. @returns {GameNode[]} */
    path() {
        return [...(this.parent?.path() ?? []), this];
    }

    /** The last position of this line. @returns {GameNode} */
    end() {
        return this.children[0]?.end() ?? this;
    }

    /** The positions from the start to the end of this line. */
    line() {
        return this.end().path();
    }

    /** The first move of the side line that this position is in. The main line has none. */
    sideLineStart() {
        return this.path().reverse().find((node) => node.parent && node.parent.children[0] !== node);
    }

    /** Makes the line through this position the main line. */
    promote() {
        for (const node of this.path()) {
            if (node.parent) node.parent.children = [node, ...node.parent.children.filter((child) => child !== node)];
        }
    }

    /** Deletes this move and all that follows it. */
    remove() {
        if (this.parent) this.parent.children = this.parent.children.filter((child) => child !== this);
    }

    /** Keeps `value`, unless a more certain one is known. @param {Value} value */
    learnValue(value) {
        if (!this.value || certainty(value) >= certainty(this.value)) this.value = value;
    }

    /** Takes the position's value from its best move. @param {Hint} best */
    learnBestMove(best) {
        this.learnValue({ ...best, score: this.mover === "black" ? best.score : -best.score });
    }

    /** Keeps the more certain score for each move, because every search starts shallow. @param {Hint[]} hints */
    learnHints(hints) {
        const known = new Map(this.hints.map((hint) => [hint.move, hint]));
        for (const hint of hints) {
            if (certainty(hint) >= certainty(known.get(hint.move) ?? hint)) known.set(hint.move, hint);
        }
        this.hints = [...known.values()].sort((one, other) => other.score - one.score);
        const [best] = this.hints;
        if (!best) return;
        // A move that has only an estimate may yet turn out better than the best proven one.
        const isProven = best.score === greatestScore || this.hints.every(({ kind }) => kind === "exact");
        this.learnBestMove(best.kind === "exact" && !isProven ? { ...best, kind: "estimate" } : best);
    }
}

/**
 * Every move after `node`, in the order of PGN: a side line stands in brackets after the move that it replaces.
 * @param {GameNode} node
 * @returns {(GameNode | "(" | ")")[]}
 */
export function movesAfter(node) {
    const [main, ...others] = node.children;
    if (!main) return [];
    /** @type {(GameNode | "(" | ")")[]} */
    const items = [main];
    for (const other of others) items.push("(", other, ...movesAfter(other), ")");
    return [...items, ...movesAfter(main)];
}

/** A game with no moves. @param {GameNode} root @returns {Game} */
export const gameFrom = (root) => ({ root, current: root, names: { black: "", white: "" } });
