#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "tools/match/result.hpp"
#include "tools/match/statistics.hpp"

namespace outflank {

/// The games between two players, from the first one's side.
struct Standing {
    BySeat<std::string> names{};
    std::int64_t wins = 0;
    std::int64_t draws = 0;
    std::int64_t losses = 0;
    std::int64_t discs = 0;
    std::int64_t repeats = 0;  ///< These games had been played before. A long match misses some.
    BySeat<Seconds> cpu_time{};
    BySeat<std::map<Fault, std::int64_t>> faults{};
    PairStatistics statistics{};

    [[nodiscard]] std::int64_t games() const { return wins + draws + losses; }
    [[nodiscard]] std::int64_t forfeits(std::size_t seat) const;
};

/// Adds up a match in constant memory.
class Scoreboard {
public:
    /// Returns the index of the pairing, which is added if it is new.
    std::size_t pairing(const BySeat<std::string>& names);

    /// Adds the games of one opening, which are two unless one is missing.
    void add_pair(std::size_t pairing, std::span<const GameResult> games);

    [[nodiscard]] const std::vector<Standing>& standings() const { return standings_; }
    [[nodiscard]] std::int64_t games() const { return games_; }

private:
    std::vector<Standing> standings_;
    std::int64_t games_ = 0;
    std::vector<std::uint64_t> recent_games_ = std::vector<std::uint64_t>(std::size_t{1} << 16);
};

}  // namespace outflank
