// Opens the example page in Chromium, and does what a visitor does.
import assert from "node:assert/strict";
import { after } from "node:test";

import { launchChromium, serveFolder } from "./support.js";

export const address = `${await serveFolder()}/node_modules/outflank/example/index.html`;
const browser = await launchChromium();
after(() => browser.close());

const phone = { hasTouch: true, isMobile: true };
export const devices = {
    desktop: { viewport: { width: 1100, height: 750 } },
    "upright phone": { viewport: { width: 320, height: 640 }, ...phone },
    "sideways phone": { viewport: { width: 667, height: 320 }, ...phone },
};

/** Every wait is for a state of the page, so a slow machine only takes longer. */
class Visitor {
    constructor(page, gesture) {
        this.page = page;
        this.gesture = gesture;
    }

    /** Waits until every command has been carried out, and the engine has replied if it is playing. */
    async ready() {
        await this.page.waitForSelector('#board[aria-busy="false"]');
    }

    /** Waits until every score on the board is exact or from the book, and the game has been reviewed. */
    async settled() {
        await this.page.waitForSelector('#analysis:not(.thinking) #graph[aria-busy="false"]');
    }

    async press(...selectors) {
        for (const selector of selectors) {
            await this.page[this.gesture](selector);
            await this.ready();
        }
    }

    async type(...keys) {
        for (const key of keys) await this.page.keyboard.press(key);
        await this.ready();
    }

    /** It leaves the dialog open if the text is refused. */
    async paste(text) {
        if (!(await this.page.isVisible("#game"))) await this.press("#paste");
        await this.page.fill("#game", text);
        await this.press("#analyze");
    }

    async follow(hash) {
        await this.page.evaluate((to) => {
            location.hash = to;
            return new Promise((resolve) => addEventListener("hashchange", () => resolve(), { once: true }));
        }, hash);
        await this.ready();
    }

    async reload() {
        await this.page.reload();
        await this.ready();
    }

    text(selector) {
        return this.page.textContent(selector);
    }

    label(selector) {
        return this.page.getAttribute(selector, "aria-label");
    }

    focus() {
        return this.page.evaluate(() => document.activeElement.id || document.activeElement.ariaLabel);
    }

    hash() {
        return this.page.evaluate(() => location.hash);
    }

    /** The moves in the list, such as "1 f5". Side lines are left out. */
    moves(line = "#moves") {
        return this.page.$$eval(`${line} > button`, (buttons) =>
            buttons.map(({ firstChild, lastChild }) => `${firstChild.textContent} ${lastChild.textContent}`));
    }

    /** The scores on the board, such as "a4 −2 exact". */
    scores() {
        return this.page.$$eval('#board button:not([data-kind=""])', (squares) =>
            squares.map((square) => {
                const [score, kind] = square.querySelector(".hint").children;
                return `${square.id} ${score.textContent} ${kind.textContent}`;
            }));
    }

    /** The graph's points, such as "-2 exact". */
    points() {
        return this.page.$$eval("#graph .point", (points) =>
            points.map(({ dataset, classList }) => `${dataset.score} ${classList[1]}`));
    }
}

/** A visitor with a blank page. The test fails if the page throws. */
export async function newVisitor(context, device = "desktop") {
    const site = await browser.newContext(devices[device]);
    site.setDefaultTimeout(120_000);
    const page = await site.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    context.after(async () => {
        await site.close();
        assert.deepEqual(errors, []);
    });
    return new Visitor(page, device === "desktop" ? "click" : "tap");
}

export async function visit(context, hash = "", device = "desktop") {
    const visitor = await newVisitor(context, device);
    await visitor.page.goto(address + hash);
    await visitor.ready();
    return visitor;
}
