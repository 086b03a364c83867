#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "engine/base/shard.hpp"
#include "tools/match/clients/clients.hpp"
#include "tools/match/openings.hpp"
#include "tools/match/statistics.hpp"

namespace outflank {

struct MatchPlan {
    std::vector<PlayerSpec> players{};
    bool is_gauntlet = false;  ///< Only the first player meets each of the others.
    std::uint64_t games_each = 100;
    Openings openings{};
    int solve_empties = 0;
    Meter meter = Meter::wall;
    std::optional<std::uint64_t> seed{};
    std::optional<Sprt> sprt{};
    Shard shard{};
    int concurrency = 1;
    Patience patience{};
    int most_crashes = 5;  ///< This many in a row by one player stop the match; 0 for never.
    std::optional<std::filesystem::path> out{};
    bool resume = false;
    bool may_replace_out = false;
    std::optional<std::filesystem::path> log{};
};

}  // namespace outflank
