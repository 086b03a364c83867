// The list of moves, with their numbers and side lines.
/** @import { Game, GameNode } from "./game.js" */
import { html, setAttributes } from "./dom.js";
import { movesAfter } from "./game.js";

/** A move that loses this many discs is marked in the list. */
const leastMistake = 4;

export class MovesView {
    #list;
    #onPick;
    /** @type {ReturnType<typeof movesAfter>} */
    #items = [];
    /** @type {Map<GameNode, HTMLElement>} */
    #buttons = new Map();
    /** @type {GameNode | undefined} */
    #current;

    /**
     * @param {HTMLElement} list
     * @param {(node: GameNode) => void} onPick
     */
    constructor(list, onPick) {
        this.#list = list;
        this.#onPick = onPick;
    }

    /** @param {Game} game @param {boolean} showsLosses */
    draw({ root, current }, showsLosses) {
        const hadFocus = this.#list.contains(document.activeElement);
        const items = movesAfter(root);
        const isSameList = items.length === this.#items.length && items.every((item, at) => item === this.#items[at]);
        if (!isSameList) this.#build(items);
        const tabStop = current.parent ? current : root.children[0];
        for (const [node, button] of this.#buttons) {
            const lost = showsLosses && node.lost >= leastMistake ? Math.round(node.lost) : 0;
            const name = `${node.number}. ${node.parent?.mover ?? ""} ${node.move}`;
            setAttributes(button, {
                "aria-current": node === current,
                "aria-label": lost > 0 ? `${name}, loses ${lost} discs` : name,
                "data-lost": lost > 0 ? `−${lost}` : "",
                // The arrow keys step along a line, and Tab reaches the side lines.
                tabindex: node === tabStop || node.parent?.children[0] !== node ? 0 : -1,
            });
        }
        if (isSameList && current === this.#current) return;
        this.#current = current;
        const button = tabStop && this.#buttons.get(tabStop);
        if (!button) return;
        if (hadFocus) button.focus({ preventScroll: true });
        // `scrollIntoView` would also scroll the page, and take a phone's board out of sight.
        this.#list.scrollTop = button.offsetTop - (this.#list.clientHeight - button.offsetHeight) / 2;
    }

    /** @param {ReturnType<typeof movesAfter>} items */
    #build(items) {
        this.#items = items;
        this.#buttons.clear();
        this.#list.replaceChildren();
        let line = this.#list;
        for (const item of items) {
            if (item === "(") {
                line = line.appendChild(html("div", { class: "side-line", role: "group", "aria-label": "Side line" }));
            } else if (item === ")") {
                line = line.parentElement ?? this.#list;
            } else {
                const number = html("small", { class: `stone ${item.parent?.mover ?? ""}` }, String(item.number));
                const button = line.appendChild(html("button", {}, number, item.move));
                button.onclick = () => { this.#onPick(item); };
                this.#buttons.set(item, button);
                if (item.position.followsPass) line.append(html("span", { class: "pass" }, "pass"));
            }
        }
    }
}
