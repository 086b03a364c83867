#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "engine/board/moves_avx512.hpp"
#include "engine/eval/policy/policy.hpp"

#ifdef OUTFLANK_AVX512

/// The policy's arithmetic with a whole board in one vector, and eight moves at a time.
OUTFLANK_BEGIN_KERNELS
namespace avx512 {

/// Patterns that share no square. Their rows lie side by side in a vector, and one permutation puts them on
/// the board.
struct alignas(64) PatternBatch {
    static constexpr std::size_t capacity = 64 / sizeof(PolicyRow);

    std::array<std::uint8_t, square_count> move_bytes;  ///< By square: where the vector has its values.
    std::array<std::uint8_t, square_count> effect_bytes;
    Bitboard squares;
    std::array<std::uint8_t, capacity> patterns;
    std::size_t size;
};

/// Sums saturate, so the patterns that share a square must keep their order. Unused batches are empty.
inline constexpr auto pattern_batches = [] {
    std::array<PatternBatch, 20> batches{};
    for (std::uint8_t pattern = 0; pattern < pattern_count; ++pattern) {
        std::size_t first = 0;
        for (std::size_t i = 0; i < batches.size(); ++i) {
            if ((batches[i].squares & rated_sets[pattern]) != 0) first = i + 1;
        }
        while (batches[first].size == PatternBatch::capacity) ++first;
        PatternBatch& batch = batches[first];
        for (const Square square : Squares(rated_sets[pattern])) {
            const std::size_t byte = batch.size * sizeof(PolicyRow) +
                                     static_cast<std::uint8_t>(rated_places[pattern][index(square)]);
            batch.move_bytes[index(square)] = static_cast<std::uint8_t>(byte);
            batch.effect_bytes[index(square)] = static_cast<std::uint8_t>(byte + most_rated_squares);
        }
        batch.squares |= rated_sets[pattern];
        batch.patterns[batch.size++] = pattern;
    }
    return batches;
}();

struct PolicyKernel {
    [[gnu::always_inline]] static MoveRatings rate(const Policy& policy, const IndexedBoard& node,
                                                   Bitboard legal) {
        const PolicyHead& head = policy.head(node.board);
        const auto [move_values, effects] = board_values(policy, node);

        // The effects, a bit at a time. A sum over a set of squares is then a population count for each bit.
        std::array<Bitboard, 8> planes;
#pragma GCC unroll 8
        for (std::size_t i = 0; i < planes.size(); ++i)
            planes[i] = _mm512_test_epi8_mask(effects, _mm512_set1_epi8(static_cast<char>(1 << i)));

        const Boards parent{Bitboards{} + node.board.player, Bitboards{} + node.board.opponent};
        const __m512i squares = _mm512_maskz_cvtepu8_epi16(
            all_shorts, _mm512_maskz_extracti64x4_epi64(0xf, square_numbers(legal), 0));
        __m512i effect_sums{};
        __m512i reply_counts{};
        __mmask32 lanes = 0xff;
        for (Bitboard rest = legal; rest != 0;
             rest = _pdep_u64(all_squares << lane_count, rest), lanes <<= lane_count) {
            const Bitboards moves = one_by_one(rest);
            const Bitboards flipped = parent.flips(moves);
            const Bitboards replies = parent.after(moves, flipped).moves();
            const Bitboards touched = flipped | replies;
            Numbers sums = -(count(touched & planes.back()) << 7);
#pragma GCC unroll 7
            for (std::size_t i = 0; i < 7; ++i) sums += count(touched & planes[i]) << i;
            effect_sums = with_lanes(effect_sums, lanes, sums);
            reply_counts = with_lanes(reply_counts, lanes, count(replies));
        }

        reply_counts = _mm512_min_epi16(reply_counts, _mm512_set1_epi16(most_counted_moves));
        const __m512i by_replies = _mm512_maskz_permutexvar_epi16(all_shorts, reply_counts,
                                                                  _mm512_loadu_si512(head.by_replies.data()));
        const __m512i by_square =
            _mm512_permutex2var_epi16(_mm512_loadu_si512(head.by_square.data()), squares,
                                      _mm512_loadu_si512(&head.by_square[square_count / 2]));
        // The low byte of each lane is the move's value, and the high one is multiplied away.
        const __m512i by_move =
            _mm512_maddubs_epi16(_mm512_set1_epi16(BoardValues::move_weight),
                                 _mm512_maskz_permutexvar_epi8(all_squares, squares, move_values));
        const __m512i ratings =
            _mm512_add_epi16(_mm512_add_epi16(by_move, by_square), _mm512_add_epi16(by_replies, effect_sums));
        return {.squares = vector_cast<MoveRatings::Lanes>(squares),
                .ratings = vector_cast<MoveRatings::Lanes>(ratings)};
    }

private:
    static constexpr __mmask32 all_shorts = UINT32_MAX;

    struct Values {
        __m512i move;
        __m512i effect;
    };

    [[gnu::always_inline]] static Values board_values(const Policy& policy, const IndexedBoard& node) {
        Values values{};
#pragma GCC unroll 32
        for (const PatternBatch& batch : pattern_batches) {
            if (batch.size == 0) break;
            __m512i rows{};
#pragma GCC unroll 4
            for (std::size_t i = 0; i < batch.size; ++i) {
                const auto row = vector_cast<__m128i>(policy.row(node, batch.patterns[i]));
                rows = _mm512_mask_broadcast_i32x4(
                    rows, static_cast<__mmask16>(i == 0 ? 0xffff : 0xf << 4 * i), row);
            }
            const auto add = [&](__m512i& sums, const auto& bytes) {
                sums = _mm512_adds_epi8(
                    sums, _mm512_maskz_permutexvar_epi8(batch.squares, vector_cast<__m512i>(bytes), rows));
            };
            add(values.move, batch.move_bytes);
            add(values.effect, batch.effect_bytes);
        }
        return values;
    }

    /// Puts eight numbers into eight of the 16-bit lanes.
    static __m512i with_lanes(__m512i shorts, __mmask32 lanes, Numbers numbers) {
        const __m128i narrow = _mm512_maskz_cvtepi64_epi16(0xff, raw(numbers));
        return _mm512_mask_mov_epi16(shorts, lanes, _mm512_maskz_broadcast_i32x4(0xffff, narrow));
    }
};

}  // namespace avx512
OUTFLANK_END_KERNELS

#endif
