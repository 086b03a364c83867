#pragma once

#ifdef __aarch64__

#include <array>
#include <bit>

#include <arm_neon.h>

#include "engine/board/kernels.hpp"
#include "engine/board/rays.hpp"

/// Moves and flips for 64-bit Arm. Reversing a word's bits gives the board a half turn. The second lane holds
/// it so, and looking up in both covers all eight directions. moves_portable.hpp gives the same results in
/// plain C++.
OUTFLANK_BEGIN_KERNELS
namespace neon {

using Lanes = uint64x2_t;

/// This avoids the intrinsic `__rbitll`, on which GCC 12 crashes in the trainer's kernels.
inline Bitboard reverse_bits(Bitboard set) {
    Bitboard reversed = 0;
    asm("rbit %0, %1" : "=r"(reversed) : "r"(set));
    return reversed;
}

inline Lanes with_half_turn(Bitboard set) {
    return Lanes{set, reverse_bits(set)};
}

/// The squares of both lanes, the right way round.
inline Bitboard union_of(Lanes lanes) {
    return lanes[0] | reverse_bits(lanes[1]);
}

/// The squares just above each run of `runs` that starts above a disc of `player`.
template <int Step>
Lanes above_runs(Lanes player, Lanes runs) {
    // Taking the grown set where there are runs, and the old one elsewhere, is one instruction.
    Lanes reached = vbslq_u64(runs, player << Step, player);
    reached = vbslq_u64(runs, reached << Step, reached);
    const Lanes pairs = runs & (runs << Step);
    for (int i = 0; i < 2; ++i) reached = vbslq_u64(pairs, reached << 2 * Step, reached);
    return (reached & runs) << Step;
}

[[gnu::always_inline]] inline Bitboard legal_moves(Bitboard player, Bitboard opponent) {
    const Lanes own = with_half_turn(player);
    const Lanes other = with_half_turn(opponent);
    const Lanes inner = other & inner_columns;
    // Along a row, an addition carries through each run.
    const Lanes along_rows = inner + (inner & (own << 1));
    return union_of(along_rows | above_runs<8>(own, other) | above_runs<9>(own, inner) |
                    above_runs<7>(own, inner)) &
           ~(player | opponent);
}

/// The upward rays of a square, on the board and after a half turn. They fill one cache line.
struct alignas(64) TurnedRays {
    std::array<std::array<Bitboard, 2>, line_steps.size()> up;
};

inline constexpr auto turned_rays = [] {
    std::array<TurnedRays, square_count> table{};
    for (std::size_t square = 0; square < table.size(); ++square) {
        for (std::size_t line = 0; line < line_steps.size(); ++line)
            table[square].up[line] = {rays[square].up[line], rays[square ^ 63].up[line]};
    }
    return table;
}();

[[gnu::always_inline]] inline Bitboard flips(Bitboard player, Bitboard opponent, Square square) {
    const Lanes own = with_half_turn(player);
    const Lanes other = with_half_turn(opponent);
    Lanes flipped{};
    for (const auto& both : turned_rays[index(square)].up) {
        const Lanes ray = vld1q_u64(both.data());
        const Lanes stops = ray & ~other;
        const Lanes closer = stops & own & -stops;
        // The subtraction saturates, so a run that no disc closes gives nothing.
        flipped |= ray & vqsubq_u64(closer, vdupq_n_u64(1));
    }
    return union_of(flipped);
}

}  // namespace neon
OUTFLANK_END_KERNELS

#endif
