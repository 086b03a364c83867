// scripts/test-javascript copies the tests into a folder in which only the packed package is installed.
import { execFileSync } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { extname, join } from "node:path";

export const source = process.env.OUTFLANK_SOURCE;
export const tools = createRequire(join(source, "bindings/javascript/package.json"));

export const midgame = "f5d6c7d7c4d3c3f4f6f3e6c6b6g5c8b4e3e2c2d2";
export const endgame = "f5d6c3d3c4f4f6f3e6e7d7g6g5c5c6h6d8e8f8g4f7b3e3b4h4h5h7b5b6c7h3g3c2c8a5a4a6e2d2a3f1g8h2f2";
export const wipeOut = "f5d6c5f4e7f6g5e6e3";
/** Black must pass. */
export const beforePass = "d3c3b3b2f5a3a1c1";

function run(args, input) {
    const output = execFileSync(process.env.OUTFLANK, [...args, "--no-config"], {
        input,
        encoding: "utf8",
        // The user's own book would change the answers.
        env: { ...process.env, XDG_CONFIG_HOME: process.cwd() },
    });
    return output.trim().split("\n").map((line) => JSON.parse(line));
}

/** The objects that the native program prints for these arguments. */
export const program = (args, input = "") => run([...args, "--json"], input);

/** The native program's reply to a JSON request. */
export const programReply = (request) => run([], `${JSON.stringify(request)}\n`)[0];

/** Serves the installed package and the tests as the plainest static host would, with `headers` on every file. */
export async function serveFolder(headers = {}) {
    const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
    const server = createServer(async (request, response) => {
        const path = join(".", new URL(request.url, "http://localhost").pathname);
        const body = await readFile(path).catch(() => undefined);
        response.writeHead(body ? 200 : 404, { "content-type": types[extname(path)] ?? "text/plain", ...headers });
        response.end(body);
    });
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    server.unref();
    return `http://127.0.0.1:${server.address().port}`;
}

/** Opens an empty page of `origin`, with the global `Engine` imported from `packageOrigin`. */
export async function blankPage(browser, origin, packageOrigin = origin) {
    await writeFile("blank.html", '<!doctype html><link rel="icon" href="data:,">');
    const page = await browser.newPage();
    await page.goto(`${origin}/blank.html`);
    await page.evaluate(
        async (address) => void (globalThis.Engine = (await import(address)).Engine),
        `${packageOrigin}/node_modules/outflank/dist/browser.js`,
    );
    return page;
}

export function launchChromium() {
    return tools("playwright-core").chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-quic"] });
}
