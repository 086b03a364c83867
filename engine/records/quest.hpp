#pragma once

#include "engine/records/format.hpp"

/// The JSON of Othello Quest's games.
namespace outflank {

[[nodiscard]] bool looks_like_quest(std::string_view text);
[[nodiscard]] std::optional<Game> read_quest(LineReader& reader);

}  // namespace outflank
