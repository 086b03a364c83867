#include "engine/data/embedded.hpp"

#include <cstddef>

// Each object format names the section for constant data in its own way. WebAssembly also wants a size for
// each label. Apple's linker would move the second label away from the first, unless it is an "alternative
// entry".
#ifdef __wasm__
#define OUTFLANK_BEFORE(label) ".section .rodata." label ",\"\",@\n"
#define OUTFLANK_AFTER(label) \
    ".size " label "_begin, " label "_end - " label "_begin\n.size " label "_end, 0\n"
#elif defined(_WIN32)
#define OUTFLANK_BEFORE(label) ".section .rdata\n"
#define OUTFLANK_AFTER(label) ""
#elif defined(__APPLE__)
#define OUTFLANK_BEFORE(label) ".section __TEXT,__const\n.alt_entry " label "_end\n"
#define OUTFLANK_AFTER(label) ".byte 0\n"
#else
#define OUTFLANK_BEFORE(label) ".section .rodata\n"
#define OUTFLANK_AFTER(label) ""
#endif

// The assembler includes a file in no time; as an array in source it would take minutes to compile. The
// labels are global because the Arm linker gives every local one in a section the same entry in its table of
// addresses. The declarations spell them out, so that Apple's compiler adds no underscore.
#define OUTFLANK_INCLUDE(label, file)                                                                  \
    OUTFLANK_BEFORE(label)                                                                             \
    ".globl " label "_begin, " label "_end\n" label "_begin: .incbin \"" OUTFLANK_DATA_FOLDER "/" file \
    "\"\n" label "_end:\n" OUTFLANK_AFTER(label)
#define OUTFLANK_EMBED(name, file)                                                          \
    asm(OUTFLANK_INCLUDE("outflank_" #name, file) ".text\n");                               \
    extern const char name##_begin[] asm("outflank_" #name "_begin");                       \
    extern const char name##_end[] asm("outflank_" #name "_end");                           \
    std::string_view name() {                                                               \
        return {name##_begin, static_cast<std::size_t>(&name##_end[0] - &name##_begin[0])}; \
    }

namespace outflank::embedded {

// NOLINTBEGIN(modernize-avoid-c-arrays): only the assembler knows their sizes.
OUTFLANK_EMBED(master_weights, "master.weights")
OUTFLANK_EMBED(pointy_weights, "pointy.weights")
OUTFLANK_EMBED(squares_weights, "squares.weights")
OUTFLANK_EMBED(book, "master.book")
OUTFLANK_EMBED(balanced_openings, "balanced.txt")
// NOLINTEND(modernize-avoid-c-arrays)

}  // namespace outflank::embedded
