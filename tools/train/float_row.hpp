#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "engine/eval/network/layout.hpp"
#include "tools/train/floats.hpp"

namespace outflank {

/// A `NetworkRow` in floating point.
struct alignas(64) FloatRow {
    /// The largest value that survives quantising.
    static constexpr float limit = static_cast<float>(INT8_MAX) / NetworkRow::one;

    std::array<Floats<corner_width>, corner_count> corners;
    Floats<board_width> board;

    float operator[](std::size_t i) const {
        return i < first_board_value ? corners[i / corner_width][i % corner_width]
                                     : board[i - first_board_value];
    }

    void set(std::size_t i, float value) {
        if (i < first_board_value) {
            corners[i / corner_width].set(i % corner_width, value);
        } else {
            board.set(i - first_board_value, value);
        }
    }

    [[nodiscard]] NetworkRow quantised() const {
        NetworkRow row{};
        for (std::size_t i = 0; i < network_width; ++i) {
            const float steps = std::rint(std::clamp((*this)[i], -limit, limit) * NetworkRow::one);
            row.values[i] = static_cast<std::uint8_t>(steps + NetworkRow::zero);
        }
        return row;
    }

    void prefetch() const {
        for (std::size_t byte = 0; byte < sizeof(FloatRow); byte += alignof(FloatRow))
            __builtin_prefetch(reinterpret_cast<const char*>(this) + byte, 0, 2);
    }

    void add(const FloatRow& row, CornerOrder order) {
        for (std::size_t corner = 0; corner < corner_count; ++corner)
            corners[corner] += row.corners[order.source(corner)];
        board += row.board;
    }

    /// Takes a step against the gradient of a sum to which this row was added in `order`.
    void descend(const FloatRow& gradient, CornerOrder order, float rate) {
        for (std::size_t corner = 0; corner < corner_count; ++corner) {
            Floats<corner_width>& values = corners[order.source(corner)];
            values = (values + gradient.corners[corner] * -rate).within(limit);
        }
        board = (board + gradient.board * -rate).within(limit);
    }

    /// Makes the corners that a reflection exchanges equal.
    void even_out(CornerOrder reflection) {
        const auto old = corners;
        for (std::size_t corner = 0; corner < corner_count; ++corner)
            corners[corner] = (old[corner] + old[reflection.source(corner)]) * 0.5F;
    }
};

}  // namespace outflank
