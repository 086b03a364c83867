/** @import { Hint, LegalReply, Move } from "outflank" */

const columns = ["a", "b", "c", "d", "e", "f", "g", "h"];

/** An estimate gets a decimal, so that it cannot pass for a proof. @param {Hint} hint */
export function formatScore({ score, kind }) {
    if (kind === "wld") return score === 0 ? "draw" : score > 0 ? "win" : "loss";
    const size = Math.abs(score).toFixed(kind === "exact" ? 0 : 1);
    return Number(size) === 0 ? size : (score > 0 ? "+" : "−") + size;
}

export class BoardView {
    /** From a1 to h8, as in a board's text. @type {Map<Move, HTMLButtonElement>} */
    #cells = new Map();

    /**
     * @param {HTMLElement} grid
     * @param {(move: Move) => void} onMove
     */
    constructor(grid, onMove) {
        /** @param {string} textContent */
        const label = (textContent) => Object.assign(document.createElement("span"), { textContent });
        grid.append(label(""), ...columns.map(label));
        for (let row = 1; row <= 8; ++row) {
            grid.append(label(String(row)));
            for (const column of columns) {
                const square = `${column}${row}`;
                const cell = Object.assign(document.createElement("button"), { id: square, disabled: true });
                cell.onclick = () => {
                    onMove(square);
                };
                this.#cells.set(square, cell);
                grid.append(cell);
            }
        }
    }

    /**
     * @param {LegalReply} position
     * @param {Move | undefined} played The move that led here.
     * @param {Hint[]} hints
     */
    draw({ board, legal }, played, hints) {
        for (const [index, [square, cell]] of [...this.#cells].entries()) {
            const hint = hints.find(({ move }) => move === square);
            const disc = board.charAt(index);
            cell.dataset.disc = disc;
            cell.disabled = !legal.includes(square);
            cell.textContent = hint ? formatScore(hint) : "";
            cell.ariaLabel = `${square} ${{ X: "black", O: "white" }[disc] ?? cell.textContent}`;
            cell.classList.toggle("best", hint !== undefined && hint.score === hints[0]?.score);
            cell.classList.toggle("played", square === played);
        }
    }
}
