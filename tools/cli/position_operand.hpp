#pragma once

#include <optional>
#include <string>

#include "engine/game/game.hpp"

namespace outflank::cli {

/// Reads an operand that may be a file or a position, as in `outflank hint f5d6`. Returns the moves that lead
/// to the position, or nothing if the operand is `-` or a file that exists. If it is neither a file nor a
/// position, the Error gives both causes.
[[nodiscard]] std::optional<Game> position_operand(const std::string& operand);

}  // namespace outflank::cli
