#pragma once

#include <string_view>

#include "engine/game/game.hpp"

namespace outflank {

/// Sets the result of a game whose moves have been played, from text such as `36-28`, `1-0`, `B+8`, `W+R`,
/// `+8` or `draw`. Black is named first. Text that is no result goes into the game's `unread`.
void read_result(Game& game, std::string_view text);

}  // namespace outflank
