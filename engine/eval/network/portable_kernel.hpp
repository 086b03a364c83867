#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/eval/network/layout.hpp"
#include "engine/eval/network/selection.hpp"

OUTFLANK_BEGIN_KERNELS

/// The network's integer arithmetic in plain C++. The vector kernel gives the same numbers for any weights at
/// all, because it wraps and saturates at the same places.
struct PortableKernel {
    using Head = NetworkHead;

    /// `row_at(place)` is the row at a place of the position's `SelectedSlots`.
    static int score(const auto& row_at, const Head& head, std::size_t hidden_groups) {
        std::array<int, network_width> sums{};
        for (const Summand& summand : summands) {
            const NetworkRow row = row_at(summand.place).turned(summand.turn);
            for (std::size_t i = 0; i < network_width; ++i) sums[i] += row.at(i);
        }

        // Unsigned, so that overflow wraps as it does in a vector.
        const auto wrapping = [](int value) { return static_cast<std::uint32_t>(value); };
        std::uint32_t total = wrapping(head.output_bias);
        std::array<int, network_inputs> inputs{};
        for (std::size_t i = 0; i < network_width; ++i) {
            total += wrapping(sums[i] * head.direct[input_of(i)]);
            inputs[input_of(i)] = std::min(inputs[input_of(i)] + squared(sums[i]), INT16_MAX);
        }
        for (std::size_t unit = 0; unit < hidden_groups * units_per_group; ++unit) {
            std::uint32_t hidden = wrapping(head.hidden_bias[unit]);
            for (std::size_t i = 0; i < network_inputs; ++i)
                hidden += wrapping(inputs[i] * head.weights[i][unit]);
            const int scaled = static_cast<std::int32_t>(hidden) >> NetworkHead::hidden_shift;
            total += wrapping(std::clamp(scaled, 0, INT16_MAX) * head.output[unit]);
        }
        return static_cast<std::int32_t>(total);
    }

private:
    static int squared(int sum) {
        const int cut = std::clamp(sum, 0, NetworkHead::most_squared);
        return (cut * cut + (1 << NetworkHead::square_shift) / 2) >> NetworkHead::square_shift;
    }
};

OUTFLANK_END_KERNELS
