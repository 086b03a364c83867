#pragma once

#include "engine/board/kernels.hpp"

#ifdef OUTFLANK_AVX2

#include <immintrin.h>

#include "engine/board/rays.hpp"

/// Moves and flips with one of the four lines in each vector lane. moves_portable.hpp gives the same results
/// in plain C++.
OUTFLANK_BEGIN_KERNELS
namespace avx2 {

/// Four bitboards, with the compiler's lane-by-lane operators.
using Lanes = Bitboard __attribute__((vector_size(32)));
using SignedLanes = std::int64_t __attribute__((vector_size(32)));

constexpr Lanes steps{1, 8, 9, 7};

inline Lanes in_all_lanes(Bitboard set) {
    return Lanes{set, set, set, set};
}

inline Bitboard union_of(Lanes lanes) {
    const auto whole = reinterpret_cast<__m256i>(lanes);
    const __m128i half = _mm256_castsi256_si128(whole) | _mm256_extracti128_si256(whole, 1);
    return static_cast<Bitboard>(_mm_cvtsi128_si64(half | _mm_unpackhi_epi64(half, half)));
}

[[gnu::always_inline]] inline Bitboard legal_moves(Bitboard player, Bitboard opponent) {
    constexpr Lanes flippable{inner_columns, all_squares, inner_columns, inner_columns};
    constexpr Lanes double_steps = steps + steps;
    const Lanes own = in_all_lanes(player);
    const Lanes runs = in_all_lanes(opponent) & flippable;
    Lanes up = runs & (own << steps);
    Lanes down = runs & (own >> steps);
    up |= runs & (up << steps);
    down |= runs & (down >> steps);
    // Two double steps over pairs of discs reach the longest run, which is six.
    const Lanes pairs_up = runs & (runs << steps);
    const Lanes pairs_down = pairs_up >> steps;
    for (int i = 0; i < 2; ++i) {
        up |= pairs_up & (up << double_steps);
        down |= pairs_down & (down >> double_steps);
    }
    return union_of((up << steps) | (down >> steps)) & ~(player | opponent);
}

[[gnu::always_inline]] inline Bitboard flips(Bitboard player, Bitboard opponent, Square square) {
    const Lanes own = in_all_lanes(player);
    const Lanes other = in_all_lanes(opponent);
    const auto up = vector_cast<Lanes>(rays[index(square)].up);
    const auto down = vector_cast<Lanes>(rays[index(square)].down);

    // Upwards, subtracting 1 borrows through the run and stops at the first square that ends it.
    const Lanes stops = up & ~other;
    const Lanes through_stop = (stops ^ (stops - 1)) & up;
    const Lanes run_up = through_stop & ~own;
    const Lanes flipped_up = run_up & ~reinterpret_cast<Lanes>(run_up == through_stop);

    // Downwards there is no borrow, so smear the player's discs over all that lies behind them. The run
    // is closed if the nearest of them outranks, as a number, the nearest empty square.
    const Lanes closers = down & own;
    const Lanes gaps = (down & ~other) ^ closers;
    Lanes behind = closers | (closers >> steps);
    behind |= behind >> (2 * steps);
    behind |= behind >> (4 * steps);
    const auto closed = reinterpret_cast<SignedLanes>(closers) > reinterpret_cast<SignedLanes>(gaps);
    return union_of(flipped_up | (down & ~behind & reinterpret_cast<Lanes>(closed)));
}

}  // namespace avx2
OUTFLANK_END_KERNELS

#endif
