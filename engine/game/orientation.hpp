#pragma once

#include "engine/board/symmetry.hpp"
#include "engine/game/game.hpp"

namespace outflank {

/// The whole game on a board that is rotated or mirrored, with its start and its variations.
[[nodiscard]] Game turned(const Game& game, Symmetry symmetry);

/// The squares that were played, a byte each. Passes are left out.
[[nodiscard]] std::string squares_of(std::span<const Move> moves, Symmetry symmetry = {});

/// Identifies a game by its start and its moves, whatever its orientation. The key of a longer version of the
/// game starts with this one. Databases store a hash of the key, so its form must not change.
[[nodiscard]] std::string moves_key(const Game& game);

/// The symmetry that makes a game open with f5 from the usual start. There is none unless the game begins at
/// the usual start or its mirror image.
[[nodiscard]] std::optional<Symmetry> turn_to_f5(const Game& game);

}  // namespace outflank
