import { wasmBytes } from "./embedded.js";
import { OutflankError } from "./runner.js";
import type { LoadProgress } from "./types.js";

/** Reads the whole file at `url`. On the way, it tells `onBytes` how many bytes it has so far. */
export type ReadFile = (url: URL, onBytes: (loaded: number) => void) => Promise<Uint8Array<ArrayBuffer>>;

type Listener = (progress: LoadProgress) => void;

/** One reading and compiling of outflank.wasm. */
class Load {
    readonly #listeners = new Set<Listener>();
    #loaded = 0;
    readonly module: Promise<WebAssembly.Module>;

    constructor(url: URL, read: ReadFile) {
        this.module = this.#compile(url, read);
    }

    /** Waits for the module. A listener that throws ends only its own wait, because other engines share the load. */
    watch(onProgress: Listener): Promise<WebAssembly.Module> {
        return new Promise((resolve, reject) => {
            const listener: Listener = (progress) => {
                try {
                    onProgress(progress);
                } catch (error) {
                    this.#listeners.delete(listener);
                    reject(error instanceof Error ? error : new Error(String(error)));
                }
            };
            this.#listeners.add(listener);
            listener({ loaded: this.#loaded, total: wasmBytes });
            void this.module.then(resolve, reject).finally(() => this.#listeners.delete(listener));
        });
    }

    async #compile(url: URL, read: ReadFile): Promise<WebAssembly.Module> {
        try {
            const bytes = await read(url, (loaded) => {
                if (loaded < wasmBytes) this.#report(loaded);
            });
            // A development server may answer for a missing file with its index page.
            if (String.fromCharCode(...bytes.subarray(0, 4)) !== "\0asm") throw new Error(`${url.href} is not WebAssembly`);
            this.#report(wasmBytes);
            return await WebAssembly.compile(bytes);
        } catch (cause) {
            throw loadFailure(cause);
        }
    }

    #report(loaded: number): void {
        this.#loaded = loaded;
        for (const listener of [...this.#listeners]) listener({ loaded, total: wasmBytes });
    }
}

function loadFailure(cause: unknown): OutflankError {
    const reason = cause instanceof Error ? cause.message : String(cause);
    return new OutflankError(`cannot load the engine: ${reason}. The option wasmUrl says where outflank.wasm is.`, { cause });
}

/** Engines that name the same address share one load. A load that fails is forgotten, so that it can be tried again. */
const loads = new Map<string, Load>();

/** `locate` may throw: in a bundle that is not an ES module, the package cannot tell its own address. */
export async function loadModule(locate: () => URL, read: ReadFile, onProgress?: Listener): Promise<WebAssembly.Module> {
    let url: URL;
    try {
        url = locate();
    } catch (cause) {
        throw loadFailure(cause);
    }
    let load = loads.get(url.href);
    if (load === undefined) {
        loads.set(url.href, (load = new Load(url, read)));
        load.module.catch(() => loads.delete(url.href));
    }
    return onProgress ? load.watch(onProgress) : load.module;
}
