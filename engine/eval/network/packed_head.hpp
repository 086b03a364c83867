#pragma once

#include <array>
#include <cstdint>

#include "engine/eval/network/layout.hpp"

namespace outflank {

/// A `NetworkHead` in the order that the vector kernel wants. That kernel sums the even and the odd values of
/// the rows apart, so in each part of a row the weights of the even values come before those of the odd ones.
struct alignas(64) PackedHead {
    struct Group {
        /// By pair of inputs, then hidden unit, then input within the pair.
        std::array<std::array<std::array<std::int16_t, 2>, units_per_group>, network_inputs / 2> weights;
        std::array<std::int32_t, units_per_group> bias;
        std::array<std::int32_t, units_per_group> output;
    };

    std::array<std::int16_t, network_width> direct{};  ///< With a copy for each corner.
    std::array<Group, most_hidden_groups> groups{};
    std::int32_t output_bias;

    explicit PackedHead(const NetworkHead& head) : output_bias(head.output_bias) {
        // Where number `i` goes, in a list that has `first_part` numbers and then those of the board.
        const auto packed = [](std::size_t i, std::size_t first_part) {
            const std::size_t start = i < first_part ? 0 : first_part;
            const std::size_t size = i < first_part ? first_part : board_width;
            return start + (i - start) / 2 + i % 2 * size / 2;
        };
        for (std::size_t value = 0; value < network_width; ++value)
            direct[packed(value, first_board_value)] = head.direct[input_of(value)];
        for (std::size_t unit = 0; unit < most_hidden_units; ++unit) {
            Group& group = groups[unit / units_per_group];
            const std::size_t lane = unit % units_per_group;
            for (std::size_t input = 0; input < network_inputs; ++input) {
                const std::size_t place = packed(input, corner_width);
                group.weights[place / 2][lane][place % 2] = head.weights[input][unit];
            }
            group.bias[lane] = head.hidden_bias[unit];
            group.output[lane] = head.output[unit];
        }
    }
};

}  // namespace outflank
