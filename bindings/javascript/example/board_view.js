// The board: discs, scores and marks, and moving about it with the keyboard.
/** @import { Hint, Move } from "outflank" */
/** @import { GameNode } from "./game.js" */
import { html, setAttributes } from "./dom.js";
import { describeKind, formatScore } from "./wording.js";

const columns = ["a", "b", "c", "d", "e", "f", "g", "h"];
const rows = ["1", "2", "3", "4", "5", "6", "7", "8"];

/** @type {Record<string, string | undefined>} */
const discNames = { X: "black", O: "white" };

/** How far each key moves the focus. @type {Record<string, [columns: number, rows: number] | undefined>} */
const steps = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, -1],
    ArrowDown: [0, 1],
    Home: [-7, 0],
    End: [7, 0],
};

class Square {
    #disc = html("span", { class: "disc" });
    #score = html("b", {});
    #kind = html("small", {});

    /** @param {number} column @param {number} row */
    constructor(column, row) {
        this.column = column;
        this.row = row;
        this.name = `${columns[column] ?? ""}${row + 1}`;
        const hint = html("span", { class: "hint" }, this.#score, this.#kind);
        // A square is never `disabled`, because that would drop the keyboard's focus.
        this.button = html("button", { id: this.name, tabindex: -1, "data-disc": "-" }, this.#disc, hint);
    }

    /**
     * @param {string} disc `X`, `O` or `-`.
     * @param {number | undefined} number The move that put it here.
     * @param {Square} origin Discs turn in a wave that starts there.
     */
    drawDisc(disc, number, origin) {
        this.#disc.dataset.number = String(number ?? "");
        const { dataset, style } = this.button;
        if (dataset.disc === disc) return;
        dataset.motion = dataset.disc === "-" ? "place" : "flip";
        dataset.disc = disc;
        const distance = Math.max(Math.abs(this.column - origin.column), Math.abs(this.row - origin.row));
        style.setProperty("--distance", String(distance));
    }

    /** @param {Hint | undefined} hint */
    drawHint(hint) {
        this.button.dataset.kind = hint?.kind ?? "";
        this.#score.textContent = hint ? formatScore(hint) : "";
        this.#kind.textContent = hint?.kind === "estimate" ? "est." : (hint?.kind ?? "");
    }
}

export class BoardView {
    #grid;
    /** From a1 to h8, as in a board's text. */
    #squares = rows.flatMap((_, row) => columns.map((_, column) => new Square(column, row)));

    /**
     * @param {HTMLElement} grid
     * @param {(move: Move) => void} onMove
     */
    constructor(grid, onMove) {
        this.#grid = grid;
        const cells = this.#squares.map(({ button }) => html("div", { role: "gridcell" }, button));
        grid.append(...rows.map((_, row) => html("div", { role: "row" }, ...cells.slice(8 * row, 8 * row + 8))));
        for (const [name, labels] of Object.entries({ columns, rows })) {
            const spans = labels.map((label) => html("span", {}, label));
            grid.before(html("div", { class: name, "aria-hidden": "true" }, ...spans));
        }
        for (const square of this.#squares) {
            square.button.onclick = () => { onMove(square.name); };
            square.button.onfocus = () => { this.#makeTabStop(square); };
            square.button.onkeydown = (event) => { this.#moveFocus(square, event); };
        }
        this.#makeTabStop(this.#squares.find(({ name }) => name === "d3"));
        grid.onpointerdown = () => { grid.classList.add("pointed"); };
        addEventListener("keydown", ({ key }) => {
            if (["Tab", "ArrowUp", "ArrowDown", "Enter", " "].includes(key)) grid.classList.remove("pointed");
        });
    }

    /**
     * @param {GameNode} node
     * @param {Move[]} offered
     * @param {Hint[]} hints
     */
    draw(node, offered, hints) {
        const numbers = new Map(node.path().map(({ move, number }) => [move, number]));
        const last = this.#squares.find(({ name }) => name === node.move);
        this.#grid.dataset.mover = node.mover;
        for (const [index, square] of this.#squares.entries()) {
            const { name, button } = square;
            const disc = node.position.board.charAt(index);
            const hint = hints.find(({ move }) => move === name);
            const marks = {
                legal: offered.includes(name),
                best: hint !== undefined && hint.score === hints[0]?.score,
                last: square === last,
                next: name === node.children[0]?.move,
            };
            square.drawDisc(disc, numbers.get(name), last ?? square);
            square.drawHint(hint);
            for (const [mark, isOn] of Object.entries(marks)) button.classList.toggle(mark, isOn);
            const label = [
                `${name} ${discNames[disc] ?? (marks.legal ? "legal" : "empty")}`,
                hint && `${formatScore(hint)} ${describeKind(hint)}`,
                marks.best && "best",
                marks.last && "last move",
                marks.next && "played next",
            ];
            setAttributes(button, { "aria-label": label.filter(Boolean).join(", "), "aria-disabled": !marks.legal });
        }
    }

    /** The board is one stop for the Tab key. @param {Square | undefined} stop */
    #makeTabStop(stop) {
        for (const square of this.#squares) square.button.tabIndex = square === stop ? 0 : -1;
    }

    /** @param {Square} from @param {KeyboardEvent} event */
    #moveFocus({ column, row }, event) {
        const step = steps[event.key];
        if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
        // For a visitor who plays with the mouse, left and right go on stepping through the game.
        if (step[1] === 0 && this.#grid.classList.contains("pointed")) return;
        event.preventDefault();
        const clamp = (/** @type {number} */ place) => Math.max(0, Math.min(7, place));
        this.#squares[8 * clamp(row + step[1]) + clamp(column + step[0])]?.button.focus();
    }
}
