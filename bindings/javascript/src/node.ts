import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";

import { EngineCalls, startRunner } from "./engine.js";
import type { Platform } from "./messages.js";
import type { Settings } from "./types.js";

export { OutflankError } from "./runner.js";
export type * from "./types.js";

const platform: Platform = {
    load: () => readFile(new URL("./outflank.wasm", import.meta.url)),

    spawn(onReport) {
        // Some of the flags that a worker would inherit, such as --input-type, keep it from starting.
        const worker = new Worker(new URL("./node_worker.js", import.meta.url), { execArgv: [] });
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
    },
};

export class Engine extends EngineCalls {
    /** Starts an engine. `settings` hold for every call that does not give its own. */
    static async create(settings: Settings = {}): Promise<Engine> {
        return new Engine(await startRunner(platform, settings));
    }
}
