#pragma once

#include <cstdint>
#include <vector>

#include "engine/search/search.hpp"
#include "tools/train/games.hpp"

namespace outflank {

struct SelfPlayStyle {
    int depth = 4;
    int exact_empties = 12;  ///< From here on the labels are exact.
};

/// Plays one game and scores every position in it. It depends on nothing but the weights, style and seed.
[[nodiscard]] std::vector<ScoredPly> play_training_game(Search& search, SelfPlayStyle style,
                                                        std::uint64_t seed);

}  // namespace outflank
