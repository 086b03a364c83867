import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";

import { nodeWorker } from "./embedded.js";
import { EngineCalls, startRunner } from "./engine.js";
import { loadModule } from "./loading.js";
import type { Spawn } from "./messages.js";
import type { EngineOptions } from "./types.js";

export { OutflankError } from "./runner.js";
export type * from "./types.js";

function locateWasm(address: string | URL | undefined): URL {
    if (address === undefined) return new URL("outflank/outflank.wasm", import.meta.url);
    return typeof address === "string" && !address.startsWith("file:") ? pathToFileURL(address) : new URL(address);
}

const spawn: Spawn = (onReport) => {
    // Some of the flags that a worker would inherit, such as --input-type, keep it from starting.
    const worker = new Worker(nodeWorker, { eval: true, execArgv: [] });
    worker.on("message", onReport);
    worker.on("error", (error) => {
        onReport({ failure: String(error) });
    });
    return {
        send: (message) => {
            worker.postMessage(message);
        },
        setBusy: (isBusy) => {
            if (isBusy) worker.ref();
            else worker.unref();
        },
        end: () => void worker.terminate(),
    };
};

export class Engine extends EngineCalls {
    /** Starts an engine. The settings among `options` hold for every call that does not give its own. */
    static async create(options: EngineOptions = {}): Promise<Engine> {
        const { wasmUrl, onLoadProgress, ...settings } = options;
        // Only a browser needs it, but the same code may run in both.
        delete settings.workerUrl;
        const module = await loadModule(() => locateWasm(wasmUrl), (url) => readFile(url), onLoadProgress);
        return new Engine(await startRunner(spawn, module, settings));
    }
}
