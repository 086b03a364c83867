#pragma once

#include "engine/game/game.hpp"

namespace outflank {

struct Merged {
    Game game;
    bool has_conflict;  ///< The records disagree on some detail, and `game` has the stored one's.
};

/// Adds to `stored` what it lacks and `other` has. They must have the same moves, in any orientation.
[[nodiscard]] Merged merged(const Game& stored, const Game& other);

}  // namespace outflank
