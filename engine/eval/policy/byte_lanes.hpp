#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "engine/eval/policy/layout.hpp"

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#elif defined(OUTFLANK_AVX2)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

/// A vector of signed bytes on each vector unit, with what the policy needs of it:
///
/// - add_at: adds `eight[places[i]]` to each lane i, and saturates. An `unrated` lane stays as it is.
/// - sum_over: the sum of the values at a set of squares.
OUTFLANK_BEGIN_KERNELS

using RowBytes = std::array<std::int8_t, most_rated_squares>;
using BoardBytes = std::array<std::int8_t, square_count>;

namespace portable {

inline int sum_over(const BoardBytes& values, Bitboard squares) {
    int sum = 0;
    for (const Square square : Squares(squares)) sum += values[index(square)];
    return sum;
}

}  // namespace portable

#ifdef OUTFLANK_AVX2
namespace avx2 {

/// Adds up the four 64-bit lanes.
inline int lane_sum(__m256i lanes) {
    const __m128i half = _mm_add_epi64(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256(lanes, 1));
    return _mm_cvtsi128_si32(_mm_add_epi64(half, _mm_unpackhi_epi64(half, half)));
}

struct ByteLanes {
    __m256i lanes;

    void add_at(const std::int8_t* places, const RowBytes& eight) {
        const __m256i row = _mm256_set1_epi64x(std::bit_cast<long long>(eight));
        lanes = _mm256_adds_epi8(lanes, _mm256_shuffle_epi8(row, load(places)));
    }

    static int sum_over(const BoardBytes& values, Bitboard squares) {
        const __m256i set = _mm256_set1_epi64x(static_cast<long long>(squares));
        const auto half = [&](long long first_row) {
            constexpr long long each_byte = column_a;
            const __m256i rows = _mm256_set_epi64x((first_row + 3) * each_byte, (first_row + 2) * each_byte,
                                                   (first_row + 1) * each_byte, first_row * each_byte);
            const __m256i bits = _mm256_set1_epi64x(static_cast<long long>(0x8040201008040201));
            const __m256i chosen =
                _mm256_cmpeq_epi8(_mm256_and_si256(_mm256_shuffle_epi8(set, rows), bits), bits);
            const __m256i bytes = load(&values[8 * static_cast<std::size_t>(first_row)]);
            const __m256i raised = _mm256_xor_si256(bytes, _mm256_set1_epi8(INT8_MIN));
            return _mm256_sad_epu8(_mm256_and_si256(raised, chosen), __m256i{});
        };
        // Only unsigned bytes can be summed across a vector, so each was raised by 128.
        return lane_sum(_mm256_add_epi64(half(0), half(4))) + INT8_MIN * outflank::count(squares);
    }

private:
    static __m256i load(const void* bytes) { return _mm256_loadu_si256(static_cast<const __m256i*>(bytes)); }
};

}  // namespace avx2
#endif

#ifdef __aarch64__
namespace neon {

struct ByteLanes {
    int8x16_t lanes;

    void add_at(const std::int8_t* places, const RowBytes& eight) {
        const int8x16_t row = vcombine_s8(vld1_s8(eight.data()), vdup_n_s8(0));
        lanes = vqaddq_s8(lanes, vqtbl1q_s8(row, vreinterpretq_u8_s8(vld1q_s8(places))));
    }

    static int sum_over(const BoardBytes& values, Bitboard squares) {
        return portable::sum_over(values, squares);
    }
};

}  // namespace neon
#endif

#ifdef __wasm_simd128__
namespace wasm {

struct ByteLanes {
    v128_t lanes;

    void add_at(const std::int8_t* places, const RowBytes& eight) {
        const v128_t row = wasm_v128_load64_zero(eight.data());
        lanes = wasm_i8x16_add_sat(lanes, wasm_i8x16_swizzle(row, wasm_v128_load(places)));
    }

    static int sum_over(const BoardBytes& values, Bitboard squares) {
        return portable::sum_over(values, squares);
    }
};

}  // namespace wasm
#endif

OUTFLANK_END_KERNELS
