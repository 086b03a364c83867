#pragma once

#include <algorithm>

#include "engine/database/game_query.hpp"
#include "engine/database/names.hpp"
#include "engine/game/game.hpp"

namespace outflank {

/// Whether the filter's player had `colour` in this game. True for both colours if the filter has no player.
/// As in the database, part of a name matches: `Lee` matches `Ann Lee`. If it matches both sides, a side with
/// just that name takes precedence.
[[nodiscard]] inline bool is_players_side(const Game& game, Colour colour, const GameFilter& filter) {
    if (!filter.player) return true;
    const std::string wanted = name_key(*filter.player);
    const std::string name = name_key(player_name(game, colour));
    if (name != wanted && name_key(player_name(game, other(colour))) == wanted) return false;
    return filter.colour.value_or(colour) == colour &&
           std::ranges::includes(split(name, ' '), split(wanted, ' '));
}

}  // namespace outflank
