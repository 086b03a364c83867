// What passes between an engine and its worker. Requests and replies travel as JSON text.

/** The first message to a worker. */
export interface Start {
    module: WebAssembly.Module;
    /** A request whose settings become the defaults. */
    defaults: string;
    /** Shared memory that is set to 1 to stop the search. Only Node and cross-origin isolated pages have any. */
    stop: Int32Array | undefined;
}

/** Each later message. The next is sent only after its last reply. */
export interface Job {
    request: string;
    /** The search is to stop as soon as it has any answer. */
    isStopped: boolean;
}

/** A reply, or else why the worker can give no more. */
export type Report = { reply: string } | { failure: string };

export interface RunningWorker {
    send(message: Start | Job): void;
    /** Whether the worker keeps the process alive, where there is such a thing. */
    setBusy(isBusy: boolean): void;
    end(): void;
}

/** Starts a worker, which Node and browsers do in different ways. */
export type Spawn = (onReport: (report: Report) => void) => RunningWorker;
