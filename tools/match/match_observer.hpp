#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "tools/match/scoreboard.hpp"

namespace outflank {

struct MatchProgress {
    const Scoreboard& scoreboard;
    std::size_t pairing = 0;  ///< This is the one that was counted last.
    double done = 0;          ///< This run has played such a share of its games, in the time `elapsed`.
    Seconds elapsed{0};
};

/// Whatever a match has to say while it runs. The calls come one at a time, from any thread.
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
