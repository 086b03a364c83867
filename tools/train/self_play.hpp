#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/search/search.hpp"
#include "tools/train/games.hpp"

namespace outflank {

struct SelfPlayStyle {
    int depth = 4;
    int exact_empties = 12;  ///< From here on the labels are exact.

    /// One side looks only one ply ahead for much of the game. It drifts into positions that are worse than
    /// they look, as people do, and which a random slip seldom leads to.
    bool is_uneven = false;
};

/// Describes the style for a weights file's record, as in "depth 4, exact-empties 12".
[[nodiscard]] std::string to_string(SelfPlayStyle style);

/// Plays one game and scores every position in it. It depends on nothing but the weights, style and seed.
[[nodiscard]] std::vector<ScoredPly> play_training_game(Search& search, SelfPlayStyle style,
                                                        std::uint64_t seed);

}  // namespace outflank
