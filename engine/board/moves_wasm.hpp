#pragma once

#ifdef __wasm_simd128__

#include <array>
#include <bit>

#include <wasm_simd128.h>

#include "engine/board/kernels.hpp"
#include "engine/board/rays.hpp"

/// Moves and flips for WebAssembly, whose two vector lanes can only shift together. So the second lane holds
/// the board upside down, and looking up in both covers six directions. moves_portable.hpp gives the same
/// results in plain C++.
OUTFLANK_BEGIN_KERNELS
namespace wasm {

using Lanes = Bitboard __attribute__((vector_size(16)));

inline Lanes with_mirror(Bitboard set) {
    const v128_t both = wasm_u64x2_splat(set);
    return reinterpret_cast<Lanes>(
        wasm_i8x16_shuffle(both, both, 0, 1, 2, 3, 4, 5, 6, 7, 7, 6, 5, 4, 3, 2, 1, 0));
}

/// The squares of both lanes, the right way up.
inline Bitboard union_of(Lanes lanes) {
    const auto both = reinterpret_cast<v128_t>(lanes);
    const v128_t reversed =
        wasm_i8x16_shuffle(both, both, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
    return (lanes | reinterpret_cast<Lanes>(reversed))[0];
}

/// The squares just above each run of `runs` that starts above a disc of `player`.
template <int Step>
Lanes above_runs(Lanes player, Lanes runs) {
    Lanes up = runs & (player << Step);
    up |= runs & (up << Step);
    // Two double steps over pairs of discs reach the longest run, which is six.
    const Lanes pairs = runs & (runs << Step);
    for (int i = 0; i < 2; ++i) up |= pairs & (up << 2 * Step);
    return up << Step;
}

[[gnu::always_inline]] inline Bitboard legal_moves(Bitboard player, Bitboard opponent) {
    const Lanes own = with_mirror(player);
    const Lanes other = with_mirror(opponent);
    const Lanes slanted = other & inner_columns;
    const Bitboard across_rows =
        union_of(above_runs<8>(own, other) | above_runs<9>(own, slanted) | above_runs<7>(own, slanted));

    // To the right, an addition carries through each run.
    const Bitboard inner = opponent & inner_columns;
    const Bitboard right = inner + (inner & (player << 1));
    Bitboard left = inner & (player >> 1);
    left |= inner & (left >> 1);
    const Bitboard pairs = inner & (inner >> 1);
    for (int i = 0; i < 2; ++i) left |= pairs & (left >> 2);
    return (across_rows | right | (left >> 1)) & ~(player | opponent);
}

/// What a move in one column needs to know of its row. Each table takes a row's eight bits.
struct RowFlips {
    std::array<std::uint8_t, 256> stops;  ///< By the opponent's discs: the square that ends each side's run.
    std::array<std::uint8_t, 256>
        between;  ///< By the stops that the mover holds: what lies on the way there.
};

inline constexpr auto row_flips = [] {
    std::array<RowFlips, 8> table{};
    for (std::size_t column = 0; column < table.size(); ++column) {
        const Rays& from = rays[column];
        for (unsigned set = 0; set < 256; ++set) {
            const auto right = [&](Bitboard row) { return row & from.up[0] & (~(row & from.up[0]) + 1); };
            const auto left = [&](Bitboard row) { return std::bit_floor(row & from.down[0]); };
            const Bitboard to_right = right(set) == 0 ? 0 : from.up[0] & (right(set) - 1);
            const Bitboard to_left = left(set) == 0 ? 0 : from.down[0] & ~(2 * left(set) - 1);
            table[column].stops[set] = static_cast<std::uint8_t>(right(~set) | left(~set));
            table[column].between[set] = static_cast<std::uint8_t>(to_right | to_left);
        }
    }
    return table;
}();

/// The three upward rays that leave a square's row, on the board and on its mirror image.
struct alignas(64) MirroredRays {
    std::array<std::array<Bitboard, 2>, 3> up;
};

inline constexpr auto mirrored_rays = [] {
    std::array<MirroredRays, square_count> table{};
    for (std::size_t square = 0; square < table.size(); ++square) {
        for (std::size_t line = 1; line < line_steps.size(); ++line)
            table[square].up[line - 1] = {rays[square].up[line], rays[square ^ 56].up[line]};
    }
    return table;
}();

[[gnu::always_inline]] inline Bitboard flips(Bitboard player, Bitboard opponent, Square square) {
    const RowFlips& row = row_flips[index(square) & 7];
    const std::size_t shift = index(square) & 56;
    const Bitboard in_row = row.between[row.stops[static_cast<std::uint8_t>(opponent >> shift)] &
                                        static_cast<std::uint8_t>(player >> shift)];

    const Lanes own = with_mirror(player);
    const Lanes other = with_mirror(opponent);
    Lanes flipped{};
    for (const auto& both : mirrored_rays[index(square)].up) {
        // Subtracting 1 borrows through the run and stops at the first square that ends it.
        const auto ray = std::bit_cast<Lanes>(both);
        const Lanes stops = ray & ~other;
        const Lanes through_stop = (stops ^ (stops - 1)) & ray;
        const Lanes run = through_stop & ~own;
        flipped |= run & ~reinterpret_cast<Lanes>(run == through_stop);
    }
    return (in_row << shift) | union_of(flipped);
}

}  // namespace wasm
OUTFLANK_END_KERNELS

#endif
