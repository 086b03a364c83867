#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/match/scoreboard.hpp"

namespace outflank {

struct MergedResults {
    Scoreboard scoreboard;
    std::uint64_t missing_games = 0;
};

/// A game that is there twice is an Error.
[[nodiscard]] MergedResults merge_match_files(const std::vector<std::string>& paths);

}  // namespace outflank
