// The functions of host.hpp, as a library for Emscripten's linker. `Module.host` comes from src/serve.ts.
addToLibrary({
    host_is_cancelled: () => Module.host.isCancelled(),

    host_send_partial__deps: ["$UTF8ToString"],
    /** @type {(reply: number, size: number) => void} */
    host_send_partial: (reply, size) => {
        Module.host.sendPartial(UTF8ToString(reply, size));
    },

    host_decode__deps: ["$UTF8ToString"],
    /** @type {(encoding: number, bytes: number, size: number, text: number, room: number) => number} */
    host_decode: (encoding, bytes, size, text, room) => {
        const decoder = new TextDecoder(UTF8ToString(encoding), { ignoreBOM: true });
        const decoded = decoder.decode(HEAPU8.subarray(bytes, bytes + size));
        return new TextEncoder().encodeInto(decoded, HEAPU8.subarray(text, text + room)).written;
    },
});
