// The graph of a line's values. Black's lead is above the axis, and White's is below.
/** @import { GameNode } from "./game.js" */
import { setAttributes, svg } from "./dom.js";
import { describeKind, describeValue } from "./wording.js";

/** In pixels. */
const margin = 9;

/** Each kind of value has its own shape, for those who cannot tell the colours apart. */
const markers = {
    estimate: "m-1.7 0a1.7 1.7 0 1 0 3.4 0a1.7 1.7 0 1 0-3.4 0",
    book: "m-2.4-2.4h4.8v4.8h-4.8z",
    exact: "m0-3.4l3.4 3.4-3.4 3.4-3.4-3.4z",
};

export class GraphView {
    #frame;
    /** @type {GameNode | undefined} */
    #current;
    /** How many moves the width stands for. */
    #span = 1;

    /**
     * @param {HTMLElement} frame
     * @param {(number: number) => void} onPick Hears the number of the move that was pointed at.
     */
    constructor(frame, onPick) {
        this.#frame = frame;
        /** @param {MouseEvent} event */
        const pick = (event) => {
            const { left, width } = frame.getBoundingClientRect();
            onPick(Math.max(0, Math.round(((event.clientX - left - margin) / (width - 2 * margin)) * this.#span)));
        };
        frame.onclick = pick;
        frame.onpointermove = (event) => {
            // A finger that is scrolling the page has no say.
            if (event.buttons === 1 && Math.abs(event.movementX) > Math.abs(event.movementY)) pick(event);
        };
        new ResizeObserver(() => {
            if (this.#current) this.draw(this.#current);
        }).observe(frame);
    }

    /** @param {GameNode} current */
    draw(current) {
        this.#current = current;
        const line = current.line();
        const { clientWidth: width, clientHeight: height } = this.#frame;
        const known = line.flatMap(({ number, value }) => (value ? { number, ...value } : []));
        const range = 8 * Math.max(1, ...known.map(({ score }) => Math.ceil(Math.abs(score) / 8)));
        this.#span = Math.max(line.length - 1, 20);
        const x = (/** @type {number} */ number) => margin + (number / this.#span) * (width - 2 * margin);
        const y = (/** @type {number} */ score) => height / 2 - (score / range) * (height / 2 - margin);
        const points = known.map(({ number, score }) => `${x(number)},${y(score)}`).join(" ");
        const area = `${x(known[0]?.number ?? 0)},${y(0)} ${points} ${x(known.at(-1)?.number ?? 0)},${y(0)}`;
        /** The half of the area on one side of the axis. @param {string} colour @param {number} top */
        const half = (colour, top) => svg(
            "svg",
            { y: top, width, height: height / 2, viewBox: `0 ${top} ${width} ${height / 2}` },
            svg("polygon", { class: colour, points: area }),
        );
        const ticks = [10, 20, 30, 40, 50].filter((number) => number < this.#span - 1);

        this.#frame.replaceChildren(svg(
            "svg",
            { width, height, "aria-hidden": "true" },
            ...ticks.map((number) => svg("path", { class: "grid", d: `M${x(number)} 0V${height}` })),
            half("black", 0),
            half("white", height / 2),
            svg("path", { class: "axis", d: `M0 ${y(0)}H${width}` }),
            svg("path", { class: "cursor", d: `M${x(current.number)} 0V${height}` }),
            svg("polyline", { points }),
            ...known.map(({ number, score, kind }) => {
                const d = `M${x(number)} ${y(score)}${markers[kind === "wld" ? "estimate" : kind]}`;
                return svg("path", { class: `point ${kind}`, "data-score": score, d });
            }),
            svg("text", { x: margin + 5, y: 15 }, `Black by ${range}`),
            svg("text", { x: margin + 5, y: height - 7 }, `White by ${range}`),
            ...ticks
                .filter((number) => x(number) > 90)
                .map((number) => svg("text", { x: x(number) + 3, y: height - 7 }, String(number))),
        ));
        const { number, value } = current;
        setAttributes(this.#frame, {
            "aria-valuemax": line.length - 1,
            "aria-valuenow": number,
            "aria-valuetext": `Move ${number}${value ? `: ${describeValue(value)}, ${value.kind}` : ""}`,
        });
        this.#frame.title = value ? `${describeValue(value)} (${describeKind(value)})` : "";
    }
}
