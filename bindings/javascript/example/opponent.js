// The engine as a player.
/** @import { Engine } from "outflank" */
/** @import { Opponent } from "./game.js" */
import { pause } from "./pause.js";

const highestLevel = 12;

/** The reply waits until the discs of the last move have turned. */
const leastMilliseconds = 700;

/** @param {string} text @returns {Opponent["level"]} */
export function parseLevel(text) {
    if (text === "adaptive") return text;
    if (/^\d+$/.test(text) && Number(text) <= highestLevel) return Number(text);
    throw new Error(`the level must be from 0 to ${highestLevel}, or adaptive`);
}

/** @param {Opponent} opponent */
export const opponentName = ({ level }) => (level === "adaptive" ? "Adaptive" : `Level ${level}`);

/**
 * @param {Engine} engine
 * @param {string} history The adaptive opponent needs the moves so far, and not only the board.
 * @param {Opponent} opponent
 * @param {AbortSignal} signal
 */
export async function chooseMove(engine, history, { level }, signal) {
    const settings = level === "adaptive" ? { strategy: level } : { level };
    const [move] = await Promise.all([
        engine.move(history, { ...settings, signal }),
        pause(leastMilliseconds, signal),
    ]);
    return move;
}
