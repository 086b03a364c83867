#pragma once

#include <optional>
#include <string_view>

#include "engine/game/orientation.hpp"

/// Whether one record of a game can take the place of another.
namespace outflank {

/// Names what would be lost if `replacement` replaced `old`: "moves", "comments", "values", "variations",
/// "players" and so on. Nothing is lost if `replacement` is the same game or a longer version of it, in any
/// orientation, with all of the details of `old`. Details that the reader did not understand always count as
/// lost.
[[nodiscard]] std::optional<std::string_view> what_is_lost(const Game& old, const Game& replacement);

}  // namespace outflank
