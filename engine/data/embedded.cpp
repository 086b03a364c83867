#include "engine/data/embedded.hpp"

#include <cstddef>

#ifdef _WIN32
#define OUTFLANK_CONSTANTS ".rdata"
#else
#define OUTFLANK_CONSTANTS ".rodata"
#endif

// The assembler includes a file in no time; as an array in source it would take minutes to compile.
#define OUTFLANK_EMBED(name, file)                                                           \
    asm(".section " OUTFLANK_CONSTANTS                                                       \
        "\n"                                                                                 \
        "outflank_" #name                                                                    \
        "_begin:\n"                                                                          \
        ".incbin \"" OUTFLANK_DATA_FOLDER "/" file                                           \
        "\"\n"                                                                               \
        "outflank_" #name                                                                    \
        "_end:\n"                                                                            \
        ".text\n");                                                                          \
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
