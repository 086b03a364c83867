#pragma once

#include "engine/board/kernels.hpp"

#if defined(OUTFLANK_AVX512) || defined(__BMI2__)

#include <array>
#include <cstdint>

#include <immintrin.h>

#include "engine/board/rays.hpp"

/// Flips by table, with each line through the square gathered into a byte. The answer comes sooner than from
/// vectors, but AMD processors before Zen 3 are very slow at the gathering.
OUTFLANK_BEGIN_KERNELS
namespace bmi2 {

/// For a move at one place in a line.
struct LineTable {
    std::array<std::uint8_t, 256> closers;  ///< By the opponent's discs: the squares just beyond its runs.
    std::array<std::uint8_t, 256> flipped;  ///< By the closers that the mover has: the squares before them.
};

inline constexpr auto line_tables = [] {
    std::array<LineTable, 8> tables{};
    for (unsigned place = 0; place < tables.size(); ++place) {
        const unsigned below = (1U << place) - 1;
        const unsigned above = 0xffU << (place + 1);
        for (unsigned discs = 0; discs < 256; ++discs) {
            const auto lowest = [](unsigned set) { return set & (~set + 1); };
            tables[place].closers[discs] =
                static_cast<std::uint8_t>(lowest(above & ~discs) | std::bit_floor(below & ~discs));
            const unsigned up = (discs & above) != 0 ? above & (lowest(discs & above) - 1) : 0;
            const unsigned down = (discs & below) != 0 ? below & ~(2 * std::bit_floor(discs & below) - 1) : 0;
            tables[place].flipped[discs] = static_cast<std::uint8_t>(up | down);
        }
    }
    return tables;
}();

/// The four lines through a square. One cache line.
struct alignas(64) Lines {
    std::array<Bitboard, 4> squares;
    std::array<const LineTable*, 4> tables;  ///< For the square's place in each line.
};

inline constexpr auto lines_by_square = [] {
    std::array<Lines, square_count> table{};
    for (std::size_t square = 0; square < table.size(); ++square) {
        for (std::size_t i = 0; i < line_steps.size(); ++i) {
            table[square].squares[i] = rays[square].up[i] | rays[square].down[i] | Bitboard{1} << square;
            table[square].tables[i] = &line_tables[static_cast<std::size_t>(count(rays[square].down[i]))];
        }
    }
    return table;
}();

[[gnu::always_inline]] inline Bitboard flips(Bitboard player, Bitboard opponent, Square square) {
    const Lines& lines = lines_by_square[index(square)];
    Bitboard flipped = 0;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < line_steps.size(); ++i) {
        const Bitboard line = lines.squares[i];
        const LineTable& table = *lines.tables[i];
        flipped |= _pdep_u64(
            table.flipped[table.closers[_pext_u64(opponent, line)] & _pext_u64(player, line)], line);
    }
    return flipped;
}

}  // namespace bmi2
OUTFLANK_END_KERNELS

#endif
