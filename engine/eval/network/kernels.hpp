#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#ifdef __AVX2__
#include <immintrin.h>
#endif

#include "engine/eval/network/kernels_avx512.hpp"
#include "engine/eval/network/kernels_simd128.hpp"
#include "engine/eval/network/layout.hpp"

/// The network's integer arithmetic, in plain C++, in AVX2, and in kernels_simd128.hpp. They give the same
/// numbers for any weights at all, because they wrap and saturate at the same places.
namespace outflank {
namespace portable {

class RowSum {
public:
    template <CornerOrder Order>
    void add(const NetworkRow& row) {
        for (std::size_t corner = 0; corner < corner_count; ++corner)
            add_part<corner_width>(corner * corner_width, row, Order.source(corner) * corner_width);
        add_part<board_width>(first_board_value, row, first_board_value);
    }

    [[nodiscard]] int through(const NetworkHead& head) const {
        // Unsigned, so that overflow wraps as it does in a vector.
        const auto wrapping = [](int value) { return static_cast<std::uint32_t>(value); };
        std::uint32_t total = wrapping(head.output_bias);
        std::array<std::int16_t, network_inputs> inputs{};
        for (std::size_t i = 0; i < network_width; ++i) {
            const std::size_t input =
                i < first_board_value ? i % corner_width : i - first_board_value + corner_width;
            total += wrapping(sum_[i] * head.direct[input]);
            inputs[input] = static_cast<std::int16_t>(std::min(inputs[input] + squared(sum_[i]), INT16_MAX));
        }
        std::array<std::uint32_t, network_hidden> hidden{};
        for (std::size_t i = 0; i < network_inputs; ++i) {
            if (inputs[i] == 0) continue;
            for (std::size_t unit = 0; unit < network_hidden; ++unit)
                hidden[unit] += wrapping(inputs[i] * head.weights[i / 2][unit][i % 2]);
        }
        for (std::size_t unit = 0; unit < network_hidden; ++unit) {
            const auto input = static_cast<std::int32_t>(hidden[unit] + wrapping(head.hidden_bias[unit]));
            total +=
                wrapping(std::clamp(input >> NetworkHead::hidden_shift, 0, INT16_MAX) * head.output[unit]);
        }
        return static_cast<std::int32_t>(total);
    }

private:
    template <std::size_t Size>
    void add_part(std::size_t to, const NetworkRow& row, std::size_t from) {
        for (std::size_t i = 0; i < Size; ++i)
            sum_[to + i] = static_cast<std::int16_t>(sum_[to + i] + row.at(from + i));
    }

    static int squared(int sum) {
        const int cut = std::clamp(sum, 0, NetworkHead::most_squared);
        return (cut * cut + (1 << NetworkHead::square_shift) / 2) >> NetworkHead::square_shift;
    }

    std::array<std::int16_t, network_width> sum_{};
};

}  // namespace portable

#ifdef __AVX2__
namespace avx2 {

class RowSum {
public:
    template <CornerOrder Order>
    void add(const NetworkRow& row) {
        const __m256i corners = load(row.values.data());
        constexpr int sources = Order.sources;  // Unoptimised, GCC takes nothing else for an immediate.
        corners_.add(Order == same_corners ? corners : _mm256_permute4x64_epi64(corners, sources));
        board_.add(load(&row.values[first_board_value]));
        ++rows_;
    }

    [[nodiscard]] int through(const NetworkHead& head) const {
        alignas(32) std::array<std::int32_t, network_inputs / 2> input_pairs;

        const auto [left, right] = corners_.totals(rows_);
        const __m256i sides = _mm256_adds_epi16(squared(left), squared(right));
        _mm_store_si128(reinterpret_cast<__m128i*>(input_pairs.data()),
                        _mm_adds_epi16(_mm256_castsi256_si128(sides), _mm256_extracti128_si256(sides, 1)));

        // The rows are too few for this addition to wrap.
        __m256i total = _mm256_madd_epi16(_mm256_add_epi16(left, right),
                                          _mm256_broadcastsi128_si256(_mm_load_si128(
                                              reinterpret_cast<const __m128i*>(head.direct.data()))));
        const auto take = [&](std::size_t first, __m256i sum) {
            total = _mm256_add_epi32(total, _mm256_madd_epi16(sum, load(&head.direct[first])));
            _mm256_storeu_si256(reinterpret_cast<__m256i*>(&input_pairs[first / 2]), squared(sum));
        };
        const auto [even, odd] = board_.totals(rows_);
        take(corner_width, _mm256_permute2x128_si256(even, odd, 0x20));
        take(corner_width + 16, _mm256_permute2x128_si256(even, odd, 0x31));

        // Broadcasting from memory is free; left to itself the compiler would shuffle registers instead.
        asm("" : "+m"(input_pairs));
        for (std::size_t unit = 0; unit < network_hidden; unit += 16) {
            __m256i low = load(&head.hidden_bias[unit]);
            __m256i high = load(&head.hidden_bias[unit + 8]);
#pragma GCC unroll 32
            for (std::size_t pair = 0; pair < input_pairs.size(); ++pair) {
                const __m256i inputs = _mm256_set1_epi32(input_pairs[pair]);
                low = _mm256_add_epi32(low, _mm256_madd_epi16(inputs, load(&head.weights[pair][unit])));
                high = _mm256_add_epi32(high, _mm256_madd_epi16(inputs, load(&head.weights[pair][unit + 8])));
                asm("" : "+x"(low), "+x"(high), "+m"(input_pairs));
            }
            const __m256i packed = _mm256_packs_epi32(_mm256_srai_epi32(low, NetworkHead::hidden_shift),
                                                      _mm256_srai_epi32(high, NetworkHead::hidden_shift));
            // Packing interleaves the two halves; the permutation puts the units back in order.
            const __m256i hidden =
                _mm256_max_epi16(_mm256_permute4x64_epi64(packed, 0b11'01'10'00), _mm256_setzero_si256());
            total = _mm256_add_epi32(total, _mm256_madd_epi16(hidden, load(&head.output[unit])));
        }
        __m128i half = _mm_add_epi32(_mm256_castsi256_si128(total), _mm256_extracti128_si256(total, 1));
        half = _mm_add_epi32(half, _mm_unpackhi_epi64(half, half));
        half = _mm_add_epi32(half, _mm_srli_epi64(half, 32));
        return _mm_cvtsi128_si32(_mm_add_epi32(half, _mm_cvtsi32_si128(head.output_bias)));
    }

private:
    /// Sums of 32 bytes. Widening them would be the bottleneck. So each pair is added as one 16-bit number,
    /// and its high byte once more by itself; `totals` takes the two sums apart.
    class ByteSums {
    public:
        /// The sums come in groups of eight.
        struct Totals {
            __m256i even_groups;
            __m256i odd_groups;
        };

        void add(__m256i bytes) {
            pairs_ = _mm256_add_epi16(pairs_, bytes);
            high_ = _mm256_add_epi16(high_, _mm256_srli_epi16(bytes, 8));
            // Without this GCC reorders the sums, and spills every row to the stack.
            asm("" : "+x"(pairs_), "+x"(high_));
        }

        [[nodiscard]] Totals totals(int rows) const {
            const __m256i offset = _mm256_set1_epi16(static_cast<std::int16_t>(rows * NetworkRow::zero));
            const __m256i low = _mm256_sub_epi16(pairs_, _mm256_slli_epi16(high_, 8));
            return {_mm256_sub_epi16(_mm256_unpacklo_epi16(low, high_), offset),
                    _mm256_sub_epi16(_mm256_unpackhi_epi16(low, high_), offset)};
        }

    private:
        __m256i pairs_{};
        __m256i high_{};
    };

    static __m256i load(const void* values) {
        return _mm256_loadu_si256(static_cast<const __m256i*>(values));
    }

    static __m256i squared(__m256i sums) {
        const __m256i cut = _mm256_min_epi16(_mm256_max_epi16(sums, _mm256_setzero_si256()),
                                             _mm256_set1_epi16(NetworkHead::most_squared));
        // `mulhrs` rounds 15 bits away, which is too many.
        const __m256i raised = _mm256_slli_epi16(cut, (15 - NetworkHead::square_shift) / 2);
        return _mm256_mulhrs_epi16(raised, raised);
    }

    ByteSums corners_;
    ByteSums board_;
    int rows_ = 0;
};

}  // namespace avx2
#endif

#ifdef OUTFLANK_AVX512
using NativeRowSum = avx512::RowSum;
#elif defined(__AVX2__)
using NativeRowSum = avx2::RowSum;
#elif defined(OUTFLANK_SIMD128)
using NativeRowSum = simd128::RowSum;
#else
using NativeRowSum = portable::RowSum;
#endif

}  // namespace outflank
