#pragma once

#include "engine/board/symmetry.hpp"
#include "engine/game/game.hpp"

namespace outflank {

/// The whole game on a board that is rotated or mirrored, with its start and its variations.
[[nodiscard]] Game turned(const Game& game, Symmetry turn);

/// The squares that were played, a byte each, in a form that is the same for every orientation of the game.
[[nodiscard]] std::string canonical_squares(Board start, std::span<const Move> moves);

/// The turn after which a game from the usual start, or its mirror image, opens with f5 from the usual start.
/// Any other game has none.
[[nodiscard]] std::optional<Symmetry> turn_to_f5(const Game& game);

}  // namespace outflank
