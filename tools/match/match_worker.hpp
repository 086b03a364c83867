#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <stop_token>
#include <vector>

#include "tools/match/match_plan.hpp"
#include "tools/match/result.hpp"

namespace outflank {

/// Each thread has a referee and players of its own. An engine is started when it is first needed.
class MatchWorker {
public:
    /// The plan and the log must outlive it.
    MatchWorker(const MatchPlan& plan, MatchLog& log, int thread, const std::stop_token& stop);

    [[nodiscard]] Contestant& contestant(std::size_t player);

    /// Plays game `number` of the match.
    [[nodiscard]] PlayedGame play(Game opening, BySeat<std::size_t> players, std::uint64_t number,
                                  std::uint64_t seed);

private:
    const MatchPlan& plan_;
    ClientContext context_;
    Referee referee_;
    std::vector<std::unique_ptr<Contestant>> contestants_;
};

}  // namespace outflank
