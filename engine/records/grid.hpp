#pragma once

#include "engine/records/format.hpp"

/// The numbered grid: each square holds the number of the move that was made on it, or 0.
namespace outflank {

[[nodiscard]] bool looks_like_grid(std::string_view text);
[[nodiscard]] GameSource open_grid(GameInput& input);
[[nodiscard]] std::string write_grid(const Game& game);

}  // namespace outflank
