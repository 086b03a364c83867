#include "engine/player/levels.hpp"

#include <algorithm>
#include <array>

#include "engine/strategy/registry.hpp"

namespace outflank {
namespace {

struct Level {
    std::optional<int> depth{};
    int naivety = 0;
    double noise = 0;
    bool uses_book = true;
    std::optional<int> exact_empties{};
    std::optional<int> wld_empties{};
    int wipe_out_plies = 0;

    bool operator==(const Level&) const = default;
};

/// Even one ply of the network beats most tournament players. So levels 0 to 6 mix it with rules of thumb and
/// noise, and never solve the end. From level 6 on, a player sees a wipe-out coming even if its search is too
/// shallow for that. scripts/ladder.py checks that the steps are even.
constexpr std::array<Level, top_level + 1> levels{{
    {1, 100, 4, false, 0, 0},
    {1, 82, 4, false, 0, 0},
    {1, 65, 3.5, false, 0, 0},
    {1, 48, 3, false, 0, 0},
    {1, 38, 2.5, false, 0, 0},
    {1, 28, 2.25, true, 0, 0},
    {1, 13, 1.75, true, 0, 0, 6},
    {1, 0, 0, true, 10, 0, 6},
    {2, 0, 0, true, 14, 0, 6},
    {4, 0, 0, true, 14, 0, 6},
    {7, 0, 0, true, 16, 0, 6},
    {12, 0, 0, true, 18, 20, 6},
    {20, 0, 0, true, 21, 22, 6},
}};

}  // namespace

void apply_level(Player& player, std::optional<int> level) {
    const Level chosen = level ? levels.at(static_cast<std::size_t>(*level)) : Level{};
    if (level && !is_learned(player.strategy)) player.strategy = with_strategy(player.strategy, "master");
    player.limits = {.depth = chosen.depth,
                     .exact_empties = chosen.exact_empties,
                     .wld_empties = chosen.wld_empties,
                     .wipe_out_plies = chosen.wipe_out_plies};
    player.noise = chosen.noise;
    player.naivety = chosen.naivety;
    player.is_from_level = level.has_value();
    player.book.is_on = chosen.uses_book;
}

std::optional<int> level_of(const Player& player) {
    const Limits& limits = player.limits;
    const Level now{limits.depth,         player.naivety,     player.noise,         player.book.is_on,
                    limits.exact_empties, limits.wld_empties, limits.wipe_out_plies};
    const auto* const found = std::ranges::find(levels, now);
    if (found == levels.end() || limits.is_open_ended() || !is_learned(player.strategy)) return std::nullopt;
    return static_cast<int>(found - levels.begin());
}

}  // namespace outflank
