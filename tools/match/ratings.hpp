#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "tools/match/scoreboard.hpp"

namespace outflank {

struct Rating {
    std::string name;
    double elo = 0;  ///< The mean of its group is 0.
    EloRange interval{};
    std::int64_t games = 0;  ///< Repeated games do not count, here or in the score.
    double score = 0;

    /// Players that are connected by games form a group, numbered from 1. Ratings compare only within a
    /// group.
    int group = 1;

    /// True if it won or lost every game of a pairing, and no other games bound the gap. One of those games
    /// then counts as a draw.
    bool has_sweep = false;
};

/// Fits one Elo to each player by maximum likelihood, in the model of Bradley and Terry with a draw as half a
/// win. The 95% intervals take a pair of games as one sample. The list is by groups, with the best of each
/// first.
[[nodiscard]] std::vector<Rating> rate_players(std::span<const Standing> standings);

}  // namespace outflank
