#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/game/game.hpp"

/// The numbered grid: each square holds the number of the move made on it, or 0.
namespace outflank {

[[nodiscard]] bool looks_like_grid(std::string_view text);
[[nodiscard]] std::vector<Game> read_grids(std::string_view text);
[[nodiscard]] std::string write_grid(const Game& game);

}  // namespace outflank
