#pragma once

#include <string>
#include <string_view>

#include "engine/game/position.hpp"

/// A position as Edax writes it in PGN and to XBoard. Row 8 comes first, `p` is Black and `P` is White.
namespace outflank {

/// It also takes a board of 64 cells.
[[nodiscard]] Position parse_fen(std::string_view text);
[[nodiscard]] std::string format_fen(const Position& position);

}  // namespace outflank
