// How scores, positions and errors are put into words.
/** @import { Analysis, Colour } from "outflank" */
/** @import { Game, GameNode, Value } from "./game.js" */
import { otherColour } from "./game.js";

export const colourNames = { black: "Black", white: "White" };

/** Only a proven score has no decimal, so that an estimate cannot pass for a proof. @param {Value} value */
const sizeOf = ({ score, kind }) => Math.abs(score).toFixed(kind === "exact" ? 0 : 1);

/** @param {number} score For Black. @returns {Colour} */
const leader = (score) => (score > 0 ? "black" : "white");

/** A move's score, such as "+2" or "−0.4". @param {Value} value */
export function formatScore(value) {
    const size = sizeOf(value);
    return Number(size) === 0 ? size : (value.score > 0 ? "+" : "−") + size;
}

/** A position's value, such as "White by 2". It names the side, so no sign can be misread. @param {Value} value */
export function describeValue(value) {
    const size = sizeOf(value);
    if (Number(size) !== 0) return `${colourNames[leader(value.score)]} by ${size}`;
    return value.kind === "exact" ? "Draw" : "Even";
}

/** How sure a score is. @param {Value} value */
export function describeKind({ kind, depth }) {
    return kind === "estimate" && depth > 0 ? `estimate, depth ${depth}` : kind;
}

/** Whose turn it is, or who has won. @param {GameNode} node */
export function describeTurn({ position: { result }, mover }) {
    if (result === undefined) return `${colourNames[mover]} to move`;
    return result === 0 ? "A draw" : `${colourNames[leader(result)]} wins by ${Math.abs(result)}`;
}

/** The same, for a visitor who may be one of the players. @param {Game} game */
export function addressVisitor({ current, opponent }) {
    const { result } = current.position;
    if (!opponent || result === 0) return describeTurn(current);
    if (result === undefined) return current.mover === opponent.colour ? describeTurn(current) : "Your move";
    return `You ${leader(result) === opponent.colour ? "lose" : "win"} by ${Math.abs(result)}`;
}

/** @param {GameNode} node */
export function describePass({ position, mover }) {
    return position.followsPass ? `${colourNames[otherColour(mover)]} had to pass` : "";
}

/** All that a screen reader says of a new position. @param {GameNode} node */
export function announce(node) {
    return [
        node.parent && `Move ${node.number}: ${colourNames[node.parent.mover]} played ${node.move}`,
        describePass(node),
        `Black ${node.discs("black")}, White ${node.discs("white")}`,
        describeTurn(node),
    ].flatMap((sentence) => (sentence ? `${sentence}.` : [])).join(" ");
}

/** @param {Analysis} review @param {Game["names"]} names */
export function summarise({ lost, turned }, { black, white }) {
    const [byBlack, byWhite] = [lost[0].toFixed(1), lost[1].toFixed(1)];
    const losses = `Mistakes cost ${black || "Black"} ${byBlack} discs, and ${white || "White"} ${byWhite}.`;
    return turned === null ? losses : `${losses} The game turned at move ${turned}.`;
}

/** The engine names the field of its request, which means nothing to a visitor. @param {unknown} error */
export function messageOf(error) {
    return (error instanceof Error ? error.message : String(error)).replace(/^position: (game 1: )?/, "");
}
