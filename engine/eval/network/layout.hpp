#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "engine/eval/corner_order.hpp"

/// The network's dimensions and its integer weights.
namespace outflank {

// A row starts with some values for each corner. The rest are about the whole board.
constexpr std::size_t corner_width = 16;
constexpr std::size_t board_width = 64;
constexpr std::size_t first_board_value = corner_count * corner_width;
constexpr std::size_t network_width = first_board_value + board_width;

constexpr std::size_t network_inputs = corner_width + board_width;

/// The input of the head that a value of a row goes to. The four corners share their inputs.
constexpr std::size_t input_of(std::size_t value) {
    return value < first_board_value ? value % corner_width : value - first_board_value + corner_width;
}

// The hidden units come in groups, and a weights file says how many groups it has.
constexpr std::size_t units_per_group = 16;
constexpr std::size_t most_hidden_groups = 2;
constexpr std::size_t most_hidden_units = most_hidden_groups * units_per_group;

struct alignas(64) NetworkRow {
    static constexpr int one = 128;   ///< The step that stands for 1.0, here and in the sum.
    static constexpr int zero = 128;  ///< Values are stored with this added, which makes them unsigned.
    std::array<std::uint8_t, network_width> values;

    bool operator==(const NetworkRow&) const = default;

    [[nodiscard]] int at(std::size_t i) const { return values[i] - zero; }

    [[nodiscard]] NetworkRow turned(CornerOrder order) const {
        NetworkRow row = *this;
        for (std::size_t corner = 0; corner < corner_count; ++corner)
            std::copy_n(&values[order.source(corner) * corner_width], corner_width,
                        &row.values[corner * corner_width]);
        return row;
    }

    [[nodiscard]] static NetworkRow blank() {
        NetworkRow row{};
        row.values.fill(zero);
        return row;
    }
};

/// With `corner[c]` and `board` for the parts of the rows' sum, and square(x) = max(x, 0)^2:
///
///     sums   = corner[0] + ... + corner[3], followed by board
///     inputs = square(corner[0]) + ... + square(corner[3]), followed by square(board)
///     score  = direct . sums + output . max(weights . inputs + hidden_bias, 0) + output_bias
///
/// Adding the corners up, once each has been squared by itself, makes mirror images score alike.
struct NetworkHead {
    static constexpr int most_squared = 2047;  ///< A larger sum is cut to this, so that its square fits.
    static constexpr int square_shift = 7;     ///< The bits that a square drops.
    static constexpr int input_one = (NetworkRow::one * NetworkRow::one) >> square_shift;
    static constexpr int weight_one = 1024;
    static constexpr int hidden_shift = 10;  ///< From `input_one * weight_one` to `NetworkRow::one`.
    static constexpr int unit_discs = 8;     ///< What an output of 1.0 is worth.
    static constexpr int score_shift = 7;    ///< From the output's fixed point to a Score.

    std::array<std::array<std::int16_t, most_hidden_units>, network_inputs>
        weights;  ///< By input, then unit.
    std::array<std::int32_t, most_hidden_units> hidden_bias;
    std::array<std::int16_t, most_hidden_units> output;
    std::array<std::int16_t, network_inputs> direct;
    std::int32_t output_bias;
};

}  // namespace outflank
