import { browserWorker } from "./embedded.js";
import { EngineCalls, startRunner } from "./engine.js";
import { loadModule, type ReadFile } from "./loading.js";
import type { Report, Spawn } from "./messages.js";
import type { EngineOptions } from "./types.js";

export { OutflankError } from "./runner.js";
export type * from "./types.js";

// Bundlers find the two files by this exact form of `new URL`. Each path is both a relative address and an export of
// the package. Vite 7's development server needs the export, because it moves this script away from the files.
const packagedWasm = (): URL => new URL("outflank/outflank.wasm", import.meta.url);
const packagedWorker = (): URL => new URL("outflank/worker.js", import.meta.url);

/** An address that the caller gave. A relative one starts from the page, as it would for `fetch`. */
const fromPage = (address: string | URL): URL =>
    new URL(address, typeof document === "object" ? document.baseURI : location.href);

// Compiling from the stream would need the host to know the media type of WebAssembly.
const download: ReadFile = async (url, onBytes) => {
    const response = await fetch(url).catch((cause: unknown) => {
        throw new Error(`${url.href} cannot be fetched`, { cause });
    });
    if (!response.ok) throw new Error(`${url.href} gives status ${response.status}`);
    let loaded = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
        transform(chunk, output) {
            onBytes((loaded += chunk.length));
            output.enqueue(chunk);
        },
    });
    return new Uint8Array(await new Response(response.body?.pipeThrough(counter)).arrayBuffer());
};

const blobUrl = (script: string): string => URL.createObjectURL(new Blob([script], { type: "text/javascript" }));

/** A page's content security policy may forbid it, and the only way to know is to try. */
async function canStartWorkerFromBlob(): Promise<boolean> {
    const url = blobUrl("postMessage(0); close();");
    try {
        const worker = new Worker(url);
        await new Promise((resolve, reject) => {
            worker.onmessage = resolve;
            worker.onerror = reject;
        });
        return true;
    } catch {
        return false;
    } finally {
        URL.revokeObjectURL(url);
    }
}

/** The worker's script in memory, where that is allowed. Replacing a worker then needs no network. */
let scriptInMemory: Promise<string | undefined> | undefined;

function spawnFrom(locate: () => string | URL): Spawn {
    return (onReport) => {
        const url = locate();
        const worker = new Worker(url);
        worker.onmessage = (event: MessageEvent<Report>) => {
            onReport(event.data);
        };
        worker.onerror = (event) => {
            onReport({ failure: event.message || `its script, ${String(url)}, could not be loaded` });
        };
        return {
            send: (message) => {
                worker.postMessage(message);
            },
            setBusy: () => undefined,
            end: () => {
                worker.terminate();
            },
        };
    };
}

async function chooseSpawn(workerUrl: string | URL | undefined): Promise<Spawn> {
    if (workerUrl !== undefined) return spawnFrom(() => workerUrl);
    scriptInMemory ??= canStartWorkerFromBlob().then((can) => (can ? blobUrl(browserWorker) : undefined));
    const inMemory = await scriptInMemory;
    return spawnFrom(() => inMemory ?? packagedWorker());
}

export class Engine extends EngineCalls {
    /** Starts an engine. The settings among `options` hold for every call that does not give its own. */
    static async create(options: EngineOptions = {}): Promise<Engine> {
        const { wasmUrl, workerUrl, onLoadProgress, ...settings } = options;
        const [module, spawn] = await Promise.all([
            loadModule(() => (wasmUrl === undefined ? packagedWasm() : fromPage(wasmUrl)), download, onLoadProgress),
            chooseSpawn(workerUrl),
        ]);
        return new Engine(await startRunner(spawn, module, settings));
    }
}
