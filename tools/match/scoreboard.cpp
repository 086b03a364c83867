#include "tools/match/scoreboard.hpp"

#include <algorithm>

#include "engine/base/random.hpp"

namespace outflank {

double Standing::score() const {
    return games() == 0 ? 0.5 : static_cast<double>(2 * wins + draws) / static_cast<double>(2 * games());
}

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

bool Scoreboard::add_pair(std::size_t pairing, std::span<const GameResult> games) {
    Standing& standing = standings_[pairing];
    games_ += std::ssize(games);
    int new_games = 0;
    int half_points = 0;
    for (const GameResult& game : games) {
        if (game.margin > 0) ++standing.wins;
        if (game.margin == 0) ++standing.draws;
        if (game.margin < 0) ++standing.losses;
        standing.discs += game.margin;
        for (std::size_t seat = 0; seat < 2; ++seat) {
            standing.cpu_time[seat] += game.cpu_time[seat];
            if (const auto fault = game.faults[seat]) ++standing.faults[seat][*fault];
        }
        if (!seen_games_.insert(derive_seed(game.game_hash, 2 * pairing + game.hashed_seat)).second) continue;
        ++new_games;
        half_points += game.half_points();
    }
    if (new_games > 0) standing.statistics.add(half_points, new_games);
    return new_games > 0;
}

}  // namespace outflank
