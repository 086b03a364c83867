#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#ifdef __AVX2__
#include <immintrin.h>
#endif

/// The network's integer arithmetic, in plain C++ and in AVX2. The two give the same numbers for any
/// weights at all, because both wrap and saturate at the same places.
namespace outflank {

constexpr std::size_t network_width = 64;
constexpr std::size_t network_hidden = 16;

struct alignas(network_width) NetworkRow {
    static constexpr int one = 128;   ///< The step that stands for 1.0, here and in the sum.
    static constexpr int zero = 128;  ///< Values are stored with this added, which makes them unsigned.
    std::array<std::uint8_t, network_width> values;

    [[nodiscard]] int at(std::size_t i) const { return values[i] - zero; }

    [[nodiscard]] static NetworkRow blank() {
        NetworkRow row{};
        row.values.fill(zero);
        return row;
    }
};

/// score = direct . sum + output . relu(weights . relu(sum) + hidden_bias) + output_bias
struct alignas(32) NetworkHead {
    static constexpr int weight_shift = 10;  ///< 1.0 is 2^10 in a weight, and 128 times that in a bias.
    static constexpr int unit_discs = 8;     ///< What an output of 1.0 is worth.
    static constexpr int score_shift = 7;    ///< From the output's fixed point to a Score.

    /// By pair of inputs, then hidden unit, then input within the pair: the order that `madd` wants.
    std::array<std::array<std::array<std::int16_t, 2>, network_hidden>, network_width / 2> weights;
    std::array<std::int32_t, network_hidden> hidden_bias;
    std::array<std::int16_t, network_hidden> output;
    std::array<std::int16_t, network_width> direct;
    std::int32_t output_bias;
    std::array<std::int32_t, 7> padding;
};

namespace portable {

class RowSum {
public:
    void add(const NetworkRow& row) {
        for (std::size_t i = 0; i < network_width; ++i)
            sum_[i] = static_cast<std::int16_t>(sum_[i] + row.at(i));
    }

    [[nodiscard]] int through(const NetworkHead& head) const {
        // Unsigned, so that overflow wraps as it does in a vector.
        const auto wrapping = [](int value) { return static_cast<std::uint32_t>(value); };
        std::array<std::uint32_t, network_hidden> hidden{};
        std::uint32_t total = wrapping(head.output_bias);
        for (std::size_t i = 0; i < network_width; ++i) {
            total += wrapping(sum_[i] * head.direct[i]);
            if (sum_[i] <= 0) continue;
            for (std::size_t unit = 0; unit < network_hidden; ++unit) {
                hidden[unit] += wrapping(sum_[i] * head.weights[i / 2][unit][i % 2]);
            }
        }
        for (std::size_t unit = 0; unit < network_hidden; ++unit) {
            const auto input = static_cast<std::int32_t>(hidden[unit] + wrapping(head.hidden_bias[unit]));
            total +=
                wrapping(std::clamp(input >> NetworkHead::weight_shift, 0, INT16_MAX) * head.output[unit]);
        }
        return static_cast<std::int32_t>(total);
    }

private:
    std::array<std::int16_t, network_width> sum_{};
};

}  // namespace portable

#ifdef __AVX2__
namespace avx2 {

class RowSum {
public:
    /// Widening the bytes would be the bottleneck. So each pair of them is added as one 16-bit number, and
    /// its high byte once more by itself; `through` takes the two sums apart.
    void add(const NetworkRow& row) {
        for (std::size_t v = 0; v < row_vectors; ++v) {
            const __m256i bytes = load(&row.values[32 * v]);
            pairs_[v] = _mm256_add_epi16(pairs_[v], bytes);
            odd_[v] = _mm256_add_epi16(odd_[v], _mm256_srli_epi16(bytes, 8));
            // Without this GCC reorders the sums, and spills every row to the stack.
            asm("" : "+x"(pairs_[v]), "+x"(odd_[v]));
        }
        ++rows_;
    }

    [[nodiscard]] int through(const NetworkHead& head) const {
        const __m256i zero = _mm256_setzero_si256();
        const __m256i offset = _mm256_set1_epi16(static_cast<std::int16_t>(rows_ * NetworkRow::zero));
        __m256i total = zero;
        alignas(32) std::array<std::int32_t, network_width / 2> input_pairs;
        const auto take = [&](std::size_t first, __m256i offset_sum) {
            const __m256i sum = _mm256_sub_epi16(offset_sum, offset);
            total = _mm256_add_epi32(total, _mm256_madd_epi16(sum, load(&head.direct[first])));
            _mm256_store_si256(reinterpret_cast<__m256i*>(&input_pairs[first / 2]),
                               _mm256_max_epi16(sum, zero));
        };
        for (std::size_t v = 0; v < row_vectors; ++v) {
            const __m256i even = _mm256_sub_epi16(pairs_[v], _mm256_slli_epi16(odd_[v], 8));
            const __m256i low = _mm256_unpacklo_epi16(even, odd_[v]);
            const __m256i high = _mm256_unpackhi_epi16(even, odd_[v]);
            take(32 * v, _mm256_permute2x128_si256(low, high, 0x20));
            take(32 * v + 16, _mm256_permute2x128_si256(low, high, 0x31));
        }
        // Broadcasting from memory is free; left to itself the compiler would shuffle registers instead.
        asm("" : "+m"(input_pairs));
        for (std::size_t unit = 0; unit < network_hidden; unit += 16) {
            __m256i low = load(&head.hidden_bias[unit]);
            __m256i high = load(&head.hidden_bias[unit + 8]);
            for (std::size_t pair = 0; pair < input_pairs.size(); ++pair) {
                const __m256i inputs = _mm256_set1_epi32(input_pairs[pair]);
                low = _mm256_add_epi32(low, _mm256_madd_epi16(inputs, load(&head.weights[pair][unit])));
                high = _mm256_add_epi32(high, _mm256_madd_epi16(inputs, load(&head.weights[pair][unit + 8])));
                asm("" : "+x"(low), "+x"(high));
            }
            const __m256i packed = _mm256_packs_epi32(_mm256_srai_epi32(low, NetworkHead::weight_shift),
                                                      _mm256_srai_epi32(high, NetworkHead::weight_shift));
            // Packing interleaves the two halves; the permutation puts the units back in order.
            const __m256i hidden = _mm256_max_epi16(_mm256_permute4x64_epi64(packed, 0b11'01'10'00), zero);
            total = _mm256_add_epi32(total, _mm256_madd_epi16(hidden, load(&head.output[unit])));
        }
        __m128i half = _mm_add_epi32(_mm256_castsi256_si128(total), _mm256_extracti128_si256(total, 1));
        half = _mm_add_epi32(half, _mm_unpackhi_epi64(half, half));
        half = _mm_add_epi32(half, _mm_srli_epi64(half, 32));
        return _mm_cvtsi128_si32(_mm_add_epi32(half, _mm_cvtsi32_si128(head.output_bias)));
    }

private:
    static constexpr std::size_t row_vectors = network_width / 32;

    static __m256i load(const void* aligned) {
        return _mm256_load_si256(static_cast<const __m256i*>(aligned));
    }

    using Vector =
        long long __attribute__((vector_size(32)));  // __m256i, in a form that std::array can hold.

    std::array<Vector, row_vectors> pairs_{};
    std::array<Vector, row_vectors> odd_{};
    int rows_ = 0;
};

}  // namespace avx2
#endif

}  // namespace outflank
