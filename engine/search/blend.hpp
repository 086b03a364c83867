#pragma once

#include <algorithm>
#include <array>

#include "engine/search/window.hpp"

namespace outflank {

/// Pulls the score of a shallow search some way towards the node's own static score. The two err in
/// different ways, so the blend is nearer to the truth than either. It keeps scores in their order, so a
/// window for the blend is a window for the moves, and alpha-beta works as before.
class Blend {
public:
    /// A deeper search is left as it is.
    static constexpr int deepest = 7;

    /// This one changes nothing.
    Blend() = default;

    /// The depth is from 1 to `deepest`.
    Blend(Score static_score, int depth)
        : anchor_(static_score), kept_(whole - static_shares[static_cast<std::size_t>(depth - 1)]) {}

    [[nodiscard]] Score of(Score searched) const {
        if (is_result(searched)) return searched;
        return anchor_ + Score{((searched - anchor_).value * kept_) >> whole_bits};
    }

    /// The best score of the moves that still leaves the blend at or below `alpha`.
    [[nodiscard]] Score for_moves(Score alpha) const {
        if (kept_ == whole || is_result(alpha)) return alpha;
        // The lift keeps the dividend positive, so that the division rounds down.
        constexpr int lift = 4 * infinite_score.value;
        const int distance = (((alpha - anchor_).value + 1) * whole - 1 + lift * kept_) / kept_ - lift;
        return std::clamp(anchor_ + Score{distance}, -best_estimate - Score{1}, best_estimate);
    }

    [[nodiscard]] Window for_moves(Window window) const {
        return {for_moves(window.alpha), for_moves(window.beta - Score{1}) + Score{1}};
    }

private:
    /// A wipe-out that the search has seen is no estimate, and keeps its score.
    static bool is_result(Score score) { return score > best_estimate || score < -best_estimate; }

    static constexpr int whole_bits = 8;
    static constexpr int whole = 1 << whole_bits;
    static constexpr std::array<int, deepest> static_shares{56, 39, 28, 19, 14, 9, 7};

    Score anchor_{0};
    int kept_ = whole;
};

}  // namespace outflank
