#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>

#include "tools/match/match_console.hpp"
#include "tools/match/match_plan.hpp"
#include "tools/match/scoreboard.hpp"

namespace outflank {

struct MatchOutcome {
    Scoreboard scoreboard;
    std::uint64_t seed = 0;
    std::optional<std::string> failure{};  ///< Why the match was given up, if it was.
};

/// Plays until the plan is done, the SPRT has decided, an engine keeps crashing, or `stop` is requested. A
/// game depends only on the seed and its number, never on which thread or process plays it.
[[nodiscard]] MatchOutcome run_tournament(MatchPlan plan, MatchConsole& console, const std::stop_token& stop);

}  // namespace outflank
