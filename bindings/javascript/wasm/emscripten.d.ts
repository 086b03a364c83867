// What Emscripten's runtime puts in the scope of host.js.
declare function addToLibrary(library: object): void;
declare function UTF8ToString(address: number, size?: number): string;
declare const HEAPU8: Uint8Array<ArrayBuffer>;
declare const Module: { host: import("../src/outflank.js").Host };
