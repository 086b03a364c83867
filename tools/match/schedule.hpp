#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "tools/match/result.hpp"

namespace outflank {

/// Who plays whom, and when. Pair n is games 2n and 2n + 1: the opening of round n / pairings, played with
/// both colours by pairing n % pairings.
class Schedule {
public:
    /// In a gauntlet only the first player meets each of the others.
    Schedule(std::size_t players, bool is_gauntlet, std::uint64_t games_each);

    [[nodiscard]] const std::vector<BySeat<std::size_t>>& pairings() const { return pairings_; }
    [[nodiscard]] std::uint64_t pair_count() const { return (games_each_ + 1) / 2 * pairings_.size(); }
    [[nodiscard]] std::size_t pairing_of(std::uint64_t pair) const { return pair % pairings_.size(); }
    [[nodiscard]] std::uint64_t round_of(std::uint64_t pair) const { return pair / pairings_.size(); }

    [[nodiscard]] const BySeat<std::size_t>& players_of_game(std::uint64_t number) const {
        return pairings_[pairing_of(number / 2)];
    }

    /// An odd number of games leaves one in each pair of the last round.
    [[nodiscard]] std::uint64_t games_in_pair(std::uint64_t pair) const;

private:
    std::vector<BySeat<std::size_t>> pairings_;
    std::uint64_t games_each_;
};

}  // namespace outflank
