// The module that Emscripten makes of ../wasm.

/** What the engine asks of JavaScript in mid-search. */
export interface Host {
    isCancelled(): boolean;
    sendPartial(reply: string): void;
}

export interface Instance {
    _outflank_configure(request: number): number;
    _outflank_answer(request: number): number;
    _free(address: number): void;
    stringToNewUTF8(text: string): number;
    UTF8ToString(address: number): string;
}

export default function instantiate(options: {
    host: Host;
    instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): void;
}): Promise<Instance>;
