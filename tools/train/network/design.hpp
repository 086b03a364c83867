#pragma once

#include <string>
#include <vector>

#include "engine/base/fingerprint.hpp"

namespace outflank::trainer {

/// What a network is made of. Every design also has rows for each side's number of moves, and for the number
/// of empty squares.
struct Design {
    std::vector<std::string> shapes;          ///< Each lists its squares, as in `a1b1a2`.
    std::vector<std::string> flagged_shapes;  ///< These also see where each side can move.
    int width = 128;                          ///< The values in a row: a multiple of 128.
    int hidden_units = 16;                    ///< A multiple of 16.

    /// Whether the head is rounded during training, as the engine will round it. The rows always are.
    bool is_rounded = true;

    bool operator==(const Design&) const = default;

    /// Removes a plain or a flagged shape. It is an Error, which lists the shapes, if there is no such one.
    void remove(const std::string& shape);

    /// Throws an Error if the trainer cannot make such a network.
    void check() const;

    [[nodiscard]] Fingerprint fingerprint() const;
};

/// The design that the engine plays with. It can also hold 32 hidden units.
[[nodiscard]] Design engine_design();

}  // namespace outflank::trainer
