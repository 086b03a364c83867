#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "engine/eval/counts.hpp"
#include "engine/eval/patterns.hpp"

/// *Flagged* patterns see each side's legal moves as well as the discs. A square is a digit in base 6:
/// 0 the opponent's, 1 empty, 2 the mover's, 3 a move for the mover only, 4 for the opponent only, 5 for
/// both. One move can change the legal moves anywhere, so these indices are worked out afresh for each
/// position.
OUTFLANK_BEGIN_KERNELS

constexpr int flagged_radix = 6;
constexpr std::size_t flagged_size = 6;  ///< The squares of each shape.

/// Weights files depend on this order, and on the order of each shape's squares.
inline constexpr std::array<Shape, 3> flagged_shapes{
    {{"a1b1c1a2b2a3", flagged_radix}, {"b1c1d1e1f1g1", flagged_radix}, {"b2c2d2e2f2g2", flagged_radix}}};

constexpr std::size_t flagged_count = 12;
inline constexpr auto flagged_patterns = placements_of<flagged_count>(flagged_shapes);
constexpr int flagged_slot_count =
    flagged_patterns.back().first_slot + flagged_shapes.back().configurations();

/// By pattern, padded with zeros to a whole vector.
using FlaggedIndices = std::array<std::uint16_t, 16>;

/// By pattern, then digit.
inline constexpr auto flagged_squares = [] {
    std::array<std::array<Square, flagged_size>, flagged_count> squares;
    for (std::size_t i = 0; i < flagged_count; ++i) {
        const Pattern& pattern = flagged_patterns[i];
        for (std::size_t digit = 0; digit < flagged_size; ++digit)
            squares[i][digit] = pattern.placement(flagged_shapes[pattern.shape].square(digit));
    }
    return squares;
}();

/// The squares whose digit has bit 0, bit 1 and bit 2 set.
inline std::array<Bitboard, 3> digit_bits(Board board, Mobility mobility) {
    return {board.empties() & (mobility.player | ~mobility.opponent),
            board.player | (mobility.player & ~mobility.opponent), mobility.opponent};
}

namespace portable {

inline FlaggedIndices flagged_indices(Board board, Mobility mobility) {
    // A byte for each square of a row: 1 if the square is in the set, and else 0.
    const auto spread = [](Bitboard set, std::size_t row) {
        const std::uint64_t own_bits = (((set >> 8 * row) & 0xff) * column_a) & 0x8040201008040201;
        return ((own_bits + 0x7f * column_a) >> 7) & column_a;
    };
    const auto [ones, twos, fours] = digit_bits(board, mobility);
    std::array<std::uint64_t, 8> rows{};
    for (std::size_t row = 0; row < rows.size(); ++row)
        rows[row] = spread(ones, row) + 2 * spread(twos, row) + 4 * spread(fours, row);
    const auto digits = std::bit_cast<std::array<std::uint8_t, square_count>>(rows);

    FlaggedIndices indices{};
#pragma GCC unroll 12
    for (std::size_t i = 0; i < flagged_count; ++i) {
        int number = 0;
#pragma GCC unroll 6
        for (std::size_t place = 1; place <= flagged_size; ++place)
            number = number * flagged_radix + digits[index(flagged_squares[i][flagged_size - place])];
        indices[i] = static_cast<std::uint16_t>(number);
    }
    return indices;
}

}  // namespace portable

#ifdef OUTFLANK_AVX2
namespace avx2 {

/// Where a bitboard has the squares of two neighbouring digits, for each pattern in a 16-bit lane.
struct alignas(32) DigitPair {
    std::array<std::uint8_t, 32> bytes;
    std::array<std::uint8_t, 32> bits;
};

/// The most significant pair comes first.
inline constexpr auto digit_pairs = [] {
    std::array<DigitPair, flagged_size / 2> pairs{};
    for (std::size_t i = 0; i < flagged_count; ++i) {
        for (std::size_t digit = 0; digit < flagged_size; ++digit) {
            DigitPair& pair = pairs[pairs.size() - 1 - digit / 2];
            pair.bytes[2 * i + digit % 2] = static_cast<std::uint8_t>(row_of(flagged_squares[i][digit]));
            pair.bits[2 * i + digit % 2] =
                static_cast<std::uint8_t>(1 << column_of(flagged_squares[i][digit]));
        }
    }
    return pairs;
}();

inline FlaggedIndices flagged_indices(Board board, Mobility mobility) {
    const auto [ones, twos, fours] = digit_bits(board, mobility);
    __m256i indices{};
#pragma GCC unroll 3
    for (const DigitPair& pair : digit_pairs) {
        const auto add_bit = [&](__m256i digits, Bitboard set) {
            const __m256i rows = _mm256_shuffle_epi8(_mm256_set1_epi64x(static_cast<long long>(set)),
                                                     vector_cast<__m256i>(pair.bytes));
            const __m256i bits = _mm256_min_epu8(rows & vector_cast<__m256i>(pair.bits), _mm256_set1_epi8(1));
            return _mm256_add_epi8(_mm256_add_epi8(digits, digits), bits);
        };
        const __m256i digits = add_bit(add_bit(add_bit(__m256i{}, fours), twos), ones);
        indices =
            _mm256_add_epi16(_mm256_mullo_epi16(indices, _mm256_set1_epi16(flagged_radix * flagged_radix)),
                             _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 | flagged_radix << 8)));
    }
    return vector_cast<FlaggedIndices>(indices);
}

}  // namespace avx2

using avx2::flagged_indices;
#else
using portable::flagged_indices;
#endif

OUTFLANK_END_KERNELS
