// The module that ../embed.js writes.

/** The size of outflank.wasm. A response's Content-Length would be that of the compressed file, or be missing. */
export const wasmBytes: number;

/** browser_worker.ts with all that it imports, as the text of one script. */
export const browserWorker: string;

/** The same for node_worker.ts. */
export const nodeWorker: string;
