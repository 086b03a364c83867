#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "engine/base/random.hpp"
#include "engine/game/game.hpp"
#include "engine/search/batch_search.hpp"

/// Random openings that leave the game even. They vary the games without favouring either side.
namespace outflank {

struct BalanceJob {
    std::size_t count = 3000;
    int plies = 8;
    double margin = 2.0;  ///< An opening may be this many discs from even.
    int depth = 16;
    std::uint64_t seed = 1;
};

/// Transcripts, no two of which reach the same position. There are fewer than were asked for only if no more
/// can be found. `on_progress` gets the share that is done.
[[nodiscard]] std::vector<std::string> find_balanced_openings(const BalanceJob& job, BatchSearch& searches,
                                                              const std::function<void(double)>& on_progress);

/// The list that is built into the program.
[[nodiscard]] std::vector<Game> balanced_openings();

/// Random moves from the start that do not end the game.
[[nodiscard]] Game random_opening(int moves, Random& random);

}  // namespace outflank
