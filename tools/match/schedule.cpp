#include "tools/match/schedule.hpp"

#include <algorithm>

namespace outflank {

Schedule::Schedule(std::size_t players, bool is_gauntlet, std::uint64_t games_each)
    : games_each_(games_each) {
    for (std::size_t first = 0; first < (is_gauntlet ? 1 : players); ++first) {
        for (std::size_t second = first + 1; second < players; ++second) pairings_.push_back({first, second});
    }
}

std::uint64_t Schedule::games_in_pair(std::uint64_t pair) const {
    return std::min<std::uint64_t>(2, games_each_ - round_of(pair) * 2);
}

}  // namespace outflank
