#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/game/game.hpp"

/// The lines of other engines that have more to them than one word. Any text is safe to pass.
namespace outflank {

/// Writes a position as Cassio does: 64 cells and the mover, with no space.
[[nodiscard]] std::string cassio_position(const Position& position);

/// Reads the move of a result about `position`, and its score if the bounds agree. Any other line gives
/// nothing.
[[nodiscard]] std::optional<Ply> to_cassio_result(std::string_view line, const Position& position);

}  // namespace outflank
