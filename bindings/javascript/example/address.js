// Keeps the game in the page's address, as in #v=1&moves=f5d6(f6e6)c3&at=4.
//
//   v              the version of this format
//   board          the first position, if it is not the usual one
//   moves          every move; a side line stands in brackets after the move that it replaces
//   at             the position on the board is the one after this many of those moves; the default is the game's end
//   black, white   the players' names
//   engine, level  the colour that the engine plays, and how well
/** @import { Game, GameNode, Opponent } from "./game.js" */
/** @import { Rules } from "./rules.js" */
import { movesAfter } from "./game.js";
import { parseLevel } from "./opponent.js";

const version = "1";
const longestAddress = 20_000;

/** The part of the address from `#` on. It is empty for a new game. @param {Game} game @param {Rules} rules */
export function formatAddress({ root, current, names, opponent }, rules) {
    const items = movesAfter(root);
    const nodes = [root, ...items.filter((item) => typeof item !== "string")];
    // Chat programs cut a closing bracket off a link, so `at` always follows side lines.
    const needsPlace = current !== root.end() || items.includes("(");
    const fields = Object.entries({
        board: rules.setUp(root),
        moves: items.map((item) => (typeof item === "string" ? item : item.move)).join(""),
        at: needsPlace ? nodes.indexOf(current) : "",
        ...names,
        engine: opponent?.colour ?? "",
        level: opponent?.level ?? "",
    }).flatMap(([name, value]) => (value === "" ? [] : `${name}=${encodeURIComponent(value)}`));
    return fields.length === 0 ? "" : `#v=${version}&${fields.join("&")}`;
}

/**
 * Adds the moves to the game. It returns the root, and then the positions in the order of the text.
 * @param {string} moves
 * @param {GameNode} root
 * @param {Rules} rules
 */
async function playAll(moves, root, rules) {
    const nodes = [root];
    /** Where to go on after each open side line. @type {GameNode[]} */
    const resumes = [];
    /** @type {GameNode | undefined} */
    let node = root;
    for (const [word] of moves.toLowerCase().matchAll(/[()]|[^()]{1,2}/g)) {
        if (word === "(") {
            resumes.push(node);
            node = node.parent;
        } else if (word === ")") {
            node = resumes.pop();
        } else {
            node = await rules.play(node, word);
            nodes.push(node);
        }
        if (!node) throw new Error("a bracket is out of place");
    }
    if (resumes.length > 0) throw new Error("a bracket is not closed");
    return nodes;
}

/** @param {URLSearchParams} fields @returns {Opponent | undefined} */
function opponentIn(fields) {
    const colour = fields.get("engine");
    if (colour === null) return undefined;
    if (colour !== "black" && colour !== "white") throw new Error("the engine must play black or white");
    return { colour, level: parseLevel(fields.get("level") ?? "") };
}

/** @param {string} hash The part of the address from `#` on. @param {Rules} rules @returns {Promise<Game>} */
export async function parseAddress(hash, rules) {
    if (hash.length > longestAddress) throw new Error(`it is longer than ${longestAddress} characters`);
    const fields = new URLSearchParams(hash.slice(1));
    if ((fields.get("v") ?? version) !== version) throw new Error("it is for another version of this page");
    if (hash.length > 1 && !["v", "board", "moves", "engine"].some((name) => fields.has(name))) {
        throw new Error("it holds no game");
    }
    const { root } = await rules.newGame(fields.get("board") ?? "");
    const nodes = await playAll(fields.get("moves") ?? "", root, rules);
    const current = fields.has("at") ? nodes[Number(fields.get("at"))] : root.end();
    if (!current) throw new Error("it points to a move that the game does not have");
    const names = { black: fields.get("black") ?? "", white: fields.get("white") ?? "" };
    return { root, current, names, opponent: opponentIn(fields) };
}

/** The page's address with another part from `#` on. @param {string} hash */
export const addressWith = (hash) => location.href.replace(/#.*/s, "") + hash;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let retry;

/**
 * @param {string} hash
 * @param {boolean} isAnotherGame If so, the browser's Back button returns to the game before.
 */
export function showAddress(hash, isAnotherGame) {
    clearTimeout(retry);
    if (hash === location.hash) return;
    try {
        history[isAnotherGame ? "pushState" : "replaceState"](null, "", addressWith(hash));
    } catch {
        // A browser throws, or does nothing, if the address changes many times a second.
    }
    if (hash !== location.hash) retry = setTimeout(showAddress, 1000, hash, isAnotherGame);
}
