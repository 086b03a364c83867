import type { Report, RunningWorker, Spawn, Start } from "./messages.js";

/** The engine refused a call, or could not run. The message names the cause. */
export class OutflankError extends Error {
    override name = "OutflankError";
}

export interface RunOptions {
    signal?: AbortSignal;
    /** A higher one leaves the queue first. */
    priority?: number;
    onPartial?: (partial: object) => void;
    /** Whether a partial reply has the shape of a last one. */
    isPartialAnAnswer?: boolean;
}

interface Call extends RunOptions {
    request: string;
    resolve: (reply: object) => void;
    reject: (reason: unknown) => void;
    lastPartial?: object;
    isCancelled?: true;
}

/** How long a cancelled search may take to end by itself, where the alternative is to start a new worker. */
const graceMilliseconds = 50;

/**
 * Runs requests on a worker, one at a time, and cancels them.
 *
 * A searching worker hears no messages. With shared memory it polls a flag. Without, it is replaced, and the answer is
 * its last partial reply or, if that will not do, what the new worker sees at a glance.
 */
export class Runner {
    readonly #spawn: Spawn;
    readonly #start: Start;
    /** The first is running, and the others wait in the order in which they will run. */
    readonly #calls: Call[] = [];
    #worker: RunningWorker | undefined;
    #isClosed = false;

    constructor(spawn: Spawn, module: WebAssembly.Module, defaults: string) {
        const stop = typeof SharedArrayBuffer === "function" ? new Int32Array(new SharedArrayBuffer(4)) : undefined;
        this.#spawn = spawn;
        this.#start = { module, defaults, stop };
    }

    /** If not, a search can be stopped only by ending its worker. */
    get canInterrupt(): boolean {
        return this.#start.stop !== undefined;
    }

    async run(request: string, options: RunOptions = {}): Promise<object> {
        if (this.#isClosed) throw new OutflankError("the engine is closed");
        const { signal } = options;
        signal?.throwIfAborted();
        let onAbort = (): void => undefined;
        try {
            return await new Promise<object>((resolve, reject) => {
                const call: Call = { ...options, request, resolve, reject };
                onAbort = () => {
                    this.#cancel(call, signal?.reason);
                };
                signal?.addEventListener("abort", onAbort);
                this.#enqueue(call);
            });
        } finally {
            signal?.removeEventListener("abort", onAbort);
        }
    }

    /** Returns how many calls it cancelled. Those that were cancelled already do not count. */
    cancelAll(): number {
        const calls = this.#calls.filter((call) => !call.isCancelled);
        const reason = new DOMException("the call was cancelled before it started", "AbortError");
        for (const call of calls) this.#cancel(call, reason);
        return calls.length;
    }

    close(): void {
        this.#isClosed = true;
        this.#endWorker();
        for (const call of this.#calls.splice(0)) call.reject(new OutflankError("the engine is closed"));
    }

    #enqueue(call: Call): void {
        const priority = call.priority ?? 0;
        let place = this.#calls.length;
        while (place > 1 && (this.#calls[place - 1]?.priority ?? 0) < priority) --place;
        this.#calls.splice(place, 0, call);
        if (place === 0) this.#runFirst();
    }

    #runFirst(): void {
        const call = this.#calls[0];
        if (call === undefined) {
            this.#worker?.setBusy(false);
            return;
        }
        try {
            this.#worker ??= this.#newWorker();
        } catch (error) {
            // A browser refuses, for one, a worker whose script is on another site.
            this.#hear({ failure: String(error) });
            return;
        }
        if (this.#start.stop) Atomics.store(this.#start.stop, 0, 0);
        this.#worker.setBusy(true);
        this.#worker.send({ request: call.request, isStopped: call.isCancelled ?? false });
    }

    #finishFirst(): void {
        this.#calls.shift();
        this.#runFirst();
    }

    #newWorker(): RunningWorker {
        const worker = this.#spawn((report) => {
            // A worker that has been ended may still have messages on their way.
            if (worker === this.#worker) this.#hear(report);
        });
        worker.send(this.#start);
        return worker;
    }

    #endWorker(): void {
        this.#worker?.end();
        this.#worker = undefined;
    }

    #hear(report: Report): void {
        const call = this.#calls[0];
        if ("failure" in report) {
            this.#endWorker();
            call?.reject(new OutflankError(`the engine's worker failed: ${report.failure}`));
            this.#finishFirst();
            return;
        }
        if (call === undefined) return;
        const { partial, ...reply } = JSON.parse(report.reply) as { partial?: true; error?: string };
        if (partial) {
            this.#hearPartial(call, reply);
            return;
        }
        if (reply.error === undefined) call.resolve(reply);
        else call.reject(new OutflankError(reply.error));
        this.#finishFirst();
    }

    #hearPartial(call: Call, partial: object): void {
        call.lastPartial = partial;
        // A caller who has cancelled has moved on, and would not expect to hear more.
        if (call.isCancelled) return;
        try {
            call.onPartial?.(partial);
        } catch (error) {
            // It rejects only once the search has ended, so that the caller's next call need not wait its turn.
            call.resolve = () => {
                call.reject(error);
            };
            this.#cancel(call, error);
        }
    }

    /** A call that is still waiting rejects with `reason`. */
    #cancel(call: Call, reason: unknown): void {
        const place = this.#calls.indexOf(call);
        if (place < 0 || call.isCancelled) return;
        call.isCancelled = true;
        if (place > 0) {
            this.#calls.splice(place, 1);
            call.reject(reason);
        } else if (this.#start.stop) {
            Atomics.store(this.#start.stop, 0, 1);
        } else {
            setTimeout(() => {
                if (call === this.#calls[0]) this.#abandon(call);
            }, graceMilliseconds);
        }
    }

    #abandon(call: Call): void {
        this.#endWorker();
        // Starting it now spares the next call the wait.
        this.#worker = this.#newWorker();
        if (call.isPartialAnAnswer && call.lastPartial) {
            call.resolve({ ...call.lastPartial, stopped: true });
            this.#finishFirst();
        } else {
            this.#runFirst();
        }
    }
}
