#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include <boost/unordered/unordered_flat_set.hpp>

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
    BySeat<Seconds> cpu_time{};
    BySeat<std::map<Fault, std::int64_t>> faults{};

    /// Counts each distinct game once, since a repeated game is no new evidence. The counts above include
    /// every game.
    PairStatistics statistics{};

    [[nodiscard]] std::int64_t games() const { return wins + draws + losses; }
    [[nodiscard]] std::int64_t repeats() const { return games() - statistics.games(); }
    [[nodiscard]] double score() const;
    [[nodiscard]] std::int64_t forfeits(std::size_t seat) const;
};

/// Adds up a match. It keeps only a hash of each game, to detect repeats.
class Scoreboard {
public:
    /// Returns the index of the pairing, which is added if it is new.
    std::size_t pairing(const BySeat<std::string>& names);

    /// Adds the games of one opening, which are two unless one is missing. Returns whether any of them is
    /// new.
    bool add_pair(std::size_t pairing, std::span<const GameResult> games);

    [[nodiscard]] const std::vector<Standing>& standings() const { return standings_; }
    [[nodiscard]] std::int64_t games() const { return games_; }

private:
    std::vector<Standing> standings_;
    std::int64_t games_ = 0;
    boost::unordered_flat_set<std::uint64_t> seen_games_;
};

}  // namespace outflank
