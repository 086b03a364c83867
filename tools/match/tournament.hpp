#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <vector>

#include "engine/base/shard.hpp"
#include "tools/match/openings.hpp"
#include "tools/match/scoreboard.hpp"

namespace outflank {

struct MatchPlan {
    std::vector<PlayerSpec> players{};
    bool is_gauntlet = false;  ///< Only the first player meets each of the others.
    std::uint64_t games_each = 100;
    Openings openings{};
    int solve_empties = 0;
    std::optional<std::uint64_t> seed{};
    std::optional<Sprt> sprt{};
    Shard shard{};
    int concurrency = 1;
    Patience patience{};
    std::optional<std::filesystem::path> out{};
    bool resume = false;
};

struct MatchOutcome {
    Scoreboard scoreboard;
    std::uint64_t seed = 0;
};

/// Plays until the plan is done, the SPRT has decided, or `stop` is requested. Forfeits and progress go to
/// stderr. A game depends only on the seed and its number, never on which thread or process plays it.
[[nodiscard]] MatchOutcome run_tournament(const MatchPlan& plan, const std::stop_token& stop);

}  // namespace outflank
