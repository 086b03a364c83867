#include "engine/session/levels.hpp"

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

    bool operator==(const Level&) const = default;
};

/// Even one ply of the network beats a club player, so the lowest levels are blurred by noise.
constexpr std::array<Level, top_level> levels{{
    {1, 40, false, 8, 0},
    {1, 14, false, 8, 0},
    {1, 7, false, 8, 0},
    {1, 3, false, 10, 0},
    {1, 0, true, 10, 0},
    {2, 0, true, 12, 0},
    {3, 0, true, 12, 0},
    {5, 0, true, 14, 0},
    {7, 0, true, 14, 16},
    {10, 0, true, 16, 18},
    {14, 0, true, 18, 20},
    {20, 0, true, 21, 22},
}};

/// From here up a level sees a wipe-out coming, although its search may be too shallow for that.
constexpr int first_wary_level = 6;

}  // namespace

void apply_level(PlayerSettings& settings, std::optional<int> level) {
    const Level chosen = level ? levels.at(static_cast<std::size_t>(*level - 1)) : Level{};
    if (level) settings.strategy = analyst_for(settings.strategy);
    settings.limits = {
        .depth = chosen.depth, .exact_empties = chosen.exact_empties, .wld_empties = chosen.wld_empties};
    if (level >= first_wary_level) settings.limits.wipe_out_plies = 6;
    settings.noise = chosen.noise;
    settings.is_from_level = level.has_value();
    settings.book.is_on = chosen.uses_book;
}

std::optional<int> level_of(const PlayerSettings& settings) {
    const Limits& limits = settings.limits;
    const Level now{limits.depth, settings.noise, settings.book.is_on, limits.exact_empties,
                    limits.wld_empties};
    const auto* const found = std::ranges::find(levels, now);
    if (found == levels.end() || limits.is_open_ended() ||
        settings.strategy != analyst_for(settings.strategy))
        return std::nullopt;
    return 1 + static_cast<int>(found - levels.begin());
}

}  // namespace outflank
