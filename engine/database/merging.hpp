#pragma once

#include "engine/game/game.hpp"

namespace outflank {

struct Merged {
    Game game;
    bool has_conflict;  ///< The other record says something else of some detail, which is not in `game`.
};

/// Adds to `stored` what it lacks and `other` has. They must have the same moves, in any orientation.
[[nodiscard]] Merged merged(const Game& stored, const Game& other);

}  // namespace outflank
