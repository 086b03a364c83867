// The measures of the picture's viewBox.
const width = 360;
const height = 160;
const margin = 8;

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function shape(name, attributes, text = "") {
    const made = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
    made.textContent = text;
    return made;
}

export class GraphView {
    #svg;
    #moves = 1;

    /**
     * @param {SVGSVGElement} svg
     * @param {(moves: number) => void} onPick Hears how many moves lead to the place that was clicked.
     */
    constructor(svg, onPick) {
        this.#svg = svg;
        svg.onclick = (event) => {
            const box = svg.getBoundingClientRect();
            const x = ((event.clientX - box.left) / box.width) * width;
            onPick(Math.round(((x - margin) / (width - 2 * margin)) * this.#moves));
        };
    }

    /**
     * @param {(number | undefined)[]} values For Black, by the number of moves, where known.
     * @param {number} cursor
     */
    draw(values, cursor) {
        this.#moves = Math.max(values.length - 1, 10);
        const range = 8 * Math.max(1, ...values.map((value) => Math.ceil(Math.abs(value ?? 0) / 8)));
        const x = (/** @type {number} */ moves) => margin + (moves / this.#moves) * (width - 2 * margin);
        const y = (/** @type {number} */ value) => height / 2 - (value / range) * (height / 2 - margin);
        const points = values.flatMap((value, moves) => (value === undefined ? [] : { cx: x(moves), cy: y(value) }));
        this.#svg.replaceChildren(
            shape("line", { class: "axis", x1: 0, x2: width, y1: y(0), y2: y(0) }),
            shape("line", { class: "cursor", x1: x(cursor), x2: x(cursor), y1: 0, y2: height }),
            shape("text", { x: 2 * margin, y: y(range) + 4 }, `Black by ${range}`),
            shape("text", { x: 2 * margin, y: y(-range) + 3 }, `White by ${range}`),
            shape("polyline", { points: points.map(({ cx, cy }) => `${cx},${cy}`).join(" ") }),
            ...points.map((point) => shape("circle", { ...point, r: 1.8 })),
        );
    }
}
