#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "engine/board/moves_avx512.hpp"
#include "engine/eval/network/layout.hpp"

#ifdef OUTFLANK_AVX512

/// The network's arithmetic with a whole row in one vector. It gives the numbers of the twins in kernels.hpp.
namespace outflank::avx512 {

class RowSum {
public:
    template <CornerOrder Order>
    [[gnu::always_inline]] void add(const NetworkRow& row) {
        const auto parts = load<Numbers>(&row);
        const auto turned = reinterpret_cast<WrappingShorts>(__builtin_shufflevector(
            parts, parts, Order.source(0), Order.source(1), Order.source(2), Order.source(3), 4, 5, 6, 7));
        // As in AVX2, each pair of bytes is added as one number, and its high byte once more by itself.
        pairs_ += turned;
        high_ += turned >> 8;
        // Without this GCC reorders the sums, and spills every row to the stack.
        asm("" : "+v"(pairs_), "+v"(high_));
        ++rows_;
    }

    [[nodiscard, gnu::always_inline]] int through(const NetworkHead& head) const {
        const Shorts corners = totals<0>(std::make_index_sequence<first_board_value>());
        const Shorts board = totals<first_board_value>(std::make_index_sequence<board_width>());

        std::array<std::int32_t, network_inputs / 2> input_pairs;
        const auto [a1, h1, a8, h8] = std::bit_cast<std::array<Corner, corner_count>>(squared(corners));
        const __m128i all_corners = _mm_adds_epi16(_mm_adds_epi16(a1, h1), _mm_adds_epi16(a8, h8));
        std::memcpy(input_pairs.data(), &all_corners, sizeof all_corners);
        _mm512_storeu_si512(&input_pairs[corner_width / 2], raw(squared(board)));
        // Broadcasting from memory is free; left to itself the compiler would shuffle registers instead.
        asm("" : "+m"(input_pairs));

        const auto packed = reinterpret_cast<Numbers>(_mm512_packs_epi32(
            raw(units(head, input_pairs, 0)), raw(units(head, input_pairs, network_hidden / 2))));
        // Packing interleaves the two halves; the shuffle puts the units back in order.
        const auto hidden =
            reinterpret_cast<Shorts>(__builtin_shufflevector(packed, packed, 0, 2, 4, 6, 1, 3, 5, 7));

        const __m512i direct = _mm512_maskz_broadcast_i32x4(0xffff, load<Corner>(&head.direct));
        WrappingInts total{static_cast<std::uint32_t>(head.output_bias)};
        add_products(total, corners, direct);
        add_products(total, board, load<Shorts>(&head.direct[corner_width]));
        add_products(total, rectified(hidden), load<Shorts>(&head.output));
        std::uint32_t sum = 0;
        for (const std::uint32_t lane : std::bit_cast<std::array<std::uint32_t, 16>>(total)) sum += lane;
        return static_cast<std::int32_t>(sum);
    }

private:
    using Shorts = std::int16_t __attribute__((vector_size(64)));
    using WrappingShorts = std::uint16_t __attribute__((vector_size(64)));
    using Ints = std::int32_t __attribute__((vector_size(64)));
    using WrappingInts = std::uint32_t __attribute__((vector_size(64)));
    using Corner = long long __attribute__((vector_size(corner_width * sizeof(std::int16_t))));

    template <class Vector>
    static Vector load(const void* values) {
        Vector vector;
        std::memcpy(&vector, values, sizeof vector);
        return vector;
    }

    /// The products of 16-bit lanes are added in neighbouring pairs.
    static void add_products(WrappingInts& sums, auto a, auto b) {
        sums = reinterpret_cast<WrappingInts>(_mm512_dpwssd_epi32(raw(sums), raw(a), raw(b)));
    }

    static Shorts rectified(Shorts values) { return values > 0 ? values : Shorts{}; }

    static Shorts squared(Shorts sums) {
        constexpr Shorts most = Shorts{} + NetworkHead::most_squared;
        const Shorts positive = rectified(sums);
        // `mulhrs` rounds 15 bits away, which is too many.
        const __m512i raised =
            raw((positive < most ? positive : most) << (15 - NetworkHead::square_shift) / 2);
        return reinterpret_cast<Shorts>(_mm512_mulhrs_epi16(raised, raised));
    }

    /// Sixteen hidden units from `first` on. Each product waits for the last, so four sums take turns.
    [[gnu::always_inline]] static Ints units(const NetworkHead& head, const auto& input_pairs,
                                             std::size_t first) {
        std::array<WrappingInts, 4> sums{load<WrappingInts>(&head.hidden_bias[first])};
#pragma GCC unroll 32
        for (std::size_t pair = 0; pair < input_pairs.size(); ++pair)
            add_products(sums[pair % 4], Ints{} + input_pairs[pair],
                         load<Shorts>(&head.weights[pair][first]));
        return reinterpret_cast<Ints>(sums[0] + sums[1] + sums[2] + sums[3]) >> NetworkHead::hidden_shift;
    }

    /// The sums of 32 values of the rows, from number `First` on.
    template <std::size_t First, std::size_t... I>
    [[nodiscard]] Shorts totals(std::index_sequence<I...> /*values*/) const {
        const WrappingShorts low = pairs_ - (high_ << 8);
        const WrappingShorts sums =
            __builtin_shufflevector(low, high_, ((First + I) / 2 + I % 2 * sizeof...(I))...);
        return reinterpret_cast<Shorts>(sums) - static_cast<std::int16_t>(rows_ * NetworkRow::zero);
    }

    WrappingShorts pairs_{};
    WrappingShorts high_{};
    int rows_ = 0;
};

}  // namespace outflank::avx512

#endif
