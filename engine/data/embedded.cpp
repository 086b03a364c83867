#include "engine/data/embedded.hpp"

#include <cstddef>

// WebAssembly wants a section for each file, and a size for each label.
#ifdef __wasm__
#define OUTFLANK_SECTION(label) ".section .rodata." label ",\"\",@\n"
#define OUTFLANK_SIZES(label) \
    ".size " label "_begin, " label "_end - " label "_begin\n.size " label "_end, 0\n"
#elif defined(_WIN32)
#define OUTFLANK_SECTION(label) ".section .rdata\n"
#define OUTFLANK_SIZES(label) ""
#else
#define OUTFLANK_SECTION(label) ".section .rodata\n"
#define OUTFLANK_SIZES(label) ""
#endif

// The assembler includes a file in no time; as an array in source it would take minutes to compile. The
// labels are global because the Arm linker gives every local one in a section the same entry in its table of
// addresses.
#define OUTFLANK_INCLUDE(label, file)                                                                  \
    OUTFLANK_SECTION(label)                                                                            \
    ".globl " label "_begin, " label "_end\n" label "_begin: .incbin \"" OUTFLANK_DATA_FOLDER "/" file \
    "\"\n" label "_end:\n" OUTFLANK_SIZES(label)
#define OUTFLANK_EMBED(name, file)                                                           \
    asm(OUTFLANK_INCLUDE("outflank_" #name, file) ".text\n");                                \
    extern "C" const char outflank_##name##_begin[], outflank_##name##_end[];                \
    std::string_view name() {                                                                \
        const std::ptrdiff_t size = &outflank_##name##_end[0] - &outflank_##name##_begin[0]; \
        return {outflank_##name##_begin, static_cast<std::size_t>(size)};                    \
    }

namespace outflank::embedded {

OUTFLANK_EMBED(master_weights, "master.weights")
OUTFLANK_EMBED(pointy_weights, "pointy.weights")
OUTFLANK_EMBED(squares_weights, "squares.weights")
OUTFLANK_EMBED(book, "master.book")
OUTFLANK_EMBED(balanced_openings, "balanced.txt")

}  // namespace outflank::embedded
