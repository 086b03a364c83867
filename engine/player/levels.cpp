#include "engine/player/levels.hpp"

#include <algorithm>
#include <array>

#include "engine/strategy/registry.hpp"

namespace outflank {
namespace {

struct Level {
    std::optional<int> depth{};
    double noise = 0;
    bool uses_book = true;
    std::optional<int> exact_empties{};
    std::optional<int> wld_empties{};
    int wipe_out_plies = 0;

    bool operator==(const Level&) const = default;
};

/// Even one ply of the network beats a club player, so the lowest levels are weakened by noise. From
/// level 6 on, a player sees a wipe-out coming even if its search is too shallow for that.
constexpr std::array<Level, top_level> levels{{
    {1, 40, false, 8, 0},
    {1, 14, false, 8, 0},
    {1, 7, false, 8, 0},
    {1, 3, false, 10, 0},
    {1, 0, true, 10, 0},
    {2, 0, true, 12, 0, 6},
    {3, 0, true, 12, 0, 6},
    {5, 0, true, 14, 0, 6},
    {7, 0, true, 14, 16, 6},
    {10, 0, true, 16, 18, 6},
    {14, 0, true, 18, 20, 6},
    {20, 0, true, 21, 22, 6},
}};

}  // namespace

void apply_level(Player& player, std::optional<int> level) {
    const Level chosen = level ? levels.at(static_cast<std::size_t>(*level - 1)) : Level{};
    if (level && !is_learned(player.strategy)) player.strategy = with_strategy(player.strategy, "master");
    player.limits = {.depth = chosen.depth,
                     .exact_empties = chosen.exact_empties,
                     .wld_empties = chosen.wld_empties,
                     .wipe_out_plies = chosen.wipe_out_plies};
    player.noise = chosen.noise;
    player.is_from_level = level.has_value();
    player.book.is_on = chosen.uses_book;
}

std::optional<int> level_of(const Player& player) {
    const Limits& limits = player.limits;
    const Level now{limits.depth,         player.noise,       player.book.is_on,
                    limits.exact_empties, limits.wld_empties, limits.wipe_out_plies};
    const auto* const found = std::ranges::find(levels, now);
    if (found == levels.end() || limits.is_open_ended() || !is_learned(player.strategy)) return std::nullopt;
    return 1 + static_cast<int>(found - levels.begin());
}

}  // namespace outflank
