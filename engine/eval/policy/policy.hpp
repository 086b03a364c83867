#pragma once

#include <algorithm>
#include <vector>

#include "engine/eval/policy/layout.hpp"
#include "engine/platform/pages.hpp"

namespace outflank {

/// Says how likely each move is to be the best, for about the cost of one evaluation. Each pattern selects a
/// row of values for its own squares, and the rows add up to values for the whole board. A move's *rating* is
/// what it collects from those: at its square, at the discs that it flips, and at the replies that it leaves.
class Policy {
public:
    /// As stored in a file.
    struct Parameters {
        std::vector<PolicyRow> rows = std::vector<PolicyRow>(row_count);
        std::vector<PolicyHead> heads = std::vector<PolicyHead>(stage_count);
    };

    explicit Policy(const Parameters& parameters);

    [[nodiscard]] Parameters parameters() const;

    [[nodiscard]] const PolicyRow& row(const IndexedBoard& node, std::size_t pattern) const {
        return rows_[static_cast<std::size_t>(node.indices.slot(pattern))];
    }
    [[nodiscard]] const PolicyHead& head(Board board) const { return heads_[stage_of(board)]; }

private:
    LargeArray<PolicyRow> rows_;  ///< Unfolded, by slot.
    std::vector<PolicyHead> heads_;
};

/// By shape, then place in a row: the place that stands for it in the row of the mirror image.
inline constexpr auto mirrored_places = [] {
    std::array<std::array<std::uint8_t, most_rated_squares>, shapes.size()> images{};
    for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
        const Shape& rated = rated_squares[shape];
        const Symmetry mirror = shapes[shape].mirror();
        for (std::uint8_t place = 0; place < most_rated_squares; ++place) {
            std::uint8_t& image = images[shape][place] = place < rated.size() ? 0 : place;
            while (place < rated.size() && rated.square(image) != mirror(rated.square(place))) ++image;
        }
    }
    return images;
}();

}  // namespace outflank
