#pragma once

#include "engine/board/kernels.hpp"

#ifdef OUTFLANK_AVX512

#include <immintrin.h>

#include "engine/board/moves_portable.hpp"

/// Moves and flips with a board in each of eight lanes, for all the moves of a node at once. A single board
/// is still best served by moves_avx2.hpp.
OUTFLANK_BEGIN_KERNELS
namespace avx512 {

/// These have the compiler's lane-by-lane operators.
using Bitboards = Bitboard __attribute__((vector_size(64)));
using Numbers = std::int64_t __attribute__((vector_size(64)));

constexpr int lane_count = 8;

inline __m512i raw(auto lanes) {
    return reinterpret_cast<__m512i>(lanes);
}

inline Numbers count(Bitboards sets) {
    return reinterpret_cast<Numbers>(_mm512_popcnt_epi64(raw(sets)));
}

inline Numbers leading_zeros(Bitboards sets) {
    return reinterpret_cast<Numbers>(_mm512_lzcnt_epi64(raw(sets)));
}

/// Unlike the operators, these two are defined for a distance of 64, and then give an empty set.
inline Bitboards shifted_up(Bitboard set, Numbers distances) {
    return reinterpret_cast<Bitboards>(_mm512_maskz_sllv_epi64(0xff, raw(Bitboards{} + set), raw(distances)));
}
inline Bitboards shifted_down(Bitboard set, Numbers distances) {
    return reinterpret_cast<Bitboards>(_mm512_maskz_srlv_epi64(0xff, raw(Bitboards{} + set), raw(distances)));
}

/// The numbers of the set's squares, a byte each. Unused bytes are 64.
inline __m512i square_numbers(Bitboard set) {
    static constexpr auto numbers = [] {
        std::array<std::uint8_t, square_count> all{};
        for (std::uint8_t i = 0; i < square_count; ++i) all[i] = i;
        return all;
    }();
    return _mm512_mask_compress_epi8(_mm512_set1_epi8(square_count), set, vector_cast<__m512i>(numbers));
}

/// The first eight squares of the set, one in each lane. Unused lanes are empty.
inline Bitboards one_by_one(Bitboard set) {
    const __m128i first = _mm512_maskz_extracti32x4_epi32(0xf, square_numbers(set), 0);
    return shifted_up(1, reinterpret_cast<Numbers>(_mm512_maskz_cvtepu8_epi64(0xff, first)));
}

/// Eight boards, with the operations of `Board`. A move is a set of one square, or an empty set in a lane
/// that is not in use.
struct Boards {
    Bitboards player;
    Bitboards opponent;

    [[nodiscard]] Bitboards empties() const { return ~(player | opponent); }
    [[nodiscard]] Boards swapped() const { return {opponent, player}; }

    [[nodiscard]] Boards after(Bitboards move, Bitboards flipped) const {
        return {opponent ^ flipped, player ^ flipped ^ move};
    }

    [[nodiscard, gnu::always_inline]] Bitboards moves() const {
        return portable::legal_moves(player, opponent);
    }

    [[nodiscard, gnu::always_inline]] Bitboards flips(Bitboards move) const {
        const Numbers from_a1 = count(move - 1);
        const Numbers from_h8 = leading_zeros(move);
        const Bitboards inner = opponent & inner_columns;
        return flips_along<1>(inner, from_a1, from_h8) | flips_along<8>(opponent, from_a1, from_h8) |
               flips_along<9>(inner, from_a1, from_h8) | flips_along<7>(inner, from_a1, from_h8);
    }

private:
    /// The rays wrap round the board, which does no harm, since `runs` stops short of the rim.
    template <int Step>
    [[nodiscard, gnu::always_inline]] Bitboards flips_along(Bitboards runs, Numbers from_a1,
                                                            Numbers from_h8) const {
        constexpr Bitboard h8 = Bitboard{1} << 63;
        constexpr Bitboard above_a1 = ((Bitboard{1} << 7 * Step) - 1) / ((1 << Step) - 1) << Step;
        constexpr Bitboard below_h8 = above_a1 >> Step << (63 - 7 * Step);

        const Bitboards up = shifted_up(above_a1, from_a1);
        const Bitboards stops = up & ~runs;
        const Bitboards borrowed = stops - 1;
        const Bitboards run_up = (stops & ~borrowed & player) != 0 ? up & borrowed & runs : Bitboards{};

        const Bitboards down = shifted_down(below_h8, from_h8);
        const Bitboards stop = shifted_down(h8, leading_zeros(down & ~runs));
        return (stop & player) != 0 ? run_up | (down & -stop & runs) : run_up;
    }
};

}  // namespace avx512
OUTFLANK_END_KERNELS

#endif
