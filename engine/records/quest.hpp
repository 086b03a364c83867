#pragma once

#include "engine/records/format.hpp"

/// The JSON of Othello Quest's games.
namespace outflank {

[[nodiscard]] bool looks_like_quest(std::string_view text);
[[nodiscard]] GameSource open_quest(GameInput& input);

}  // namespace outflank
