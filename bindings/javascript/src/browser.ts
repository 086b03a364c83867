import { EngineCalls, startRunner } from "./engine.js";
import type { Platform, Report } from "./messages.js";
import type { Settings } from "./types.js";

export { OutflankError } from "./runner.js";
export type * from "./types.js";

// Bundlers find the two files by these exact forms of `new URL` and `new Worker`.
const platform: Platform = {
    async load() {
        const url = new URL("./outflank.wasm", import.meta.url);
        const response = await fetch(url);
        if (!response.ok) throw new Error(`${url.href} gives status ${response.status}`);
        // Compiling from the stream would need the host to know the media type of WebAssembly.
        return response.arrayBuffer();
    },

    spawn(onReport) {
        const worker = new Worker(new URL("./browser_worker.js", import.meta.url), { type: "module" });
        worker.onmessage = (event: MessageEvent<Report>) => {
            onReport(event.data);
        };
        worker.onerror = (event) => {
            onReport({ failure: event.message || "its script could not be loaded" });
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
    },
};

export class Engine extends EngineCalls {
    /** Starts an engine. `settings` hold for every call that does not give its own. */
    static async create(settings: Settings = {}): Promise<Engine> {
        return new Engine(await startRunner(platform, settings));
    }
}
