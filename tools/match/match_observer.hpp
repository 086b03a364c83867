#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "tools/match/scoreboard.hpp"

namespace outflank {

struct MatchProgress {
    const Scoreboard& scoreboard;
    std::size_t pairing = 0;  ///< The pairing that was counted last.
    double done = 0;          ///< The fraction of this run's games that was played in `elapsed`.
    Seconds elapsed{0};
};

/// Receives a running match's warnings and results. The calls come one at a time, from any thread.
class MatchObserver {
public:
    MatchObserver() = default;
    MatchObserver(const MatchObserver&) = delete;
    MatchObserver& operator=(const MatchObserver&) = delete;
    virtual ~MatchObserver() = default;

    virtual void warn(std::string_view text) = 0;
    virtual void game_ended(const PlayedGame& played, std::uint64_t number) = 0;
    virtual void pair_ended(const MatchProgress& progress) = 0;
};

}  // namespace outflank
