#pragma once

#include "engine/records/format.hpp"

/// The numbered grid: each square holds the number of the move that was made on it, or 0.
namespace outflank {

[[nodiscard]] bool looks_like_grid(std::string_view text);
[[nodiscard]] std::optional<Game> read_grid(LineReader& reader);
[[nodiscard]] std::string write_grid(const Game& game);

}  // namespace outflank
