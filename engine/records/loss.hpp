#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/game/orientation.hpp"

/// Whether one record of a game can take the place of another.
namespace outflank {

/// What would be lost if `replacement` took the place of `old`: "moves", "comments", "values", "variations",
/// "players" and so on. It is nothing if `replacement` is the same game or a longer version of it, in any
/// orientation, and says all that `old` says. What the reader of `old` did not understand is always lost.
[[nodiscard]] std::optional<std::string_view> what_is_lost(const Game& old, const Game& replacement);

}  // namespace outflank
