#include "tools/match/scoreboard.hpp"

#include <algorithm>
#include <utility>

namespace outflank {

std::int64_t Standing::forfeits(std::size_t seat) const {
    std::int64_t total = 0;
    for (const auto& [fault, times] : faults[seat]) total += times;
    return total;
}

std::size_t Scoreboard::pairing(const BySeat<std::string>& names) {
    const auto index =
        static_cast<std::size_t>(std::ranges::find(standings_, names, &Standing::names) - standings_.begin());
    if (index == standings_.size()) standings_.push_back({.names = names});
    return index;
}

void Scoreboard::add_pair(std::size_t pairing, std::span<const GameResult> games) {
    if (games.empty()) return;
    Standing& standing = standings_[pairing];
    games_ += std::ssize(games);
    int half_points = 0;
    for (const GameResult& game : games) {
        half_points += game.half_points();
        if (game.margin > 0) ++standing.wins;
        if (game.margin == 0) ++standing.draws;
        if (game.margin < 0) ++standing.losses;
        standing.discs += game.margin;
        for (std::size_t seat = 0; seat < 2; ++seat) {
            standing.cpu_time[seat] += game.cpu_time[seat];
            if (const auto fault = game.faults[seat]) ++standing.faults[seat][*fault];
        }
        if (game.faults[0] || game.faults[1]) continue;
        const std::uint64_t key = game.fingerprint + pairing;
        if (std::exchange(recent_games_[key % recent_games_.size()], key) == key) ++standing.repeats;
    }
    standing.statistics.add(half_points, static_cast<int>(games.size()));
}

}  // namespace outflank
