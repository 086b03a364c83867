#include "engine/data/embedded.hpp"

#include <cstdint>

// Each object format names its constant data in its own way. WebAssembly also wants a size for each label.
#ifdef __wasm__
#define OUTFLANK_SECTION(label) ".section .rodata." label ",\"\",@\n"
#define OUTFLANK_SIZE(label) ".size " label ", . - " label "\n"
#elif defined(_WIN32)
#define OUTFLANK_SECTION(label) ".section .rdata\n"
#elif defined(__APPLE__)
#define OUTFLANK_SECTION(label) ".section __TEXT,__const\n"
#else
#define OUTFLANK_SECTION(label) ".section .rodata\n"
#endif
#ifndef __wasm__
#define OUTFLANK_SIZE(label) ""
#endif

// Labels are global because the Arm linker gives all the local ones in a section one entry in its table of
// addresses.
#define OUTFLANK_DATA(label, contents) \
    OUTFLANK_SECTION(label) ".balign 4\n.globl " label "\n" label ": " contents "\n" OUTFLANK_SIZE(label)

// The assembler includes a file in no time; as an array in source it would take minutes to compile. It also
// works out the size, because Apple's linker may move one label away from another. The declarations spell out
// the labels, so that the compiler adds no underscore to them.
#define OUTFLANK_EMBED(name, file)                                                                      \
    asm(OUTFLANK_DATA("outflank_" #name, ".incbin \"" OUTFLANK_DATA_FOLDER "/" file "\"\n.set .L" #name \
                                         "_size, . - outflank_" #name)                                  \
            OUTFLANK_DATA("outflank_" #name "_size", ".long .L" #name "_size") ".text\n");              \
    extern const char name##_bytes[] asm("outflank_" #name);                                            \
    extern const std::uint32_t name##_size asm("outflank_" #name "_size");                              \
    std::string_view name() {                                                                           \
        return {name##_bytes, name##_size};                                                             \
    }

namespace outflank::embedded {

OUTFLANK_EMBED(master_weights, "master.weights")
OUTFLANK_EMBED(pointy_weights, "pointy.weights")
OUTFLANK_EMBED(squares_weights, "squares.weights")
OUTFLANK_EMBED(book, "master.book")
OUTFLANK_EMBED(balanced_openings, "balanced.txt")

}  // namespace outflank::embedded
