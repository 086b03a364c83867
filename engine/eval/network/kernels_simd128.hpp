#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "engine/eval/network/lanes.hpp"
#include "engine/eval/network/layout.hpp"

#ifdef OUTFLANK_SIMD128

/// The network's arithmetic for WebAssembly, SSE2 and NEON. It gives the numbers of the twins in kernels.hpp.
namespace outflank::simd128 {

class RowSum {
public:
    template <CornerOrder Order>
    [[gnu::always_inline]] void add(const NetworkRow& row) {
        // A corner's values fill one vector, so turning the row costs nothing.
#pragma GCC unroll 8
        for (std::size_t part = 0; part < parts; ++part)
            sums_[part] += widened(&row.values[(part < corner_count ? Order.source(part) : part) * lanes]);
        ++rows_;
    }

    [[nodiscard, gnu::always_inline]] int through(const NetworkHead& head) const {
        const auto offset = static_cast<std::int16_t>(rows_ * NetworkRow::zero);
        std::array<Shorts, network_inputs / lanes> inputs{};
        WrappingInts total{};
#pragma GCC unroll 8
        for (std::size_t part = 0; part < parts; ++part) {
            const std::size_t input = part < corner_count ? 0 : part - corner_count + 1;
            const Shorts sum = sums_[part] - offset;
            total += pair_products(sum, load<Shorts>(&head.direct[input * lanes]));
            inputs[input] = saturated_sum(inputs[input], squared(sum));
        }

        constexpr std::size_t units_a_vector = 4;
        std::array<WrappingInts, network_hidden / units_a_vector> hidden;
#pragma GCC unroll 8
        for (std::size_t i = 0; i < hidden.size(); ++i)
            hidden[i] = load<WrappingInts>(&head.hidden_bias[i * units_a_vector]);
        const auto input_pairs = load<std::array<std::int32_t, network_inputs / 2>>(&inputs);
#pragma GCC unroll 1
        for (std::size_t pair = 0; pair < input_pairs.size(); ++pair) {
            const auto both = reinterpret_cast<Shorts>(Ints{} + input_pairs[pair]);
#pragma GCC unroll 8
            for (std::size_t i = 0; i < hidden.size(); ++i)
                hidden[i] += pair_products(both, load<Shorts>(&head.weights[pair][i * units_a_vector]));
        }
#pragma GCC unroll 4
        for (std::size_t i = 0; i < hidden.size(); i += 2) {
            const Shorts units = narrowed(reinterpret_cast<Ints>(hidden[i]) >> NetworkHead::hidden_shift,
                                          reinterpret_cast<Ints>(hidden[i + 1]) >> NetworkHead::hidden_shift);
            total += pair_products(rectified(units), load<Shorts>(&head.output[i * units_a_vector]));
        }
        return static_cast<std::int32_t>(total[0] + total[1] + total[2] + total[3] +
                                         static_cast<std::uint32_t>(head.output_bias));
    }

private:
    static constexpr std::size_t lanes = corner_width;
    static constexpr std::size_t parts = network_width / lanes;
    static_assert(sizeof(Shorts) == lanes * sizeof(std::int16_t));

    static Shorts rectified(Shorts values) {
        return values > 0 ? values : Shorts{};
    }

    static Shorts squared(Shorts sums) {
        constexpr Shorts most = Shorts{} + NetworkHead::most_squared;
        const Shorts positive = rectified(sums);
        // `rounded_square` drops 15 bits, which is too many.
        return rounded_square((positive < most ? positive : most) << (15 - NetworkHead::square_shift) / 2);
    }

    std::array<Shorts, parts> sums_{};
    int rows_ = 0;
};

}  // namespace outflank::simd128

#endif
