#pragma once

#include <cstdint>
#include <stop_token>

#include "tools/match/match_observer.hpp"
#include "tools/match/match_plan.hpp"
#include "tools/match/scoreboard.hpp"

namespace outflank {

struct MatchOutcome {
    Scoreboard scoreboard;
    std::uint64_t seed = 0;
};

/// Plays until the plan is done, the SPRT has decided, or `stop` is requested. A game depends only on the
/// seed and its number, never on which thread or process plays it.
[[nodiscard]] MatchOutcome run_tournament(MatchPlan plan, MatchObserver& observer,
                                          const std::stop_token& stop);

}  // namespace outflank
