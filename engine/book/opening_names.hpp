#pragma once

#include <optional>
#include <string_view>

#include "engine/game/game.hpp"
#include "engine/records/named_openings.hpp"

/// The openings that human players have named. They are matched by position, so every mirror image and
/// transposition counts.
namespace outflank {

/// The name of the last named position that the game has passed through.
[[nodiscard]] std::optional<std::string_view> opening_name(const Game& game);

/// The moves that keep to some named opening, good or bad.
[[nodiscard]] Bitboard named_continuations(Board board);

}  // namespace outflank
